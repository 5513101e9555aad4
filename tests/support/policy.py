"""Proposes every control of a sketched screen to the policy."""

from executor_svc.policy.plans import unasked_for
from tests.support.sketches import button, request, rows, screen
from trodden_core.v1.action_pb2 import Action

TAP = Action(tap={})


def allowed(intent, shown, action=TAP, data=None, variables=None, role=None, **how):
    """The ids of the controls on which the policy would let a planner act."""
    asked = request(intent, shown, data, variables, goal=how.pop("goal", ""))
    return [
        element.id
        for element in shown.elements
        if element.interactive and role in (None, element.role)
        if not unasked_for(asked, action, [element], **how)
    ]


def table(*names, label="Remove"):
    return screen(*rows(names, button(label), role="text"))


def typing(value):
    return Action(input_text={"text": value})
