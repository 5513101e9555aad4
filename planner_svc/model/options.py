"""The moves that a model may choose from. What would be harmful or wrong is never offered."""

from collections import Counter
from dataclasses import dataclass

from planner_svc.model.needs import Need
from planner_svc.model.ranking import prices
from planner_svc.rules.acting.filling import Filling
from planner_svc.rules.acting.turn import Turn
from planner_svc.rules.finding.kinds import option
from planner_svc.rules.finding.matching import INPUTS, TOGGLES, holds, meaning, overlap, telling
from trodden_core.datamodel.enums import ROLES
from trodden_core.identity.harm import unasked
from trodden_core.identity.kinds import is_kind
from trodden_core.lexicon import lexicon
from trodden_core.text import shorten
from trodden_core.text.templates import escape
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

MAX_ELEMENTS = 30
NONE = "none"
_NAME_LENGTH = 40
_POINTING = ("tap", "long_press", "check", "uncheck", "flip", "type")
_TOLD_BY_ROLE = (*INPUTS, *TOGGLES)


@dataclass(frozen=True)
class Option:
    action: Action
    element: int | None = None
    may_finish: bool = False
    """It may be what the step asks for."""
    may_lead: bool = False
    """It changes no data, so it may be tried as a way to the target."""


def options(turn: Turn, need: Need) -> dict[str, Option]:
    """By the names that the model reads, in the screen's order."""
    elements, usable = turn.screen.elements, _usable(turn, need, seeing=False)
    shortlist = sorted(usable, key=lambda index: _remoteness(need.text, elements[index]))
    named = _named({index: elements[index] for index in sorted(shortlist[:MAX_ELEMENTS])})
    found = {name: usable[index] for name, index in named.items() if name != NONE}
    if turn.screen.scrollable and not turn.screen.whole_page and not _scrolled_out(turn):
        scroll = Action.Scroll(direction=action_pb2.DIRECTION_DOWN)
        found["(scroll down)"] = Option(Action(scroll=scroll), may_lead=True)
    return found


def numbered_options(turn: Turn, need: Need) -> dict[str, Option]:
    """By the numbers that a marked screenshot shows. Controls with no name are among them."""
    elements, usable = turn.screen.elements, _usable(turn, need, seeing=True)
    shown = (index for index in usable if not elements[index].offscreen)
    shortlist = sorted(shown, key=lambda index: bool(elements[index].label))[:MAX_ELEMENTS]
    return {str(index + 1): usable[index] for index in sorted(shortlist)}


def _usable(turn: Turn, need: Need, seeing: bool) -> dict[int, Option]:
    tried = {element.id for element in turn.opened}
    return {
        match.index: move
        for match in turn.controls(lambda e: not e.state.disabled and e.id not in tried)
        if (
            move := _option(turn, need, match.index, match.element)
            or (_unnamed(need, match.index, match.element) if seeing else None)
        )
    }


def _unnamed(need: Need, index: int, element: Element) -> Option | None:
    """Nothing says that such a control is harmless, so it is never tried as a way."""
    taps = not isinstance(need.task, Filling) and need.verb in ("", "tap", "visit")
    by_place = any(reading.ordinal or reading.anchors for reading in need.readings[:1])
    if element.label or element.icon_hint or element.role in _TOLD_BY_ROLE or by_place or not taps:
        return None
    harms = element.key and unasked(need.words, element.key)
    return None if harms else Option(Action(tap=Action.Tap()), index, may_finish=True)


def _option(turn: Turn, need: Need, index: int, element: Element) -> Option | None:
    known, says, task = lexicon(), meaning(element), need.task
    if element.role not in _TOLD_BY_ROLE and (not says or unasked(need.words, says)):
        return None
    # A heal may not go round a broken control by way of the app's navigation.
    goes_round = bool(turn.request.replay_failure) and element.navigation
    door = element.role == tree_pb2.ROLE_LINK and not known.destructive(says)
    leads = (
        element.role not in _TOLD_BY_ROLE
        and element.input_type != "submit"
        and (not known.commits(says) or (door and bool(_shared(need.words, says))))
        and not (goes_round or element.state.selected)
        # A product's page is no way to anything but that product.
        and (not prices(element) or bool(_shared(need.words, says)))
        # A row's Edit is a way only to that row.
        and not (element.row and _verbs(says) and not _shared(need.words, " ".join(element.row)))
    )
    if isinstance(task, Filling):
        if element.role in INPUTS and all(element.id != done.id for done in task.filled):
            action = _entering(turn, task, element)
            fits = not _names_another(turn, need, element)
            return Option(action, index, may_finish=True) if action and fits else None
        # A form that is half filled in is not left to look for its other fields.
        leads = leads and not (task.filled and element.role == tree_pb2.ROLE_LINK)
        return Option(Action(tap=Action.Tap()), index, may_lead=True) if leads else None
    if task.after and element.role in INPUTS:
        # No field sends the form that was just filled in.
        return None
    action = Action(tap=Action.Tap())
    if need.verb == "long_press":
        action = Action(long_press=Action.LongPress())
    elif element.role in TOGGLES and need.verb in ("check", "uncheck", "choose"):
        action = Action(toggle=Action.Toggle(checked=need.verb != "uncheck"))
    # In a goal, the rules recognise the arrival, so a control of another name is only a way there.
    en_route = turn.request.goal and (need.verb == "visit" or known.commits(need.words))
    asked = _verbs(need.words) if known.commits(need.words) else set()
    alike = asked & _verbs(says) if asked else _shared(need.words, says)
    only_leads = bool(en_route) and not known.commits(says) and not alike
    # "Place the order" is not carried out by choosing or focusing something.
    only_leads |= (
        bool(asked)
        and not need.verb
        and element.role in _TOLD_BY_ROLE
        and not _shared(need.words, says)
    )
    finishes = not only_leads and not _names_another(turn, need, element)
    leads = leads and action.HasField("tap")
    return Option(action, index, finishes, leads) if finishes or leads else None


def _entering(turn: Turn, task: Filling, field: Element) -> Action | None:
    known, entry = lexicon(), task.entries[0]
    value, wanted = turn.wording.fill(entry.value), turn.wording.value(entry.field)
    if field.options:
        chosen = option(field, value)
        return Action(select=Action.Select(option=escape(chosen))) if chosen else None
    asked = known.concepts(wanted) & known.trait("datum")
    offered = known.concepts(f"{field.label} {field.input_type}") & known.trait("datum")
    secret = any(v.secret and f"${{{v.name}}}" in entry.value for v in turn.request.variables)
    identity = known.trait("identity")
    alike = asked & offered or (asked & identity and offered & identity)
    if (
        field.role != tree_pb2.ROLE_FIELD
        or field.state.read_only
        or field.input_type == "file"
        or (secret and "password" not in offered)
        or (asked and offered and not alike)
        or (wanted and "password" in asked ^ offered)
    ):
        return None
    return Action(input_text=Action.InputText(text=entry.value, clear_first=True))


def _names_another(turn: Turn, need: Need, element: Element) -> bool:
    """Whether the step is too exact for this control to be what it means.

    A label that is quoted or capitalised is meant as it stands. Only a heal may find it renamed.
    """
    described, shown = need.readings, " ".join([meaning(element), *element.aliases, *element.row])
    exact = [anchor.text for r in described for anchor in r.anchors if anchor.quoted]
    if not turn.request.replay_failure:
        points = need.verb in _POINTING
        exact += [r.name for r in described if r.quoted]
        exact += [word for r in described if points and not r.command for word in r.specific]
    if any(r.ordinal for r in described) or (exact and not all(holds(shown, t) for t in exact)):
        return True
    kinds = {r.kind for r in described} & {"toggle", "field", "search_field", "dropdown"}
    # In "open the Input page" the word is a name, and no kind of control.
    if kinds and need.verb != "visit" and not any(is_kind(element, kind) for kind in kinds):
        return True
    # "Delete" is not carried out by a control that only opens something.
    return lexicon().destructive(need.words) and not need.verb and element.navigation


def _verbs(words: str) -> set[str]:
    return {c for term in lexicon().terms(words) if lexicon().is_verb(term) for c in term.concepts}


def _shared(one: str, other: str) -> int:
    return len(telling(overlap(lexicon().terms(one), lexicon().terms(other)).shared))


def _remoteness(words: str, element: Element) -> tuple[int, bool, bool]:
    shared = _shared(words, " ".join([meaning(element), *element.row[:2], element.section]))
    return -shared, element.offscreen and not element.navigation, not element.label


def _named(elements: dict[int, Element]) -> dict[str, int]:
    """Labels, with the row or the place where they tie. What still ties is left out."""
    names = {index: name_of(element) for index, element in elements.items()}
    for detail in (_row, _place):
        counts = Counter(names.values())
        names = {
            index: f"{name} ({more})"
            if counts[name] > 1 and (more := detail(elements[index]))
            else name
            for index, name in names.items()
        }
    counts = Counter(names.values())
    return {name: index for index, name in names.items() if counts[name] == 1}


def name_of(element: Element) -> str:
    name = plain(element.label or meaning(element).replace("_", " ") or element.value)
    if element.role in _TOLD_BY_ROLE:
        return f"{name} ({ROLES.word(element.role)})".strip()
    return f"{name} icon" if not element.label and element.icon_hint else name


def plain(text: str, length: int = _NAME_LENGTH) -> str:
    """An app's text on one short line, with nothing that a prompt or a grammar gives meaning to."""
    return shorten(text.translate(dict.fromkeys(map(ord, '"\\<>|'), " ")), length)


def _row(element: Element) -> str:
    return plain(next((text for text in element.row if text != element.label), element.section))


def _place(element: Element) -> str:
    row = ("top", "middle", "bottom")[min(2, max(0, int(element.y * 3)))]
    return f"{row} {'left' if element.x < 0.5 else 'right'}"


def _scrolled_out(turn: Turn) -> bool:
    last = turn.looking[-1] if turn.looking else None
    return (
        last is not None
        and last.action.scroll.direction == action_pb2.DIRECTION_DOWN
        and last.effect.change == action_pb2.CHANGE_NONE
    )
