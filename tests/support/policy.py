"""Proposes every control of a sketched screen to the policy."""

from executor_svc.policy.judged import beyond_the_step
from executor_svc.policy.plans import unasked_for
from executor_svc.policy.step_words import StepWords
from tests.support.sketches import button, request, rows, screen
from trodden_core.v1.action_pb2 import Action

TAP = Action(tap={})


def allowed(intent, shown, action=TAP, data=None, variables=None, role=None, **how):
    """The ids of the controls on which the policy would let a planner act."""
    asked = request(intent, shown, data, variables, goal=how.pop("goal", ""))

    def refusal(element):
        if how.get("judged"):
            return beyond_the_step(StepWords(asked), action, [element])
        return unasked_for(asked, action, [element], reveals=how.get("reveals", False))

    return [
        element.id
        for element in shown.elements
        if element.interactive and role in (None, element.role)
        if not refusal(element)
    ]


def table(*names, label="Remove"):
    return screen(*rows(names, button(label), role="text"))


def typing(value):
    return Action(input_text={"text": value})
