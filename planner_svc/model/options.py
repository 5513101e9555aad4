"""Lists the actions that a model may choose from, leaving out harmful and wrong ones."""

from collections import Counter
from dataclasses import dataclass

from planner_svc.model.next_target import PendingTask
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.filling import FillTask
from planner_svc.rules.locating.scoring import overlap, text_score
from planner_svc.rules.locating.special_controls import option
from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.controls import meaning
from trodden_core.identity.harm import unasked
from trodden_core.identity.kinds import is_kind
from trodden_core.identity.prices import prices
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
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


def options(step: StepContext, pending: PendingTask) -> dict[str, Option]:
    """By the names that the model reads, in the screen's order."""
    elements, usable = step.screen.elements, _usable(step, pending, seeing=False)
    shortlist = sorted(usable, key=lambda index: _remoteness(pending.text, elements[index]))
    named = _named({index: elements[index] for index in sorted(shortlist[:MAX_ELEMENTS])})
    found = {name: usable[index] for name, index in named.items() if name != NONE}
    if step.screen.scrollable and not step.screen.whole_page and not _scrolled_out(step):
        scroll = Action.Scroll(direction=action_pb2.DIRECTION_DOWN)
        found["(scroll down)"] = Option(Action(scroll=scroll), may_lead=True)
    return found


def numbered_options(step: StepContext, pending: PendingTask) -> dict[str, Option]:
    """By the numbers that a marked screenshot shows. Controls with no name are among them."""
    elements, usable = step.screen.elements, _usable(step, pending, seeing=True)
    shown = (index for index in usable if not elements[index].offscreen)
    shortlist = sorted(shown, key=lambda index: bool(elements[index].label))[:MAX_ELEMENTS]
    return {str(index + 1): usable[index] for index in sorted(shortlist)}


def _usable(step: StepContext, pending: PendingTask, seeing: bool) -> dict[int, Option]:
    tried = {element.id for element in step.opened}
    return {
        match.index: move
        for match in step.controls(lambda e: not e.state.disabled and e.id not in tried)
        if (
            move := _option(step, pending, match.index, match.element)
            or (_unnamed(pending, match.index, match.element) if seeing else None)
        )
    }


def _unnamed(pending: PendingTask, index: int, element: Element) -> Option | None:
    """Nothing says that such a control is harmless, so it is never tried as a way."""
    taps = not isinstance(pending.task, FillTask) and pending.verb in ("", "tap", "visit")
    by_place = any(reading.ordinal or reading.anchors for reading in pending.readings[:1])
    if element.label or element.icon_hint or element.role in _TOLD_BY_ROLE or by_place or not taps:
        return None
    harms = element.key and unasked(pending.words, element.key)
    return None if harms else Option(Action(tap=Action.Tap()), index, may_finish=True)


def _option(step: StepContext, pending: PendingTask, index: int, element: Element) -> Option | None:
    known, says, task = lexicon(), meaning(element), pending.task
    if element.role not in _TOLD_BY_ROLE and (not says or unasked(pending.words, says)):
        return None
    # A heal may not go round a broken control by way of the app's navigation.
    goes_round = bool(step.request.replay_failure) and element.navigation
    door = element.role == tree_pb2.ROLE_LINK and not known.destructive(says)
    leads = (
        element.role not in _TOLD_BY_ROLE
        and element.input_type != "submit"
        and (not known.commits(says) or (door and bool(_shared(pending.words, says))))
        and not (goes_round or element.state.selected)
        # A product's page is no way to anything but that product.
        and (not prices(element) or bool(_shared(pending.words, says)))
        # A row's Edit is a way only to that row.
        and not (element.row and _verbs(says) and not _shared(pending.words, " ".join(element.row)))
    )
    if isinstance(task, FillTask):
        if element.role in INPUTS and all(element.id != done.id for done in task.filled):
            action = _entering(step, task, element)
            fits = not _names_another(step, pending, element)
            return Option(action, index, may_finish=True) if action and fits else None
        # A form that is half filled in is not left to look for its other fields.
        leads = leads and not (task.filled and element.role == tree_pb2.ROLE_LINK)
        return Option(Action(tap=Action.Tap()), index, may_lead=True) if leads else None
    if task.after and element.role in INPUTS:
        # No field sends the form that was just filled in.
        return None
    action = Action(tap=Action.Tap())
    if pending.verb == "long_press":
        action = Action(long_press=Action.LongPress())
    elif element.role in TOGGLES and pending.verb in ("check", "uncheck", "choose"):
        action = Action(toggle=Action.Toggle(checked=pending.verb != "uncheck"))
    # In a goal, the rules recognise the arrival, so a control of another name is only a way there.
    en_route = step.request.goal and (pending.verb == "visit" or known.commits(pending.words))
    asked = _verbs(pending.words) if known.commits(pending.words) else set()
    alike = asked & _verbs(says) if asked else _shared(pending.words, says)
    only_leads = bool(en_route) and not known.commits(says) and not alike
    # "Place the order" is not carried out by choosing or focusing something.
    only_leads |= (
        bool(asked)
        and not pending.verb
        and element.role in _TOLD_BY_ROLE
        and not _shared(pending.words, says)
    )
    finishes = not only_leads and not _names_another(step, pending, element)
    leads = leads and action.HasField("tap")
    return Option(action, index, finishes, leads) if finishes or leads else None


def _entering(step: StepContext, task: FillTask, field: Element) -> Action | None:
    known, entry = lexicon(), task.entries[0]
    value, wanted = step.masked.fill(entry.value), step.masked.value(entry.field)
    if field.options:
        chosen = option(field, value)
        return Action(select=Action.Select(option=escape(chosen))) if chosen else None
    asked = known.concepts(wanted) & known.trait("datum")
    offered = known.concepts(f"{field.label} {field.input_type}") & known.trait("datum")
    secret = any(v.secret and f"${{{v.name}}}" in entry.value for v in step.request.variables)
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


def _names_another(step: StepContext, pending: PendingTask, element: Element) -> bool:
    """Whether the step is too exact for this control to be what it means.

    A label that is quoted or capitalised is meant as it stands. Only a heal may find it renamed.
    """
    described = pending.readings
    shown = " ".join([meaning(element), *element.aliases, *element.row])
    exact = [anchor.text for r in described for anchor in r.anchors if anchor.quoted]
    if not step.request.replay_failure:
        points = pending.verb in _POINTING
        exact += [r.name for r in described if r.quoted]
        exact += [word for r in described if points and not r.command for word in r.specific]
    if any(r.ordinal for r in described) or not all(text_score(shown, t) for t in exact):
        return True
    kinds = {r.kind for r in described} & {"toggle", "field", "search_field", "dropdown"}
    # In "open the Input page" the word is a name, and no kind of control.
    if kinds and pending.verb != "visit" and not any(is_kind(element, kind) for kind in kinds):
        return True
    # "Delete" is not carried out by a control that only opens something.
    return lexicon().destructive(pending.words) and not pending.verb and element.navigation


def _verbs(words: str) -> set[str]:
    return {c for term in lexicon().terms(words) if lexicon().is_verb(term) for c in term.concepts}


def _shared(one: str, other: str) -> int:
    return len(significant(overlap(lexicon().terms(one), lexicon().terms(other)).shared))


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


def _scrolled_out(step: StepContext) -> bool:
    last = step.looking[-1] if step.looking else None
    return (
        last is not None
        and last.action.scroll.direction == action_pb2.DIRECTION_DOWN
        and last.effect.change == action_pb2.CHANGE_NONE
    )
