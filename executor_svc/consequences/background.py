"""Tells an action's effect from what a page changes by itself, such as a ticker."""

from executor_svc.context import Mark
from executor_svc.observation.app_session import AppSession
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.v1.action_pb2 import CHANGE_CONTENT, Effect
from trodden_core.v1.screen_pb2 import Element, Screen

_SNACKBAR_TOP = 0.75
"""As a share of the screen's height."""


def is_background(app: AppSession, before: Mark, effect: Effect) -> bool:
    """Whether the action that was sent at `before` caused none of the change since."""
    if (
        effect.change != CHANGE_CONTENT
        or effect.pixels
        or not _same_states(before.screen, app.screen)
    ):
        return False
    history = app.history
    if not history.traced:
        return _only_a_snackbar_left(app, before)
    own = history.activities(range(before.action + 1, history.action + 1))
    sent = history.sent.get(history.action)
    scrolled = sent is not None and has_trait(sent.action, Trait.MOVES_CONTENT)
    return history.trace.background and not scrolled and not any(each.changed for each in own)


def _only_a_snackbar_left(app: AppSession, before: Mark) -> bool:
    """A phone tells no causes, so this is text low on the screen that an earlier action brought."""
    earlier, sent = (app.history.sent.get(before.action + n) for n in (0, 1))
    if earlier is None or sent is None or any(app.appeared[before.appeared :]):
        return False
    now, older = ({(e.role, e.label) for e in s.elements} for s in (app.screen, earlier.screen))
    was = {(e.role, e.label) for e in before.screen.elements}
    gone = [e for e in before.screen.elements if (e.role, e.label) not in now]
    return (
        now < was
        and earlier.screen.titles == before.screen.titles
        and sent.element not in gone
        and len(gone) <= 2
        and all(e.y > _SNACKBAR_TOP and not e.list and (e.role, e.label) not in older for e in gone)
    )


def _same_states(before: Screen, after: Screen) -> bool:
    old = {element.id: _state(element) for element in before.elements}
    same = all(
        old.get(element.id, _state(element)) == _state(element) for element in after.elements
    )
    return same and (before.location, before.keyboard) == (after.location, after.keyboard)


def _state(element: Element) -> tuple[object, ...]:
    state = element.state
    flags = state.checked, state.selected, state.disabled, state.expanded
    return element.value * element.interactive, element.icon_hint, *flags
