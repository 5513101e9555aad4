"""What is in view is not tapped in place of a namesake that is not."""

from planner_svc.rules import plan_next
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.planner_pb2 import PlanNextRequest
from trodden_core.v1.screen_pb2 import Element, Screen

TITLE = Element(id="title", role=pb.ROLE_TEXT, label="Book a berth", navigation=True)


def control(label, role=pb.ROLE_BUTTON):
    return Element(id=f"{role}@{label}", role=role, label=label, interactive=True)


def first_move(intent, **fields):
    screen = Screen(platform=pb.PLATFORM_ANDROID, titles=[TITLE.label], **fields)
    plan = plan_next(PlanNextRequest(intent=intent, screen=screen, budget=10))
    return plan.proposal.action.WhichOneof("kind")


def test_a_title_is_tapped_only_when_there_is_nowhere_else_to_look():
    intent = "Tap Book a berth"
    assert first_move(intent, elements=[TITLE], keyboard=True) == "hide_keyboard"
    assert first_move(intent, elements=[TITLE], scrollable=True) == "scroll"
    assert first_move(intent, elements=[TITLE]) == "tap"


def test_the_keyboard_is_put_away_if_it_covers_a_better_fit():
    in_view = {"elements": [control("Tide settings")], "keyboard": True}
    assert first_move("Tap Tide", covered_elements=[control("Tide")], **in_view) == "hide_keyboard"
    assert first_move("Tap Tide", covered_elements=[control("Wind")], **in_view) == "tap"
