"""Whether some errands are all that a goal asks for, and nothing more."""

from collections.abc import Sequence

from planner_svc.model.errands import Errand
from planner_svc.model.ranking import SUPERLATIVE
from planner_svc.model.sentences import BEYOND_CHECKS, DENIAL
from planner_svc.rules.finding.matching import overlap, telling
from planner_svc.rules.reading.wording import Wording, atoms, pattern, whole, without_atoms
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han, units

_CREDENTIALS = "account username password credentials"
_MESSAGE = "message warning shown told tell says 提示 报错"
_WRONG = "error bad reject refused rejected 不对 错"
_REFUSAL = f"{_WRONG} {_MESSAGE}"
_SAYS = {
    "log_in": f"log in {_CREDENTIALS} success",
    "fail_log_in": f"log in {_CREDENTIALS} {_REFUSAL}",
    "log_out": f"log out {_CREDENTIALS} success",
    "register": f"register add {_CREDENTIALS} success",
    "search": "search results",
    "open": "open show",
    "put": "add save move drop 加",
    "buy": "buy 买 place order checkout pay order send sent shipping delivered address 送 寄",
    "create": "add named called 名为",
    "delete": "delete drop bin 删",
    "set": "edit update set rename 改成 改为 设为",
    "turn_on": "enable open check tick mark",
    "turn_off": "disable close uncheck untick",
    "tap": "tap press click 点击",
    "expect_text": _MESSAGE,
    "expect_no_text": _MESSAGE,
    "expect_error": _REFUSAL,
    "expect_success": f"success {_MESSAGE}",
}
# What a goal must say before an errand may be done in its name.
_WARRANTS = {
    "log_out": "log out",
    "register": "register add",
    "buy": "buy 买 order place order checkout pay",
    "delete": "delete clear discard drop bin 删",
    "fail_log_in": _WRONG,
}
_ALLOW_DENIAL = frozenset({"fail_log_in", "expect_no_text", "expect_error"})
_NOT = r"\b(?:not|no|never|without|cannot)\b|n['’]t\b|[不没未无别]"
_IDLE = "<goal_filler|verify|lead_in|then|article|visible|appears|contains|message|page>"


def discrepancy(wording: Wording, errands: Sequence[Errand]) -> str | None:
    known, goal = lexicon(), without_atoms(wording.text)
    done = {errand.do for errand in errands}
    for name in sorted(done & _WARRANTS.keys()):
        if not telling(overlap(known.terms(_WARRANTS[name]), known.terms(goal)).shared):
            return f'the goal does not ask for "{name}"'
    rest = wording.text
    quoted = (part for errand in errands for part in errand.used)
    for part in sorted(filter(None, quoted), key=len, reverse=True):
        rest = rest.replace(part, " ; ")
    logs_in = done & {"log_in", "fail_log_in", "register"}
    for atom in atoms(rest):
        if not (logs_in and wording.written(atom).startswith("${")):
            return f"it leaves out {wording.written(atom)}"
    rest = without_atoms(rest)
    denial = "" if done & _ALLOW_DENIAL else f"|{_NOT}"
    if beyond := pattern(rf"{BEYOND_CHECKS}|{SUPERLATIVE}{denial}").search(rest):
        return f'it leaves out "{beyond[0]}"'
    said = known.terms(" ; ".join(_SAYS[name] for name in sorted(done)))
    left = overlap(known.terms(rest), said).missing if known.terms(rest) else ()
    # A phrase such as "make sure" is idle only as a whole, and a verb that acts never is.
    needed = "".join(units(pattern(_IDLE).sub(" ", rest)))
    acts = (known.trait("commits") | known.trait("destructive")) - {"get", "confirm"}
    for term in telling(left):
        if term.concepts & acts:
            return f'it leaves out "{term.text}"'
        word = _idle(term.text, done)
        if word and (is_han(word) or word[:4] in needed) and not whole("<filler>", word):
            return f'it leaves out "{word}"'
    return None


def _idle(word: str, done: set[str]) -> str:
    """What is left of a word without the parts that ask for nothing."""
    if done & _ALLOW_DENIAL:
        word = pattern(DENIAL).sub("", word)
    return pattern(_IDLE).sub("", word).strip()
