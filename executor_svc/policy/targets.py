"""Whether the step's words name the control that a plan would tap or toggle."""

from collections.abc import Iterator
from itertools import chain, pairwise

from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Clause, Naming
from trodden_core.identity.commentary import rewordings
from trodden_core.identity.controls import is_entry, is_menu_button, may_change_data, meaning, says
from trodden_core.identity.implied import ends_a_picker, implied
from trodden_core.identity.kinds import opens_a_search
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

_DOORS = frozenset({"log_in", "register", "add", "reply", "comment", "rename"})
_STEPPING = frozenset({"add", "increase", "decrease"})


def wrong_target(step: StepWords, action: Action, element: Element) -> str | None:
    """None if some clause, or some datum, asks for this action on this element."""
    objections = []
    plainer = (each for clause in step.clauses for each in rewordings(step.naming(clause).found))
    for clause in chain(step.clauses, _of_the_data(step, element), plainer):
        why = _against(step, clause, action, element)
        if why is None or _is_implied(step, clause, action, element):
            return _repeated(step, action, element)
        objections.append(why)
    return objections[0]


def no_way_to_look(step: StepWords, element: Element) -> str | None:
    """Why a tap that claims only to look for the target may do more, or is in another row."""
    rows = [step.naming(clause).other_row(element) for clause in step.clauses]
    if all(rows):
        return rows[0]
    sets = element.role in TOGGLES and not is_menu_button(element)
    sends = element.input_type == "submit" and not opens_a_search(element, step.screen)
    if not (sets or sends) and _only_leads_on(step, element):
        return None
    return f"{describe_element(element)} may change data, so it is no way to look for something"


def _only_leads_on(step: StepWords, element: Element) -> bool:
    if not may_change_data(element) or _drops_down(step, element):
        return True
    known, label = lexicon(), meaning(element)
    if known.commits(label) or known.concepts(label) & _DOORS:
        asked = known.concepts(step.fill(step.request.intent))
        return bool(known.concepts(label) & asked & _DOORS) and not known.destructive(label)
    listed = is_entry(element) or element.navigation
    if listed and step.whole.tokens_of(label):
        return True
    keys = (step.key(datum.key) for datum in step.request.data)
    return any(not step.naming(clause).objection(element) for clause in (*step.clauses, *keys))


def _drops_down(step: StepWords, element: Element) -> bool:
    """A kit's drop-down is a button that stands after a form's label and shows its value."""
    before = (a for a, b in pairwise(step.screen.elements) if b.id == element.id)
    labelled = next(before, Element()).role == tree_pb2.ROLE_LABEL
    return labelled and bool(element.form) and not lexicon().commits(meaning(element))


def _is_implied(step: StepWords, clause: Clause, action: Action, element: Element) -> bool:
    naming = step.naming(clause)
    if not action.HasField("tap") or naming.other_row(element):
        return False
    # A sheet in which this step has just chosen keeps the choice only once that is confirmed.
    opened = any(move.reveals for move in step.history)
    if opened and ends_a_picker(element, step.history[-1].element):
        return True
    if _steps_a_number(step, clause, element):
        amounts = [*clause.words[-1:], *(w for w in clause.words if "quantity" in w.concepts)]
        struck = frozenset(at for word in amounts for at in word.span)
        return not (naming.has_twin_rows(element) and naming.wrong_row(element, struck))
    return implied(naming.found) == [element]


def _steps_a_number(step: StepWords, clause: Clause, element: Element) -> bool:
    numbers = [*clause.tokens, *(step.fill(datum.value) for datum in step.request.data)]
    label, sets = says(element), clause.says("set", "becomes", "type") or step.request.data
    steps = any(word.concepts & _STEPPING for word in label[:1])
    plain = steps and (len(label) == 1 or "add" not in label[0].concepts)
    return bool(sets) and plain and any(map(str.isdecimal, numbers))


def _of_the_data(step: StepWords, element: Element) -> Iterator[Clause]:
    """A datum may tick the box that its key names, or choose the option that its value does."""
    for datum in step.request.data:
        if datum.key and element.role in (*TOGGLES, *INPUTS):
            yield step.key(datum.key)
        if not lexicon().destructive(meaning(element)) or element.role in TOGGLES:
            yield Clause(()).quoting(step.fill(datum.value))


def _against(step: StepWords, clause: Clause, action: Action, element: Element) -> str | None:
    naming = step.naming(clause)
    return (
        _wrong_gesture(naming, action, element)
        or _wrong_kind(step, clause, element)
        or naming.objection(element)
        or (_unplaced(element) if naming.is_one_of_several(element) else None)
    )


def _unplaced(element: Element) -> str:
    return f"{describe_element(element)} is one of several, and the step names no row"


def _wrong_gesture(naming: Naming, action: Action, element: Element) -> str | None:
    clause = naming.clause
    name, holds = describe_element(element), clause.gesture != "tap"
    if action.WhichOneof("kind") not in (clause.gesture, "toggle"):
        return f"the step does not ask for that gesture on {name}"
    if element.role not in TOGGLES:
        opposed = (element.label or element.icon_hint) and naming.opposes(element)
        return f'{name} is the opposite of "{clause}"' if opposed else None
    verb = clause.verb.lists if clause.verb else frozenset()
    wanted = False if "uncheck" in verb else True if verb & {"check", "choose"} else None
    becomes = action.toggle.checked if action.HasField("toggle") else not element.state.checked
    if wanted is not None and wanted != becomes and not holds:
        return f"that would turn {name} {'on' if becomes else 'off'}"
    return None


def _wrong_kind(step: StepWords, clause: Clause, element: Element) -> str | None:
    """A kind that the step names binds, unless the word is part of a label."""
    own = lexicon().words(" ".join([element.label, *element.row, element.section]))
    kinds = {
        kind
        for word in clause.plain
        if word is not clause.verb and word.stem not in own
        for kind in word.lists
    }
    fits = True
    if "dropdown" in kinds:
        fits = _belongs_to_a_drop_down(step, element)
    elif "toggle" in kinds and not kinds & {"visit", "beside"}:
        fits = element.role in TOGGLES or not (step.screen.whole_page and element.interactive)
        fits |= element.role == tree_pb2.ROLE_BUTTON and not lexicon().commits(element.label)
    elif "tab" in kinds and not kinds & {"within", "below", "beside"}:
        fits = not (may_change_data(element) and lexicon().commits(element.label))
    return None if fits else f"{describe_element(element)} is not of the kind that the step names"


def _belongs_to_a_drop_down(step: StepWords, element: Element) -> bool:
    """It is one, or one is open and it may be an option."""
    screen = step.screen
    if element.role in INPUTS or element.state.HasField("expanded") or _drops_down(step, element):
        return True
    is_open = (
        step.opened or screen.HasField("dialog") or any(e.state.expanded for e in screen.elements)
    )
    is_icon = not element.label and element.role not in TOGGLES
    return bool(is_open) or is_icon or not any(each.options for each in screen.elements)


def _repeated(step: StepWords, action: Action, element: Element) -> str | None:
    """What may change data is used once for each time that the step asks."""
    if not may_change_data(element) or step.whole.says("times", "set", "becomes"):
        return None
    again = 0
    for move in reversed(step.history):
        if move.action.HasField("input_text"):
            break
        again += move.element.id == element.id and move.element.row == element.row
    asked = sum(1 for part in step.whole.parts()) + len(step.request.data)
    if again >= asked and not any(step.fill(d.value).isdecimal() for d in step.request.data):
        return f"{describe_element(element)} has been used as often as the step asks"
    return None
