"""The action that a person most likely wants on an element, to offer as an exact step."""

from trodden_core.datamodel.roles import TOGGLES
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Target

UNKNOWN_TEXT = "…"
"""Stands where the person has to fill in a value."""


def usual_action(target: Target) -> Action:
    match target.selector.role:
        case tree_pb2.ROLE_FIELD:
            typing = Action.InputText(text=UNKNOWN_TEXT, clear_first=True)
            return Action(input_text=typing, target=target)
        case tree_pb2.ROLE_SELECT:
            return Action(select=Action.Select(option=UNKNOWN_TEXT), target=target)
        case tree_pb2.ROLE_SLIDER:
            return Action(set_slider=Action.SetSlider(value=UNKNOWN_TEXT), target=target)
        case role if role in TOGGLES:
            return Action(toggle=Action.Toggle(checked=True), target=target)
    return Action(tap=Action.Tap(), target=target)
