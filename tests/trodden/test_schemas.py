"""The schemas know the same keys and words as the parsers."""

from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

import trodden
from tests.support.cases import read_case
from trodden.files import project
from trodden.files.schemas import KINDS, schema_of


def keys(schema):
    return set(schema["properties"])


def test_every_key_of_a_parser_is_in_its_schema_and_no_other():
    settings = schema_of("project")
    environment = settings["properties"]["environments"]["additionalProperties"]["anyOf"][1]
    assert keys(settings) == set(project.KEYS)
    assert keys(environment) == set(project.ENVIRONMENT_KEYS)


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_a_schema(kind):
    Draft7Validator.check_schema(schema_of(kind))


def test_the_demo_cases_fit():
    paths = list(Path(trodden.__file__).parent.glob("demo/cases/*/*.yaml"))
    assert paths
    for path in paths:
        Draft7Validator(schema_of("case")).validate(yaml.safe_load(path.read_bytes()))


@pytest.mark.parametrize(
    "text",
    [
        "goal: Go\nsteps: [{intent: Go}]",
        "steps: [{intnet: Go}]",
        "steps: [{intent: Go, repeat: 0}]",
        "steps: [{intent: Go, until: done}]",
        "steps: [{assert: {type: txet, value: a}}]",
    ],
)
def test_what_the_parser_refuses_does_not_fit(text, tmp_path):
    (path := tmp_path / "a.yaml").write_text(f"case: A\n{text}")
    assert not Draft7Validator(schema_of("case")).is_valid(yaml.safe_load(path.read_text()))
    with pytest.raises(trodden.InputError):
        read_case(path)
