"""Joins two clauses that ask for one action, as "Open the Size dropdown and choose Large" does."""

from collections.abc import Sequence
from dataclasses import replace

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_matching import is_field
from planner_svc.rules.acting.value_reading import typed_values
from planner_svc.rules.locating.search import Match
from planner_svc.rules.locating.special_controls import option
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.patterns import first_of

_EMPTYING = (
    r"select (?:all|everything|(?:all (?:of )?)?the (?:[a-z]+ )?(?:text|contents?)) in (.+)",
    r"(?:delete|remove) the (?:old|existing|current) (.+)",
    r"(?:删[除掉]|全选)(?:原[来有]?的?)(.+)",
)


def joined(step: StepContext, parsed: Sequence[ParsedClause]) -> list[ParsedClause]:
    found: list[ParsedClause] = []
    for clause in parsed:
        one = found and (_replaced(step, found[-1], clause) or _chosen(step, found[-1], clause))
        found[len(found) - bool(one) :] = [one or clause]
    return found


def _replaced(step: StepContext, first: ParsedClause, second: ParsedClause) -> ParsedClause | None:
    """Typing replaces a field's text, so that need not be selected or deleted first."""
    emptied = first_of(first.text, *_EMPTYING)
    if not emptied or second.verb != "type" or second.context:
        return None
    if any(entry.field for entry in typed_values(step, second) if entry.said):
        return None
    return replace(second, context=f"in {emptied[1]}") if _field(step, emptied[1]) else None


def _chosen(step: StepContext, first: ParsedClause, second: ParsedClause) -> ParsedClause | None:
    """A native select is worked whole, and the option belongs to the one that was named."""
    if first.verb not in ("tap", "visit", "expand") or second.verb not in ("choose", "tap"):
        return None
    if second.context or first.context or typed_values(step, first):
        return None
    select = _field(step, first.rest)
    if select is None or not option(select.element, step.masked.value(second.rest)):
        return None
    tapped = step.search(step.naming(first.whole, step.seen)).best
    if any(match.element.interactive and not is_field(match.element) for match in tapped):
        return None
    return clauses.parse(f"choose {second.rest} from {first.rest}")


def _field(step: StepContext, words: str) -> Match | None:
    return step.search(step.naming(f"type {words}", step.seen), is_field, for_a_value=True).one
