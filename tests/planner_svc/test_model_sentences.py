"""A model's reading of a sentence is taken only if it says all that the sentence does."""

import pytest

from trodden.files.checks import write_check
from trodden_core.v1.planner_pb2 import CompileRequest


def check(kind, *values, **more):
    return {"type": kind, "value": list(values), **more}


async def compiled(planner, sentence, *checks, left_out=""):
    with_model = planner({"checks": list(checks), "left_out": left_out})
    return await with_model.compile_sentence(CompileRequest(sentence=sentence))


@pytest.mark.parametrize(
    ("sentence", "said", "expected"),
    [
        ('we are greeted with "Ahoy"', check("text", "Ahoy"), {"type": "text", "value": "Ahoy"}),
        (
            "Bob skippers the Tern",
            check("text", "Bob", target="skipper of the Tern", mode="exact"),
            {"target": "skipper of the Tern", "mode": "exact"},
        ),
        (
            "the fleet has shrunk to three boats",
            check("count", "3", target="boats of the fleet"),
            {"type": "count", "value": "3"},
        ),
        (
            "the fee comes to no more than $40",
            check("number", "$40", target="fee", mode="at_most"),
            {"mode": "at_most"},
        ),
        ("Tern outranks Gull", check("order", "Tern", "Gull"), {"value": ["Tern", "Gull"]}),
        (
            "Gull has left the fleet",
            check("text", "Gull", target="fleet", mode="absent"),
            {"mode": "absent", "seen": "true"},
        ),
        (
            "Harbourmaster confirms that the berth has been added",
            check("text", "berth has been added", mode="means"),
            {"mode": "means"},
        ),
        ("泊位费涨到了120", check("number", "120", target="泊位费"), {"type": "number"}),
        ('we land on a view headed "Loans"', check("title", "Loans"), {"in": "title"}),
    ],
)
async def test_a_faithful_reading_becomes_a_check(planner, sentence, said, expected):
    reply = await compiled(planner, sentence, said)

    assert not reply.review
    assert write_check(reply.checks[0]).items() >= expected.items()


async def test_alternatives_become_one_check(planner):
    either = check("text", "Docked"), check("text", "Moored", alternative=True)

    reply = await compiled(planner, 'it reads "Docked" or else "Moored"', *either)

    assert [len(each.any.checks) for each in reply.checks] == [2]


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ('we see "Tern" and "Gull"', [check("text", "Tern")]),
        ('we see "Tern is docked"', [check("text", "Tern")]),
        ('"Tern" turns up in the sidebar', [check("text", "Tern")]),
        ('"Tern" turns up under the arrivals', [check("text", "Tern")]),
        ('"Tern" turns up in red', [check("text", "Tern")]),
        ('"Tern" turns up first', [check("text", "Tern")]),
        ('"Tern" turns up 3 times', [check("text", "Tern")]),
        ('"Tern" turns up twice', [check("text", "Tern")]),
        ('"Tern" turns up nowhere', [check("text", "Tern")]),
        ('"Tern" turns up', [check("text", "Tern", negated=True)]),
        ('only "Tern" turns up', [check("text", "Tern")]),
        ('"Tern" is skippered by Bob', [check("text", "Tern")]),
        ('every boat says "Docked"', [check("text", "Docked", target="boat")]),
        ("the fleet has 3 boats", [check("count", "3", target="boats", mode="at_least")]),
        ("the fleet has 3 boats", [check("count", "2", target="3 boats of the fleet")]),
        ('we see "A" and "B"', [check("text", "A"), check("text", "B", alternative=True)]),
        ("the skipper is Bob", [check("text", "Bob", target="skipper Bob")]),
        ("the booking goes through", [check("text", "Success")]),
        ("Bob ends up as its owner", [check("text", "Bob")]),
        ('"Bob" ends up as the skipper', [check("text", "Bob")]),
        ("the error explains what is wrong", [check("message", "error")]),
        ("the fee has dropped under 100", [check("number", "100", target="fee", mode="more_than")]),
        ("fees run from high to low", [check("sorted", "either", by="fees")]),
        ("Book ends up disabled", [check("state", "enabled", target="Book")]),
        ("侧栏里冒出“海燕”", [check("text", "海燕")]),
        ("哪儿都不见“海燕”", [check("text", "海燕")]),
        ('"Tern" sails proudly past seven angry seals', [check("text", "Tern")]),
    ],
)
async def test_a_looser_or_other_reading_is_left_to_a_review(planner, sentence, said):
    reply = await compiled(planner, sentence, *said)

    assert reply.review
    assert not reply.checks


async def test_what_the_model_leaves_out_is_left_to_a_review(planner):
    sentence = '"Oops" is said kindly'

    reply = await compiled(planner, sentence, check("text", "Oops"), left_out="kindly")

    assert ("kindly" in reply.review, list(reply.checks)) == (True, [])
