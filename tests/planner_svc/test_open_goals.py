from unittest.mock import ANY

import pytest

from planner_svc.goals.coverage import discrepancy
from planner_svc.goals.errands import Errand
from planner_svc.model.client import ModelError
from planner_svc.rules.parsing.masked_text import MaskedText
from tests.support.endpoint import errands
from trodden_core.cases.checks import describe_check
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.case_pb2 import Variable


async def split(with_model, goal, **data):
    variables = [Variable(name=name, value=value) for name, value in data.items()]
    asked = pb.SplitGoalRequest(goal=goal, variables=variables, ask_model=True)
    return await with_model.split_goal(asked)


async def test_an_errand_becomes_steps_with_fixed_checks(planner):
    with_model = planner(errands(("delete", "my Sunday alarm")))

    reply = await split(with_model, "throw away my Sunday alarm", user="ann", password="x")

    assert [step.intent for step in reply.steps] == [
        "go to the login page",
        "log in as ${user} with password ${password}",
        "open alarm",
        "delete Sunday",
    ]
    assert [describe_check(a.check) for a in reply.steps[-1].assertions] == [
        'the page does not contain "Sunday"',
        'the title speaks of "alarm"',
    ]


@pytest.mark.parametrize(
    ("goal", "said", "why"),
    [
        ("put the rope and the cleat in my locker", [("put", "rope", "locker")], '"cleat"'),
        ("把缆绳和救生衣放进柜子", [("put", "缆绳", "柜子")], '"救生衣"'),
        ("put the cheapest rope in my locker", [("put", "rope", "locker")], '"cheapest"'),
        ("put the rope in the cart and pay", [("put", "rope", "cart")], '"pay"'),
        ("do not put the rope in my locker", [("put", "rope", "locker")], "leaves out"),
        ("don't delete the rope", [("delete", "rope")], "leaves out"),
        ("horn", [("tap", "horn")], "nothing would show"),
    ],
)
async def test_a_plan_that_strays_from_its_goal_is_refused(planner, endpoint, goal, said, why):
    reply = await split(planner(errands(*said)), goal)

    assert not reply.steps
    assert why in reply.problem
    assert why in endpoint.prompts[1]
    assert reply.usage.model_calls == 2


@pytest.mark.parametrize(
    ("goal", "errand"),
    [
        ("look at the rope", "delete"),
        ("a sailor can log in", "fail_log_in"),
        ("收藏缆绳", "buy"),
        ("add a rope to my basket", "create"),
    ],
)
async def test_an_errand_that_the_goal_does_not_name_is_not_offered(planner, goal, errand):
    with pytest.raises(ModelError, match='"do" is not one of the choices'):
        await split(planner(errands((errand,))), goal)


@pytest.mark.parametrize(
    ("goal", "data", "said", "intents", "checks"),
    [
        (
            "a sailor can log in with a texted code",
            {"phone": "1", "code": "2"},
            [("log_in",)],
            [
                *("go to the login page", "open SMS"),
                *("fill in the form", "get the code", "log in"),
            ],
            ["code field is hidden", "log in button is hidden"],
        ),
        (
            "sign-up rejects an email that is malformed",
            {"email": "x"},
            [("register",)],
            [
                "go to the registration page",
                "fill in the form",
                "tick the terms checkbox",
                "register",
            ],
            ['an error message about "email" appears'],
        ),
        (
            "change the depth of the Harbour group to 12",
            {},
            [("edit", "Harbour group"), ("set", "depth", "12")],
            ["open group", "edit Harbour", "fill in the form", "save"],
            ['the page contains "12"'],
        ),
        (
            "an order can be cancelled",
            {},
            [("act", "cancelled", "order")],
            ["open order", "cancel order"],
            ['a success message about "cancel" appears'],
        ),
        (
            "a cart with one Rope should total $15",
            {},
            [("put", "one Rope", "cart")],
            ["open Rope", "add it to cart", "open cart"],
            [
                'the title speaks of "cart"',
                'the page speaks of "Rope"',
                'the page speaks of "total 15"',
            ],
        ),
        (
            "把缆绳从购物车移除",
            {},
            [("delete", "缆绳", "购物车")],
            ["open 缆绳", "add it to cart", "open cart", "delete 缆绳"],
            ['the page does not contain "缆绳"', 'the title speaks of "购物车"'],
        ),
        (
            "把购物车里的缆绳调到 4 件",
            {},
            [("put", "缆绳", "购物车")],
            ["open 缆绳", "add it to cart", "open cart", "set the quantity to 4"],
            ['the page reads exactly "4"'],
        ),
        (
            "add the old pier as a location",
            {"label": "Pier", "depth": "4"},
            [("create", "location", "the old pier")],
            ["add location", "fill in the form", "save"],
            ['the page contains "${label}"'],
        ),
        (
            "把港口分类的标题改成“内港”",
            {},
            [("edit", "标题", "港口分类"), ("set", "标题", "内港")],
            ["open 分类", "edit 港口", "fill in the form", "save"],
            ['the page contains "内港"'],
        ),
        (
            "a search with no results says so",
            {"word": "kraken"},
            [("search",)],
            ["search for ${word}"],
            ['the title speaks of "search"', ANY],
        ),
        (
            "check the message when a login fails",
            {},
            [("log_in",), ("expect_text", "login fails")],
            ["go to the login page", ANY],
            ["an error message appears", "password field is visible"],
        ),
        (
            "buy a Rope with Buy now",
            {},
            [("buy", "Rope"), ("buy", "Buy now")],
            ["open Rope", "tap Buy now", "place the order"],
            ["a success message appears"],
        ),
    ],
)
async def test_each_kind_of_goal_ends_in_its_own_proof(planner, goal, data, said, intents, checks):
    reply = await split(planner(errands(*said)), goal, **data)

    assert [step.intent for step in reply.steps] == intents, reply.problem
    assert [describe_check(each.check) for each in reply.steps[-1].assertions] == checks


async def test_padding_that_the_model_added_is_dropped(planner):
    with_model = planner(
        errands(("expect_text", "rope"), ("put", "rope", "locker"), ("put", "someone"))
    )

    reply = await split(with_model, "check that someone can put the rope in the locker")

    assert [s.intent for s in reply.steps] == ["open rope", "add it to locker", "open locker"]


def test_an_errand_covers_its_own_word_inside_a_longer_one():
    registering = [Errand("register")]

    assert discrepancy(MaskedText("注册一个新会员"), registering) is None
    assert "leaves out" in discrepancy(MaskedText("注册一个高级会员"), registering)
