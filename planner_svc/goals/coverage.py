"""Checks that the errands (sub-goals) which a model chose cover the whole goal and no more."""

import re
from collections.abc import Sequence

from planner_svc.goals.errands import SEARCH_IN_VAIN, Errand
from planner_svc.model.price_ranking import SUPERLATIVE
from planner_svc.model.sentences import BEYOND_CHECKS, DENIAL
from planner_svc.rules.locating.scoring import overlap
from planner_svc.rules.parsing.masked_text import MaskedText, masks, without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han, significant, units

TURNED_DOWN = (
    r"\b(?:reject|refus|(?:is|are|be|gets?) blocked|(?:not|n.t) (?:be )?accept)"
    "|拒绝|拦|不能|无法|报错"
)
# An errand may be done in a goal's name only if the goal fits its pattern here, or has a concept
# of the lexicon's trait `asks_ERRAND`.
_WARRANTS = {
    "log_in": r"\blogged in\b",
    "fail_log_in": r"\b(?:bad|reject|refus|turned away)|拒绝|错|不对",
    "log_out": "",
    "register": "<article> new account",
    "search": "",
    "open": "<visit>",
    "put": r"\b(?:put|place|drop)\b|[放加]",
    "buy": "买",
    "create": "",
    "delete": r"\b(?:drop|bin)\b|删",
    "edit": "<set|becomes>",
    "set": "<set|becomes>|[改调][到成为]",
    "turn_on": "<check>|打开",
    "turn_off": "<uncheck>",
    "expect_text": "<verify|contains|appears|visible|hidden|message|ought>",
    "expect_no_text": DENIAL,
    "expect_error": rf"\b(?:bad|warn)|错|{TURNED_DOWN}",
    "expect_success": "<succeeded>",
}
_SIGNS_IN = r"^(?!.*(?:regist|sign.?up|chang|注册|修改)).*(?:password|credential|密码)"
PADDING = ("open", "tap", "search", "expect_text", "expect_success", "expect_error")
_ALLOW_DENIAL = frozenset({"fail_log_in", "expect_no_text", "expect_error"})
_NOT = r"\b(?:not|no|never|without|cannot)\b|n['’]t\b|[不没未无别]"
_IDLE = (
    "<goal_filler|single|measure|ought|verify|lead_in|then|article>"
    "|<visible|appears|contains|message|page>"
)
_NOT_SHOWN = r"<ought|equals|contains|verify|article|currency>|\b(?:it|that)\b|[能会的]|[$¥￥€£]"
# "A sailor can", "its only item" and "from 1" tell how things stand, and ask for nothing.
_STANDING = r"\ban? [a-z]+ (?=can (?!be ))|\b(?:its|the) only\b|\bfrom 1\b|从 ?1(?!\d)|<single>"
_RESTATED = {
    "log_out": "<logged_out>",
    "set": "[改调设加减][到成为]",
    SEARCH_IN_VAIN: "<no_results>",
}


def warranted(masked: MaskedText) -> list[str]:
    """The errands that the goal's words allow. One that names no other may mean a tap."""
    goal = without_masks(masked.text)
    said = lexicon().concepts(uninflected(goal))
    named = [
        name
        for name, phrases in _WARRANTS.items()
        if said & lexicon().trait(f"asks_{name}") or (phrases and pattern(phrases).search(goal))
    ]
    if "fail_log_in" in named and "log_in" not in named and not pattern(_SIGNS_IN).search(goal):
        named.remove("fail_log_in")
    # What is added to a cart is not made.
    if "create" in named and "cart" in said and not pattern("create|new|[新创]建").search(goal):
        named.remove("create")
    acts = any(name not in PADDING and not name.startswith("expect") for name in named)
    if not acts or said & lexicon().trait("asks_act"):
        named.append("act")
    return named if acts and not pattern("<tap>").search(goal) else [*named, "tap"]


def causes(masked: MaskedText) -> list[str]:
    """The kinds of value that the goal names, such as "username": what an error may be about."""
    terms, data = lexicon().terms(without_masks(masked.text)), lexicon().trait("datum")
    # In "a new address with a bad phone number", the first is the form and the last the fault.
    return [min(t.concepts & data).replace("_", " ") for t in terms[::-1] if t.concepts & data]


def uninflected(text: str) -> str:
    """With "cancelled" as "cancel" and "removed" as "remove", for the lexicon's verbs."""

    def plain(word: re.Match[str]) -> str:
        stem = word[1].lower()
        forms = (lexicon().terms(form) for form in (stem, f"{stem}e", stem[:-1]))
        return next((terms[0].text for terms in forms if lexicon().is_verb(terms[0])), word[0])

    return re.sub(r"\b([A-Za-z]{3,})(?:ed|ing)\b", plain, text)


def gist(part: str) -> str:
    """The words of an expectation that a screen must show."""
    return trim(pattern(_NOT_SHOWN).sub(" ", part))


def uncovered(masked: MaskedText, errands: Sequence[Errand]) -> str:
    """The goal with " ; " in place of each part that the errands use."""
    rest = masked.text
    quoted = (part for errand in errands for part in errand.used)
    for part in sorted(filter(None, quoted), key=len, reverse=True):
        rest = rest.replace(part, " ; ")
    return rest


def discrepancy(masked: MaskedText, errands: Sequence[Errand]) -> str | None:
    known, done = lexicon(), {errand.do for errand in errands}
    rest = uncovered(masked, errands)
    logs_in = done & {"log_in", "fail_log_in", "register"}
    for mask in masks(rest):
        if not (logs_in and masked.written(mask).startswith("${")):
            return f"it leaves out {masked.written(mask)}"
    restated = "|".join([_STANDING, *(words for do, words in _RESTATED.items() if do in done)])
    rest = pattern(restated).sub(" ", without_masks(uninflected(rest)))
    denial = "" if done & _ALLOW_DENIAL else f"|{_NOT}"
    if beyond := pattern(rf"{BEYOND_CHECKS}|{SUPERLATIVE}{denial}").search(rest):
        return f'it leaves out "{beyond[0]}"'
    said = known.terms(" ; ".join(w for do in sorted(done) for w in known.grammar[f"does_{do}"]))
    left = overlap(known.terms(rest), said).missing if known.terms(rest) else ()
    # A phrase such as "make sure" is idle only as a whole, and a verb that acts never is.
    needed = "".join(units(pattern(_IDLE).sub(" ", rest)))
    acts = (known.trait("commits") | known.trait("destructive")) - {"get", "confirm", "deny"}
    # The case's data holds the fault. Words about it are covered by an error about that datum.
    explained = "expect_error" in done and causes(masked)
    for term in significant(left):
        if term.concepts & acts:
            return f'it leaves out "{term.text}"'
        word = "" if explained and not term.text.isdigit() else _idle(term.text, done)
        if any(word == own.text for own in said):
            continue
        if word and (is_han(word) or word[:4] in needed) and not fullmatch("<filler>", word):
            return f'it leaves out "{word}"'
    return None


def asks_nothing(part: str) -> bool:
    return not _idle(part, set())


def _idle(word: str, done: set[str]) -> str:
    """What is left of a word without the parts that ask for nothing."""
    if done & _ALLOW_DENIAL:
        word = pattern(DENIAL).sub("", word)
    return pattern(_IDLE).sub("", word).strip()
