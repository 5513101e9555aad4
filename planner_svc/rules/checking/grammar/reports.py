"""Reads what the app is said to report, where the tester gives the sense and not the words."""

import re

from planner_svc.rules.checking.grammar import messages
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Checks, either, text, whole
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_REPORTS = w.any_of(
    "(?:confirm|say|report|state|warn|complain|explain|announce|acknowledge|indicate)(?:s|ing)?",
    "(?:tell|inform|warn|remind)(?:s|ing)? (?:me|us|you|the user), (?:am|is|are) (?:told|warned)",
    "告知, 告诉我, 提醒",
)
_EMPTY_WORDS = w.any_of(
    "the, an?, my, your, our, this, it, i, am, is, are, was, were, has, have, been, now",
    "successfully",
)
_UNDENIED = r"^(?!.*(?:\b(?:not?|never|cannot|if|be|failed|error)\b|n['’]t|[?？不未没])).*"


def reported(said: str) -> Checks:
    """As in "a message confirms that the user was added": one line has each of its words."""
    found = w.says(
        rf"(?P<who>.+?) (?:(?:appears|is\sshown),?\s)?(?:should\s)?(?P<verb>{_REPORTS})"
        r" (?P<that>that\s)?(?P<what>.+)",
        said,
    )
    if not found:
        return []
    who, what = w.bare(found["who"]), found["what"]
    message = w.says(messages.MESSAGE, who)
    is_a_clause = w.mentions(r"am|is|are|was|were|has|have|must|cannot|exists?|漢+", what)
    is_a_part = w.says(f"{w.PART}(?<!form)|{w.ROW}|{w.DIALOG}|{w.CONTROL}|{w.ATTRIBUTE}", who)
    speaks = message or (w.says(rf"{w.PAGE}|{w.VIEWER}|[a-z]+", who) and not is_a_part)
    # In "the report has 8 rows" and "the order state is Paid" the word is a noun.
    is_a_noun = w.says(w.ARTICLE, who) or w.starts(w.lower("is|are|was|has|have|must|[为是]"), what)
    is_a_noun = is_a_noun or (w.says("state|report", found["verb"]) and not found["that"])
    if is_a_noun or (found["verb"].endswith("ing") and not message):
        return []
    if not (speaks and is_a_clause) or w.mentions("[,;，；]|and|or|but|并|且|§", what):
        return []
    # Unquoted, a capital after "says" begins the very text.
    if what[0].isupper() and found["verb"].startswith("say") and not found["that"]:
        return []
    if w.mentions(r"not?|never|cannot|\w+n['’]t|[不没未无]", what):
        return [text(w.bare(what).removesuffix(" yet"), pb.TEXT_MODE_CONTAIN, negated=False)]
    sense = " ".join(re.sub(rf"(?i)\b{_EMPTY_WORDS}\b", "", what).split())
    if (message and message["error"]) or found["verb"].startswith("complain"):
        return [Check(subject=sense, message=Check.Message(tone=pb.TONE_ERROR))]
    # A button "Add user" has the words of "the user was added" too.
    if w.says(r".*(?:was|were|been)\s(?:successfully\s)?\w+(?:\ssuccessfully)?|.*已.+", what) or (
        found["verb"].startswith("confirm") or (message and message["success"])
    ):
        success = [Check(subject=sense, message=Check.Message(tone=pb.TONE_SUCCESS))]
        # Some apps confirm in colours that leave the tone in doubt.
        stated = _UNDENIED + ".*".join(map(whole, sense.split()))
        return either([success, [text(stated, pb.TEXT_MODE_REGEX, negated=False)]])
    # So has "Empty cart" of "the cart is empty".
    value, mode = (sense, pb.TEXT_MODE_MEANS) if sense.count(" ") > 1 else (w.bare(what), 0)
    return [text(value, mode or pb.TEXT_MODE_CONTAIN, negated=False)]
