"""Picks the cheapest or most expensive row by comparing prices, without a model."""

from planner_svc.model.next_target import PendingTask
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, tap
from planner_svc.rules.acting.tapping import TapTask
from planner_svc.rules.locating.scoring import text_score
from planner_svc.rules.locating.search import Match
from planner_svc.rules.parsing.masked_text import without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.prices import prices
from trodden_core.identity.rows import row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant

SUPERLATIVE = "<cheapest|dearest>"
_BEFORE_THE_KIND = rf".*{SUPERLATIVE}(?: <measure>| of|的(?:[那一][个件台款副只])?)?"


def is_ranked(pending: PendingTask) -> bool:
    task = pending.task
    return isinstance(task, TapTask) and bool(
        pattern(SUPERLATIVE).search(without_masks(task.clause.text))
    )


def rank(step: StepContext, pending: PendingTask) -> Decision:
    assert isinstance(pending.task, TapTask)
    asked = pending.task.clause.rest
    kind = step.masked.value(pattern(_BEFORE_THE_KIND).sub("", asked))
    if pending.verb not in ("visit", "tap", "choose"):
        return abstain("to act on the row with a certain price, open it first", ambiguous=True)
    anything = not significant(lexicon().terms(kind)) or fullmatch("<listed|row>s?", kind)
    rows: dict[tuple[int, int], tuple[set[float], Match]] = {}
    for match in step.controls(lambda e: e.list and e.role not in (*INPUTS, *TOGGLES)):
        element = match.element
        opens_it = not lexicon().commits(element.label) or element.label in element.row[:1]
        fits = anything or any(text_score(text, kind) for text in element.row)
        if opens_it and fits and (shown := prices(element)):
            rows.setdefault(row_of(element), (shown, match))
    matches = [match for _, match in rows.values()]
    if not rows:
        return abstain(f'no row on the screen has a price and fits "{pending.words}"')
    if step.screen.scrollable and not step.screen.whole_page:
        return abstain("the list goes on beyond the screen; sort it first", ambiguous=True)
    if any(len(shown) > 1 for shown, _ in rows.values()):
        return abstain("a row shows several prices", matches, ambiguous=True)
    extreme = min if pattern("<cheapest>").search(asked) else max
    price = extreme(min(shown) for shown, _ in rows.values())
    best = [match for shown, match in rows.values() if price in shown]
    if len({match.element.label for match in best}) > 1:
        return abstain(f"{len(best)} rows have that price", best, ambiguous=True)
    decision = tap(best[0], f"its price is {price:g}, of {len(rows)} rows compared")
    decision.proposal.last = pending.last
    return decision
