import pytest

from planner_svc import rules
from tests.support.sketches import button, request, rows, screen, text
from trodden_core.v1 import action_pb2
from trodden_core.v1.planner_pb2 import Move


def tray(number, names=("Fern",), minus="Decrease", plus="Increase"):
    return screen(*rows(names, button(minus), text(str(number)), button(plus)))


def tapped(decision, shown):
    element = shown.elements[decision.proposal.element]
    return (element.label, element.row[0]) if decision.HasField("proposal") else None


def after(shown, label, change=action_pb2.CHANGE_SCREEN):
    element = next(element for element in shown.elements if element.label == label)
    return [Move(action={"tap": {}}, element=element, effect={"change": change})]


@pytest.mark.parametrize(
    ("intent", "shown", "expected"),
    [
        ("Set the quantity to 3", tray(1), ("Increase", "Fern")),
        ("把数量改成2", tray(5, minus="−", plus="+"), ("−", "Fern")),
        ("Set the quantity of Yucca to 3", tray(1, ["Fern", "Yucca"]), ("Increase", "Yucca")),
        ("Set the quantity to 3", tray(1, ["Fern", "Yucca"]), None),
        ("Set the quantity of Palm to 3", tray(1), None),
        ("Set the price to 3", tray(1), None),
    ],
)
def test_a_stepper_is_tapped_towards_the_number(intent, shown, expected):
    decision = rules.plan_next(request(intent, shown))

    assert tapped(decision, shown) == expected
    assert not decision.proposal.last


@pytest.mark.parametrize(
    ("number", "change", "outcome"),
    [
        (2, action_pb2.CHANGE_SCREEN, "proposal"),
        (3, action_pb2.CHANGE_SCREEN, "done"),
        (5, action_pb2.CHANGE_SCREEN, "abstain"),
        (1, action_pb2.CHANGE_NONE, "abstain"),
    ],
)
def test_it_stops_at_the_number_and_when_it_cannot_get_there(number, change, outcome):
    history = after(tray(1), "Increase", change)

    decision = rules.plan_next(request("Set the quantity to 3", tray(number), history=history))

    assert decision.WhichOneof("decision") == outcome


def test_a_badge_that_shows_the_number_is_not_taken_for_it():
    badge = button("Basket", aliases=["3"], navigation=True)
    shown = screen(*rows(["Fern"], button("Decrease quantity"), text("3"), button("+")), badge)

    assert rules.plan_next(request("Set the quantity to 3", shown)).HasField("done")
