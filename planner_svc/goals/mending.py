"""Corrects a model's errands for a goal, where the goal's own words show the mistake."""

from collections.abc import Sequence
from dataclasses import replace

from planner_svc.goals.coverage import (
    PADDING,
    TURNED_DOWN,
    asks_nothing,
    discrepancy,
    gist,
    uncovered,
    warranted,
)
from planner_svc.goals.errands import SEARCH_IN_VAIN, Errand
from planner_svc.model.sentences import BEYOND_CHECKS, DENIAL
from planner_svc.rules.parsing.masked_text import MaskedText, masks, without_masks
from planner_svc.rules.parsing.patterns import pattern
from trodden_core.lexicon import lexicon

_VIA = r"<by_means> ?(?:the )?(§|(?-i:[A-Z])[a-z]+(?: (?:now|to [a-z]+))?)"
_QUANTITY = (
    r"\b(?:quantity|qty)\b.*? to (\d{1,2})\b|(?:[改调设加减][到成为]) ?(\d{1,2}(?!\d) ?[件个]?)"
)
_FIGURE = r"[$¥￥€£]?\d[\d.,]*"
_CLAIMED = (
    rf"<ought> ?([^,，;；]*{_FIGURE}[^,，;；]*)$",
    rf"(?:^|[,，;；后]|\band\b)([^,，;；后]{{1,12}}?<equals> ?{_FIGURE}[^,，;；]{{0,8}})$",
)


def mended(masked: MaskedText, errands: Sequence[Errand]) -> list[Errand]:
    kept = list(dict.fromkeys(errands))
    for mend in (
        _with_failure,
        _with_record,
        _with_no_results,
        _with_manner,
        _with_quantity,
        _with_refusal,
        _with_claim,
    ):
        kept = mend(masked, kept)
    # Nothing can be expected before something has been done.
    first = next((at for at, errand in enumerate(kept) if not errand.expects), 0)
    return _without_padding(masked, [*kept[first:], *kept[:first]])


def _with_failure(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """A goal that is only about logging in, and speaks of a failure, means a login that fails."""
    acting = {errand.do for errand in errands if not errand.expects} - {"open"}
    if not acting or acting - {"log_in", "fail_log_in"} or "fail_log_in" not in warranted(masked):
        return errands
    return [Errand("fail_log_in"), *(e for e in errands if e.expects and masks(e.what))]


def _with_record(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """What is edited is the record and not its field, and what is made is not also put."""
    fields = {errand.what for errand in errands if errand.do == "set"}
    made = [{errand.what, errand.where} for errand in errands if errand.do == "create"]
    return [
        Errand("edit", e.where) if e.do == "edit" and e.what in fields and e.where else e
        for e in errands
        if e.do != "put" or {e.what, e.where} not in made
    ]


def _with_no_results(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    searches = [errand for errand in errands if errand.do == "search"]
    if len(searches) != 1 or not pattern("<no_results>").search(masked.text):
        return errands
    what = "" if pattern("<no_results>").search(searches[0].what) else searches[0].what
    in_vain = Errand(SEARCH_IN_VAIN, what)
    return [in_vain if e in searches else e for e in errands if not e.expects or masks(e.what)]


def _with_manner(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """ "Buy it with Buy now" names the control for an errand, and no errand of its own."""
    found = pattern(_VIA).search(masked.text)
    if not found or not lexicon().commits(masked.value(via := found[1])):
        return errands
    carrier = next((e for e in errands if e.do in ("buy", "put") and via not in e.what), None)
    if carrier is None:
        return errands
    changed = replace(carrier, via=via, where="" if via in carrier.where else carrier.where)
    return [changed if e == carrier else e for e in errands if e == carrier or via not in e.what]


def _with_quantity(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """In a goal about one thing in a cart, "to 3" is how many of it there are to be."""
    found = pattern(_QUANTITY).search(masked.text)
    about = [e for e in errands if e.do in ("put", "set", "edit") and not e.what.isdecimal()]
    things = {e.what for e in about if not lexicon().concepts(e.what) & {"quantity", "cart"}}
    if not found or len(things) != 1 or not lexicon().means(masked.text, "cart"):
        return errands
    others = [e for e in errands if e.do not in ("put", "set", "edit")]
    return [Errand("set", things.pop(), found[1] or found[2]), *others]


def _with_refusal(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """A form that the goal expects to be turned down ends in an error, not in the goal's words."""
    sends = any(errand.do in ("register", "create", "edit", "set") for errand in errands)
    if not sends or not pattern(TURNED_DOWN).search(without_masks(masked.text)):
        return errands
    kept = [e for e in errands if not e.expects or masks(e.what)]
    return [*kept, Errand("expect_error")]


def _with_claim(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """A figure that ends the goal is expected with the words beside it, as "total $59" is."""
    found = next(filter(None, (pattern(each).search(masked.text) for each in _CLAIMED)), None)
    if not found or pattern(f"{BEYOND_CHECKS}|{DENIAL}").search(claim := found[1].strip()):
        return errands
    if lexicon().commits(without_masks(claim)) or not gist(claim):
        return errands
    elsewhere = uncovered(masked, [Errand("expect_text", claim)])
    kept = [e for e in errands if e.what in elsewhere and not (e.expects and e.what in claim)]
    kept = [e if e.where in elsewhere else replace(e, where="") for e in kept]
    return [*kept, Errand("expect_text", claim)]


def _without_padding(masked: MaskedText, errands: list[Errand]) -> list[Errand]:
    """Drops a route or a restatement that a model added and that the goal does not need."""
    kept = errands
    for errand in reversed(errands):
        others = [other for other in kept if other != errand]
        about_nothing = errand.what in errand.used and asks_nothing(errand.what)
        may_go = about_nothing or (errand.do in PADDING and not masks(errand.what))
        if may_go and others and not discrepancy(masked, others):
            kept = others
    return kept
