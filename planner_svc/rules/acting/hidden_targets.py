"""Scrolls and opens menus to reveal a target that is not on the screen, changing no data."""

from collections.abc import Sequence

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, guessed, propose, tap
from planner_svc.rules.acting.hovering import follow_hovered_link, hover_any, hover_named
from planner_svc.rules.locating.search import Match, SearchResult
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Naming
from trodden_core.identity.controls import is_entry, is_menu_button, meaning
from trodden_core.identity.labels import fit
from trodden_core.identity.rows import row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element, Gap

_MAX_OPENED = 3
_MOST_FOR_SURFACES, _MOST_FOR_CONTROLS = 5, 2
_OF_THE_USER = {"log_in", "log_out", "register", "profile", "account"}
_THE_USERS = _OF_THE_USER | {"user"}
_MENUS = {"menu", "more"}
_MENU_WORDS = _MENUS | {"action", "open", "show", "expand"}


def seek(step: StepContext, naming: Naming) -> Decision | None:
    return (
        _open(step, _row_menus(step, naming))
        or (_may_look(step) and (hover_named(step, naming) or follow_hovered_link(step)))
        or scroll(step)
        or _scroll_to_gaps(step, _MOST_FOR_SURFACES, Gap.KIND_SURFACE)
        or open_any_menu(step)
        or _close_its_drawer(step)
        or (_may_look(step) and hover_any(step))
        or _scroll_to_gaps(step, _MOST_FOR_CONTROLS, Gap.KIND_ICON, Gap.KIND_PICTURE)
    )


def open_named(step: StepContext, naming: Naming, result: SearchResult) -> Decision | None:
    """The Reports menu, for "Export from the Reports menu" and for "Go to Reports Overview"."""
    clause, found = naming.clause, naming.found
    if any(is_closed(element) and not _is_menu(element) for element in step.opened):
        return None
    if result.best and not clause.says("in_menu", "dropdown"):
        return None

    def is_named(element: Element) -> bool:
        if not (
            is_closed(element) or (element.role == tree_pb2.ROLE_SELECT and not element.options)
        ):
            return False
        label = fit(clause, meaning(element))
        if not label.said:  # A drop-down may show its value, and have its name for a key.
            label = fit(clause, " ".join(t.text for t in lexicon().terms(element.key)))
        others = found.unstruck(label.tokens)
        is_a_name = any(
            clause.is_name(w) or not w.text.isascii()
            for w in clause.words
            if w.span.start in label.tokens
        )
        leads = element.navigation and is_a_name and not result.best
        is_the_way = label.tokens.isdisjoint(found.head) or leads
        is_all = label.said and all(word.is_grammar for word in label.unsaid)
        is_the_target = any(match.element.id == element.id for match in result.best)
        return bool(is_all and others and is_the_way) and not (
            is_the_target or naming.other_row(element)
        )

    return _open(step, step.controls(is_named))


def _may_look(step: StepContext) -> bool:
    return not (step.screen.loading or step.screen.blank or step.request.budget == 1)


def scroll(step: StepContext) -> Decision | None:
    """Puts the keyboard away, then goes down until nothing changes, then up."""
    undrawn = any(element.state.in_partial_list for element in step.screen.elements)
    if (step.screen.whole_page and not undrawn) or not _may_look(step):
        return None
    if step.screen.keyboard and not any(m.action.HasField("hide_keyboard") for m in step.looking):
        action = Action(hide_keyboard=Action.HideKeyboard())
        return propose(action, None, "the target may be under the keyboard", reveals=True)
    if not (step.screen.scrollable or undrawn):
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


def _row_menus(step: StepContext, naming: Naming) -> list[Match]:
    """The menu of the one row that the clause names or counts to."""
    counted = step.nth_rows(naming.clause.ordinals.values())
    menus = step.controls(
        lambda e: (
            e.list
            and (row_of(e) in counted or (naming.found.of_row(e) and not is_entry(e)))
            and _is_menu(e)
        )
    )
    return menus if len(menus) == 1 else []


def open_any_menu(step: StepContext) -> Decision | None:
    if step.screen.HasField("dialog") and not step.opened:
        return None
    menus = step.controls(lambda e: _is_menu(e) and (e.navigation or not e.list))
    closed = step.controls(lambda e: is_closed(e) and not _is_menu(e))
    said = lexicon().terms(step.masked.value(step.masked.text))
    hinted = [
        match
        for match in closed
        if any(
            own.same(term)
            for own in lexicon().terms(match.element.label)
            for term in significant(said)
        )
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
        menus.sort(key=lambda m: not lexicon().concepts(meaning(m.element)) & _THE_USERS)
    return _open(step, [*map(guessed, (*hinted, *menus, *few))])


def _close_its_drawer(step: StepContext) -> Decision | None:
    """A menu that was opened on chance may cover the next one to try."""
    covers = step.screen.whole_page and step.screen.HasField("dialog") and _may_look(step)
    own = [move for move in step.looking if move.action.WhichOneof("kind") != "scroll"]
    opened = [at for at, move in enumerate(own) if move.effect.change == action_pb2.CHANGE_DIALOG]
    if not (covers and opened) or any(m.action.HasField("tap_outside") for m in own[opened[-1] :]):
        return None
    action = Action(tap_outside=Action.TapOutside())
    decision = propose(action, None, "the menu does not hold the target", reveals=True)
    decision.proposal.guess = True
    return decision


def is_closed(element: Element) -> bool:
    plain = element.role not in (*INPUTS, *TOGGLES) and not lexicon().commits(meaning(element))
    if element.state.HasField("expanded"):
        return plain and not element.state.expanded
    # In a navigation bar, a link to nowhere is there to drop a menu down.
    return plain and element.navigation and element.link.endswith("#")


def _is_menu(element: Element) -> bool:
    if is_menu_button(element):
        return True
    if element.role in (*INPUTS, *TOGGLES) or lexicon().destructive(element.label):
        return False
    terms = lexicon().terms(meaning(element))
    says_menu = any(term.concepts & _MENUS for term in terms)
    rows = lexicon().terms(" ; ".join(element.row))
    only_that = all(t.generic or t.concepts & _MENU_WORDS or t in rows for t in terms)
    leads_away = bool(element.link) and "#" not in element.link
    return (only_that or element.state.HasField("expanded")) and says_menu and not leads_away
