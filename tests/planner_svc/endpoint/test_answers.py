"""The schema that is sent, and the answer that is read."""

import json
from typing import Literal

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field, create_model

from planner_svc.endpoint.replies import InvalidAnswer, Reply
from planner_svc.endpoint.schema import strict_schema


class Note(BaseModel):
    title: str = ""
    tide: Literal["high", "low", None] = None
    notes: list["Note"] = Field([], max_length=2)


def read(content, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": "stop"}
    return Reply.of({"choices": [choice]}).read(Note)


@pytest.mark.parametrize(
    "content",
    [
        'Sure, for ${data.boat}:\n```json\n{"title": "ebb"}\n```\nAnything else?',
        '<think>Perhaps {"title": "flood"}, or {"ti</think>\n{"title": "ebb"}',
        'Perhaps {"title": "flood"}.</think>{"title": "ebb"}',
        '{"title": "ebb"} Again: {"title":"ebb"}',
        [{"type": "thinking", "thinking": "{}"}, {"type": "text", "text": '{"title": "ebb"}'}],
    ],
)
def test_the_answer_is_found(content):
    assert read(content) == Note(title="ebb")


def test_an_answer_that_was_filed_as_thinking_is_found():
    assert read("", reasoning_content='{"title": "ebb"}') == Note(title="ebb")


@pytest.mark.parametrize(
    "content",
    [
        None,
        '<think>Perhaps {"title": "flood"}',
        '{"title": "ebb"} or {"title": "flood"}',
        '{"notes": [{"title": "inner"}, {"tit',
        '{notes: [{"title": "inner"}]}',
        '{"answer": {"title": "ebb"}}',
        '{"notes": [{"colour": "red"}]}',
        '{"notes": [{}, {}, {}]}',
        '{"title": "\\ud83d"}',
        '{"notes":[' * 50_000,
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubtful_answer_is_invalid(content):
    with pytest.raises(InvalidAnswer):
        read(content)


PIECES = st.sampled_from(["</think>", "<think>", "```", "{", "}", "{}", '"', "\\", "\n", "潮", " "])


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(PIECES).map("".join),
    st.sampled_from(["%s", "```json\n%s\n```", "Here: %s", "<think>hm</think>%s"]),
)
def test_text_in_an_answer_stays_text(title, around):
    assert read(around % json.dumps({"title": title})).title == title


def test_a_recursive_schema_is_closed_and_keeps_a_field_named_like_a_keyword():
    leaf = {"title": "b", "tide": None, "notes": []}
    fits = jsonschema.Draft202012Validator(strict_schema(Note)).is_valid

    assert fits({"title": "a", "tide": "low", "notes": [leaf | {"notes": [leaf]}]})
    for wrong in ({"title": "b"}, leaf | {"tide": "slack"}, leaf | {"more": 1}):
        assert not fits(leaf | {"notes": [wrong]})
    assert "maxItems" not in str(strict_schema(Note, bounds=False))


def test_too_many_choices_become_a_described_string():
    many = Literal[tuple(f"berth {number}" for number in range(200))]
    fields = strict_schema(create_model("Pair", first=many, second=many))["properties"]

    assert len(fields["first"]["enum"]) == 200
    assert "enum" not in fields["second"] and '"berth 199"' in fields["second"]["description"]


def test_a_field_that_strict_mode_cannot_hold_is_a_programming_error():
    with pytest.raises(TypeError, match="dict"):
        strict_schema(create_model("Free", values=dict[str, int]))
