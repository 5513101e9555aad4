"""Rests the mouse on a row or a menu, to reveal a target that shows only then."""

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, guessed, propose, tap
from planner_svc.rules.locating.search import Match
from trodden_core.datamodel.describe import describe_element
from trodden_core.identity import Naming
from trodden_core.identity.rows import row_of
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

_MOST_NAMED, _MOST_UNNAMED = 3, 5


def hover_named(step: StepContext, naming: Naming) -> Decision | None:
    """The row or the menu that the clause names or counts to."""
    ordinals = naming.clause.ordinals.values()
    counted = step.nth_rows(ordinals)

    def is_named(element: Element) -> bool:
        in_row = element.list and (row_of(element) in counted or naming.found.of_row(element))
        return bool(in_row or naming.clause.tokens_of(element.label))

    named = [match for match in _untried(step) if is_named(match.element)]
    named.sort(key=lambda match: -len(naming.clause.tokens_of(match.element.label)))
    return _hover(named[0]) if named and len(_hovered(step)) < _MOST_NAMED else None


def hover_any(step: StepContext) -> Decision | None:
    """The page's menus in turn. A row's actions are about that row, so it has to be named."""
    menus = [m for m in _untried(step) if m.element.navigation or not m.element.list]
    menus.sort(key=lambda match: not match.element.navigation)
    return _hover(guessed(menus[0])) if menus and len(_hovered(step)) < _MOST_UNNAMED else None


def opens_by_hover(step: StepContext, element: Element) -> bool:
    """Whether a stop on a menu path is to be hovered, since a tap would leave the page."""
    leads_away = bool(element.link) and "#" not in element.link
    return element.state.hover_shows and leads_away and element.id not in _hovered(step)


def follow_hovered_link(step: StepContext) -> Decision | None:
    """A stop on a menu path that had only a tooltip to show is tapped after all."""
    last = step.history[-1] if step.history else None
    if not last or last.reveals or not last.action.HasField("hover"):
        return None
    links = step.controls(lambda element: element.id == last.element.id and element.link)
    if not links or step.naming(step.masked.text).clause.says("hover"):
        return None
    return tap(links[0], "the target may be on the page that it leads to", reveals=True)


def _hovered(step: StepContext) -> list[str]:
    return [move.element.id for move in step.history if move.action.HasField("hover")]


def _untried(step: StepContext) -> list[Match]:
    tried = _hovered(step)
    return [
        Match(index, element, 1.0, 1.0)
        for index, element in enumerate(step.screen.elements)
        if element.state.hover_shows and element.id not in tried and step.usable(element)
    ]


def _hover(target: Match) -> Decision:
    reason = f"the target may show while the mouse is on the {describe_element(target.element)}"
    return propose(Action(hover=Action.Hover()), target, reason, reveals=True)
