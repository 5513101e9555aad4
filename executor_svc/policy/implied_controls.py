"""Controls that a step means without naming: a dialog's yes or no, a form's own button."""

from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import Clause
from trodden_core.identity.controls import meaning, only_dismisses, says
from trodden_core.identity.words import Word
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

_YES = frozenset({"confirm", "accept"})
_NO = frozenset({"close", "cancel", "deny"})
_STEPPING = frozenset({"add", "increase", "decrease"})


def is_implied(step: StepWords, clause: Clause, action: Action, element: Element) -> bool:
    if not action.HasField("tap") or element.role in (*INPUTS, *TOGGLES):
        return False
    label, naming = says(element), step.naming(clause)
    if naming.other_row(element):
        return False
    if _ends_a_picker(step, element, label):
        return True
    if _steps_a_number(step, clause, label):
        amounts = [*clause.words[-1:], *(w for w in clause.words if "quantity" in w.concepts)]
        struck = frozenset(at for word in amounts for at in word.span)
        return not (naming.has_twin_rows(element) and naming.wrong_row(element, struck))
    verb = clause.verb
    if verb is None or "tap" in verb.lists:
        return False
    unknown = [word for word in naming.unknown(element) if word != verb]
    if any(clause.is_name(word) for word in unknown) and not step.has_entered:
        return False
    if verb.concepts & _NO and only_dismisses(element, step.screen):
        return True
    if verb.concepts & _YES and _agrees(step, clause, element, label):
        return True
    return _sends_the_form(step, clause, verb, element, label)


def _agrees(step: StepWords, clause: Clause, element: Element, label: list[Word]) -> bool:
    """It says yes, or is the one button of the open question that does not say no."""
    known = lexicon()
    asked = {concept for word in clause.words for concept in word.concepts}
    offered = known.concepts(meaning(element))
    harms = [concepts & known.trait("destructive") for concepts in (asked, offered)]
    if offered & {"all", "another"} - asked or (all(harms) and not harms[0] & harms[1]):
        return False
    deeds = [concepts & known.verbs - _YES for concepts in (asked, offered)]
    if all(deeds) and not deeds[0] & deeds[1] and not deeds[1] & known.trait("finishes"):
        return False
    if label and label[0].concepts & _YES:
        return True
    buttons = [
        e for e in step.screen.elements if e.interactive and e.role not in (*INPUTS, *TOGGLES)
    ]
    agreeing = [e for e in buttons if meaning(e) and not _declines(e)]
    acting = [e for e in agreeing if any(word.is_verb for word in says(e))]
    return step.screen.HasField("dialog") and (acting or agreeing) == [element]


def _declines(element: Element) -> bool:
    return any(word.concepts & lexicon().trait("declines") for word in says(element)[:1])


def _sends_the_form(
    step: StepWords, clause: Clause, verb: Word, element: Element, label: list[Word]
) -> bool:
    """The form's plain button, such as Create or Next, for "Save" or "Log in"."""
    known = lexicon()
    asks = step.has_entered and clause.means(known.trait("submits"))
    if not (asks or verb.concepts & {"save", "submit"}) or not label:
        return False
    first, *rest = label
    said = {word.text for word in clause.words}
    if not all(word.text in said or "generic" in word.lists for word in rest):
        return False
    if first.concepts & {"log_in", "register"}:
        return "submit" in verb.concepts
    reaches_others = "send" in first.concepts and "save" in verb.concepts
    return bool(first.concepts & known.trait("finishes")) and not reaches_others


def _ends_a_picker(step: StepWords, element: Element, label: list[Word]) -> bool:
    """A sheet in which this step has just chosen keeps the choice only once that is confirmed."""
    chose = step.history and step.history[-1].element.window == tree_pb2.WINDOW_APP_DIALOG
    opened_it = any(move.reveals and move.action.HasField("tap") for move in step.history)
    says_so = len(label) == 1 and label[0].concepts & {"confirm", "done"}
    return bool(chose and opened_it and says_so) and element.window == tree_pb2.WINDOW_APP_DIALOG


def _steps_a_number(step: StepWords, clause: Clause, label: list[Word]) -> bool:
    numbers = [*clause.tokens, *(step.fill(datum.value) for datum in step.request.data)]
    sets = clause.says("set", "becomes", "type") or step.request.data
    steps = any(word.concepts & _STEPPING for word in label[:1])
    plain = len(label) == 1 or "add" not in label[0].concepts
    return bool(sets) and steps and plain and any(map(str.isdecimal, numbers))
