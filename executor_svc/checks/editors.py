"""Reads what the app has put into a dialog's editors, as a part of the dialog's text."""

from itertools import takewhile

from executor_svc.checks.comparing import compare
from executor_svc.observation.action_history import History, Sent
from trodden_core.cases.check_base import Reading
from trodden_core.cases.values import Values
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.roles import DIALOGS
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element, Screen


def with_editors(
    reading: Reading, expected: Check.Text, screen: Screen, history: History, values: Values
) -> Reading:
    """`reading` is of the dialog's other text. What the run itself has typed proves nothing."""
    absent = expected.mode == check_pb2.TEXT_MODE_ABSENT
    if reading.held != absent or not (absent or expected.mode <= check_pb2.TEXT_MODE_CONTAIN):
        return reading
    texts = [each.value for each in screen.elements if _is_an_editor(each) and not each.obscured]
    if not any(texts) or _were_edited(history):
        return reading
    own = compare(expected, texts, values)
    return reading if own.held == absent else own


def _is_an_editor(element: Element) -> bool:
    return element.input_type == "multiline" and element.window in DIALOGS


def _were_edited(history: History) -> bool:
    """Since they came onto the screen."""

    def had_one(sent: Sent) -> bool:
        return any(map(_is_an_editor, (*sent.screen.elements, *sent.screen.covered_elements)))

    return any(
        has_trait(sent.action, Trait.EDITS_TEXT) or sent.action.HasField("press_key")
        for sent in takewhile(had_one, reversed(history.sent.values()))
    )
