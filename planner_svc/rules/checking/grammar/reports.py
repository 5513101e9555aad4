"""Reads what the app is said to report, where the tester gives the sense and not the words."""

import re

from planner_svc.rules.checking.grammar import messages
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Checks, either, text, whole
from planner_svc.rules.parsing.masked_text import masks
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_REPORTS = w.any_of(
    "(?:confirm|say|report|state|warn|complain|explain|announce|acknowledge|indicate)(?:s|ing)?",
    "(?:tell|inform|warn|remind)(?:s|ing)? (?:me|us|you|the user), (?:am|is|are) (?:told|warned)",
    "(?:show|mention|note)s(?= that ), points out, stating, indicating",
    "告知, 告诉我, 提醒, 指出, 说明, 表明, 说",
)
_EMPTY_WORDS = w.any_of(
    "the, an?, my, your, our, this, it, i, am, is, are, was, were, has, have, been, now, there",
    "successfully",
)
_UNDENIED = r"^(?!.*(?:\b(?:not?|never|cannot|if|be|failed|error)\b|n['’]t|[?？不未没])).*"
_HAN_NOT = "[不没未]|无法"


def reported(said: str) -> Checks:
    """As in "a message confirms that the user was added": one line has each of its words."""
    if question := _question(said):
        return question
    found = w.says(
        r"(?:(?:there\sis|i\s(?:see|get)|(?:页面|系统)?上?(?:出现|显示|弹出|给出)了?) )?"
        rf"(?P<who>(?:{w.ARTICLE} )?+.+?) (?:(?:appears|is\s(?:shown|displayed)),?\s|，)?"
        rf"(?:(?:should|that|which)\s)?(?P<verb>{_REPORTS}) (?P<that>that\s)?(?P<what>.+)",
        said,
    )
    if not found:
        return []
    who, what = w.bare(found["who"]), found["what"]
    if at_the_top := w.says(rf"(?P<it>{messages.MESSAGE})\sat\sthe\stop", who):
        who = at_the_top["it"]
    message = w.says(messages.MESSAGE, who)
    # In "the report has 8 rows" and "the order state is Paid" the word is a noun.
    has_a_verb = w.starts(w.lower("is|are|was|has|have|must|[为是]"), what)
    is_a_noun = has_a_verb or (w.says("state|report|说明?", found["verb"]) and not message)
    if (is_a_noun and not found["that"]) or (found["verb"].endswith("ing") and not message):
        return []
    is_a_part = w.says(f"{w.PART}(?<!form)|{w.ROW}|{w.DIALOG}|{w.CONTROL}|{w.ATTRIBUTE}", who)
    any_noun = "" if w.says("shows|mentions|notes", found["verb"]) else "|[a-z]+"
    speaks = message or (w.says(rf"{w.PAGE}|{w.VIEWER}{any_noun}", who) and not is_a_part)
    is_a_clause = (
        found["that"]
        or w.mentions(
            r"am|is|are|was|were|has|have|must|cannot|exists?|(?:do|does|did)\snot|\w+n['’]t|漢+",
            what,
        )
        or (
            (message or found["verb"].startswith("say"))
            and w.says(r"(?:the|my|your|this)(?:\s\S+){3,}", what)
        )
    )
    if speaks and (quoted := _partly_quoted(what, message)):
        return quoted
    if not (speaks and is_a_clause) or w.mentions("[,;，；]|and|or|but|并|且|§", what):
        return []
    # Unquoted, a capital after "says" begins the very text.
    is_literal = re.match("(?!I )[A-Z]", what) and found["verb"].startswith("say")
    if is_literal and not found["that"]:
        return []
    placed = [text(_sense(what), pb.TEXT_MODE_MEANS, "top", negated=False)] * bool(at_the_top)
    return _stated(what, found["verb"], message) + placed


def _partly_quoted(what: str, message: re.Match[str] | None) -> Checks:
    """As in: says the bed "has been sown". One line has the words, and the quotation as it is."""
    quotations = list(masks(what))
    rest = _sense(w.plain(what).translate(dict.fromkeys(map(ord, quotations), " ")))
    if len(quotations) != 1 or not re.fullmatch("[A-Za-z]+(?: [A-Za-z]+){0,5}", rest):
        return []
    if what.startswith(quotations[0]):
        return []
    if w.mentions(r"not?|never|and|or|but|in|on|at|under|for|with|message|text", rest):
        return []
    toned = message and (message["error"] or message["success"])
    values = {quotations[0]: pb.TEXT_MODE_CONTAIN, _sense(what): pb.TEXT_MODE_MEANS}
    return [] if toned else [text(value, mode, negated=False) for value, mode in values.items()]


def _question(said: str) -> Checks:
    """As in "the page asks whether to delete Fern": a question has each word, in that order."""
    found = w.says(
        r"(?P<who>.+?)\s(?:asks|am\sasked|is\sasked)(?:\s(?:me|us|you))?"
        r"\s(?:whether\sto|(?:whether|if)\s(?:i|you)\s(?:really\s)?want\sto)\s(?P<what>.+)",
        said,
    )
    if not found or w.mentions("[,;]|and|or|but|not|§", found["what"]):
        return []
    in_a_dialog = w.ends(w.DIALOG, found["who"])
    if not (in_a_dialog or w.says(f"{w.PAGE}|{w.VIEWER}", w.bare(found["who"]))):
        return []
    words = r"[^.?]*".join(map(whole, _sense(found["what"]).split()))
    place = "dialog" if in_a_dialog else ""
    return [text(rf"{words}[^.?]*\?", pb.TEXT_MODE_REGEX, place, negated=False)]


def _stated(what: str, verb: str, message: re.Match[str] | None) -> Checks:
    is_error = bool(message and message["error"]) or verb.startswith("complain")
    if w.mentions(r"not?|never|cannot|\w+n['’]t|[不没未无]", what):
        return _denial(what, is_error=is_error)
    sense = _sense(what)
    if is_error:
        return [Check(subject=sense, message=Check.Message(tone=pb.TONE_ERROR))]
    # A button "Add user" has the words of "the user was added" too.
    if w.says(r".*(?:was|were|been)\s(?:successfully\s)?\w+(?:\ssuccessfully)?|.*已.+", what) or (
        verb.startswith("confirm") or (message and message["success"])
    ):
        success = [Check(subject=sense, message=Check.Message(tone=pb.TONE_SUCCESS))]
        # Some apps confirm in colours that leave the tone in doubt.
        stated = _UNDENIED + ".*".join(map(whole, sense.split()))
        return either([success, [text(stated, pb.TEXT_MODE_REGEX, negated=False)]])
    if sense.count(" ") > 1:
        return [text(sense, pb.TEXT_MODE_MEANS, negated=False)]
    # So has "Empty cart" of "the cart is empty".
    said = re.sub(r"(?i)^i am ", "you are ", w.after(r"there\s(?:is|are)", w.bare(what)))
    wordings = dict.fromkeys([said, said.replace(" now ", " ")])
    return either([text(each, pb.TEXT_MODE_CONTAIN, negated=False)] for each in wordings)


def _denial(what: str, *, is_error: bool) -> Checks:
    """A line has the words and denies the same one, in any tense or number."""
    what = w.bare(what).removesuffix(" yet")
    # Chinese words may stand apart on the screen, so they are parted where that is sure.
    sense = _sense(re.sub(f"(?<=.)(?={_HAN_NOT})", " ", what, count=1))
    is_of_a_verb = w.mentions(rf"not|never|no\slonger|cannot|\w+n['’]t|{_HAN_NOT}", what)
    value, mode = (sense, pb.TEXT_MODE_MEANS) if is_of_a_verb else (what, pb.TEXT_MODE_CONTAIN)
    error = Check(message=Check.Message(tone=pb.TONE_ERROR))
    return [text(value, mode, negated=False), *[error] * is_error]


def _sense(words: str) -> str:
    return " ".join(re.sub(rf"(?i)\b{_EMPTY_WORDS}\b", "", words).split())
