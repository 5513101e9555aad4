"""Scrolls and opens menus to reveal a target that is not on the screen, changing no data."""

from collections.abc import Sequence

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, propose, tap
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import overlap, text_score
from planner_svc.rules.locating.search import Match
from planner_svc.rules.parsing.targets import Reference
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.identity.rows import row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element, Gap

_MAX_OPENED = 3
_MOST_FOR_SURFACES, _MOST_FOR_CONTROLS = 5, 2
_OF_THE_USER = {"log_out", "profile", "account"}
_MENUS = {"menu", "more"}
_MENU_WORDS = _MENUS | {"action", "open", "show", "expand"}


def seek(step: StepContext, readings: Sequence[Reference]) -> Decision | None:
    return (
        _open(step, _named_holders(step, readings))
        or scroll(step)
        or _scroll_to_gaps(step, _MOST_FOR_SURFACES, Gap.KIND_SURFACE)
        or open_any_menu(step)
        or _scroll_to_gaps(step, _MOST_FOR_CONTROLS, Gap.KIND_ICON, Gap.KIND_PICTURE)
    )


def open_named_menu(step: StepContext, readings: Sequence[Reference]) -> Decision | None:
    """The Reports menu, for "Export from the Reports menu" and for "Go to Reports Overview"."""
    known = lexicon()
    if any(is_closed(element) and not _is_menu(element) for element in step.opened):
        return None
    menus = [a.text for r in readings for a in r.anchors if known.means(a.text, "menu")]
    names = [r for r in readings if r.specific and not (r.command or r.anchors or r.kind)]

    def is_named(label: str) -> bool:
        if any(text_score(label, text) >= 0.9 for text in menus):
            return True
        return any(
            text_score(r.name, label)
            and term.text in r.specific
            and not term.concepts & _MENU_WORDS
            for r in names
            for term in overlap(known.terms(r.name), known.terms(label)).missing
        )

    return _open(step, step.controls(lambda e: e.navigation and is_closed(e) and is_named(e.label)))


def _may_look(step: StepContext) -> bool:
    return not (step.screen.loading or step.screen.blank or step.request.budget == 1)


def scroll(step: StepContext) -> Decision | None:
    """Puts the keyboard away, then goes down until nothing changes, then up."""
    if step.screen.whole_page or not _may_look(step):
        return None
    if step.screen.keyboard and not any(m.action.HasField("hide_keyboard") for m in step.looking):
        action = Action(hide_keyboard=Action.HideKeyboard())
        return propose(action, None, "the target may be under the keyboard", reveals=True)
    if not step.screen.scrollable:
        return None
    for direction in (action_pb2.DIRECTION_DOWN, action_pb2.DIRECTION_UP):
        if not _reached_end(step, direction):
            action = Action(scroll=Action.Scroll(direction=direction))
            return propose(action, None, "the target may be out of view", reveals=True)
    return None


def _reached_end(step: StepContext, direction: action_pb2.Direction.ValueType) -> bool:
    scrolls = (move for move in step.looking if move.action.scroll.direction == direction)
    return any(move.effect.change == action_pb2.CHANGE_NONE for move in scrolls)


def _scroll_to_gaps(step: StepContext, most: int, *kinds: Gap.Kind.ValueType) -> Decision | None:
    """A web page's tree holds all of it, but its pixels can be read only where they show."""
    scrolls = [move for move in step.looking if move.action.HasField("scroll")]
    if len(scrolls) >= most or not _may_look(step):
        return None
    gaps = [gap for gap in step.screen.gaps if gap.kind in kinds]
    turned = any(move.action.scroll.direction == action_pb2.DIRECTION_UP for move in scrolls)
    for direction, more in (
        (action_pb2.DIRECTION_DOWN, any(gap.below for gap in gaps) and not turned),
        (action_pb2.DIRECTION_UP, any(gap.above for gap in gaps)),
    ):
        if more and not _reached_end(step, direction):
            action = Action(scroll=Action.Scroll(direction=direction))
            return propose(action, None, "the target may be drawn out of view", reveals=True)
    return None


def _open(step: StepContext, holders: Sequence[Match]) -> Decision | None:
    tried = {element.id for element in step.opened}
    for holder in holders if len(tried) < _MAX_OPENED and _may_look(step) else ():
        state = holder.element.state
        if holder.element.id not in tried and not (state.expanded or state.disabled):
            reason = f"the target may be behind the {describe_element(holder.element)}"
            return tap(holder, reason, reveals=True)
    return None


def _named_holders(step: StepContext, readings: Sequence[Reference]) -> list[Match]:
    """The menu of a row that the intent mentions, or a closed control that it mentions."""
    anchors = {anchor for reference in readings for anchor in reference.anchors}
    names = {reference.name for reference in readings if reference.command}

    def mentioned(text: str) -> bool:
        return any(text_score(text, a.text) >= 0.9 for a in anchors if a.text) or any(
            text_score(name, text) for name in names
        )

    counted = {row for a in anchors for row in layout.nth_rows(step.screen, a.ordinal)}

    def in_named_row(element: Element) -> bool:
        return bool(element.list) and (
            row_of(element) in counted
            or any(mentioned(text) for text in element.row if text != element.label)
        )

    row_menus = step.controls(lambda e: _is_menu(e) and in_named_row(e))
    closed = step.controls(
        lambda e: (
            (is_closed(e) or (e.role == tree_pb2.ROLE_SELECT and not e.options))
            and any(text_score(e.label, anchor.text) for anchor in anchors if anchor.text)
        )
    )
    return [*(row_menus if len(row_menus) == 1 else ()), *closed]


def open_any_menu(step: StepContext) -> Decision | None:
    if step.screen.HasField("dialog") and not step.opened:
        return None
    menus = step.controls(lambda e: _is_menu(e) and (e.navigation or not e.list))
    closed = step.controls(lambda e: is_closed(e) and not _is_menu(e))
    said = lexicon().terms(step.masked.value(step.masked.text))
    hinted = [
        m for m in closed if significant(overlap(said, lexicon().terms(m.element.label)).shared)
    ]
    # A control's action lies behind the "more" of the content sooner than in the navigation.
    menus.sort(
        key=lambda m: m.element.navigation or not lexicon().means(meaning(m.element), "more")
    )
    # A link to nowhere may as well be a command, so it is tried only if the intent hints at it.
    closed = [m for m in closed if m.element.state.HasField("expanded")]
    few = closed if len(closed) <= 2 else [m for m in closed if m.element.navigation]
    # The user's own menu ends a navigation bar.
    if any(term.concepts & _OF_THE_USER for term in said):
        few.reverse()
    return _open(step, [*hinted, *menus, *few])


def is_closed(element: Element) -> bool:
    plain = element.role not in (*INPUTS, *TOGGLES) and not lexicon().commits(meaning(element))
    if element.state.HasField("expanded"):
        return plain and not element.state.expanded
    # In a navigation bar, a link to nowhere is there to drop a menu down.
    return plain and element.navigation and element.link.endswith("#")


def _is_menu(element: Element) -> bool:
    if element.role in (*INPUTS, *TOGGLES) or lexicon().destructive(element.label):
        return False
    if element.icon_hint in _MENUS:
        return True
    terms = lexicon().terms(meaning(element))
    says_menu = any(term.concepts & _MENUS for term in terms)
    only_that = all(term.generic or term.concepts & _MENU_WORDS for term in terms)
    leads_away = bool(element.link) and "#" not in element.link
    return (only_that or element.state.HasField("expanded")) and says_menu and not leads_away
