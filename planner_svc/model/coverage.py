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
# A goal must have one of these concepts or phrases before an errand may be done in its name.
_CLAIM = "<verify|contains|appears|visible|hidden|message>|should|must|应该"
_WARRANTS = {
    "log_in": ("log_in", r"\blogged in\b"),
    "fail_log_in": ("error", r"\b(?:bad|reject|refus|turned away)|拒绝|错|不对"),
    "log_out": ("log_out", ""),
    "register": ("register", "<article> new account"),
    "search": ("search", ""),
    "open": ("open show", "<visit>"),
    "put": (
        "add save move cart favorite like bookmark follow subscribe",
        r"\b(?:put|place|drop)\b|[放加]",
    ),
    "buy": ("buy order place_order checkout pay", "买"),
    "create": ("add", ""),
    "delete": ("delete clear discard", r"\b(?:drop|bin)\b|删"),
    "set": ("edit update rename", "<set|becomes>"),
    "turn_on": ("enable", "<check>|打开"),
    "turn_off": ("disable", "<uncheck>"),
    "expect_text": ("", _CLAIM),
    "expect_no_text": ("", DENIAL),
    "expect_error": ("error", r"\b(?:bad|reject|refus|warn)|拒绝|错"),
    "expect_success": ("success", "<succeeded>"),
}
_PADDING = ("open", "tap", "search", "expect_text", "expect_success", "expect_error")
_ALLOW_DENIAL = frozenset({"fail_log_in", "expect_no_text", "expect_error"})
_NOT = r"\b(?:not|no|never|without|cannot)\b|n['’]t\b|[不没未无别]"
_IDLE = "<goal_filler|verify|lead_in|then|article|visible|appears|contains|message|page>"


def warranted(wording: Wording) -> list[str]:
    """The errands that the goal's words allow. One that names no other may mean a tap."""
    goal = without_atoms(wording.text)
    said = lexicon().concepts(goal)
    named = [
        name
        for name, (concepts, phrases) in _WARRANTS.items()
        if said & set(concepts.split()) or (phrases and pattern(phrases).search(goal))
    ]
    # What is added to a cart is not made.
    if "create" in named and "cart" in said and not pattern("create|new|[新创]建").search(goal):
        named.remove("create")
    acts = any(name not in _PADDING and not name.startswith("expect") for name in named)
    return named if acts and not pattern("<tap>").search(goal) else [*named, "tap"]


def without_padding(wording: Wording, errands: Sequence[Errand]) -> list[Errand]:
    """Drops a route or a restatement that a model added and that the goal does not need."""
    kept = list(dict.fromkeys(errands))
    for errand in reversed(list(kept)):
        others = [other for other in kept if other != errand]
        about_nothing = errand.what in errand.used and not _idle(errand.what, set())
        may_go = about_nothing or (errand.do in _PADDING and not atoms(errand.what))
        if may_go and others and not discrepancy(wording, others):
            kept = others
    return kept


def discrepancy(wording: Wording, errands: Sequence[Errand]) -> str | None:
    known, done = lexicon(), {errand.do for errand in errands}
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
