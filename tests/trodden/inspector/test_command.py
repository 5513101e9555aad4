import json

import pytest
from typer.testing import CliRunner

from tests.support.endpoint import Endpoint, pick
from trodden import InputError
from trodden.cli import application


def inspect(*arguments):
    app = application("inspect")
    return CliRunner().invoke(app, ["inspect", *map(str, arguments)], catch_exceptions=False)


def test_the_table_lists_the_elements_and_an_apps_text_stays_text(dump):
    output = inspect(dump("保存", "[red]\x9b31mSow")).output
    assert "button  保存" in output
    assert "[red]\\x9b31mSow" in output
    assert "20,200,380,250" in output


def test_json_gives_the_screen_and_the_trial(dump):
    printed = json.loads(inspect(dump("Save"), "--json", "--intent", "点击保存").output)
    assert printed["screen"]["elements"][2]["label"] == "Save"
    assert printed["intent"]["actions"][0]["bounds"] == [20, 200, 380, 250]


@pytest.mark.parametrize(
    ("flag", "words", "code", "said"),
    [
        ("--intent", "Tap Save", 0, "a run would begin with: tap button[name=Save]"),
        ("--intent", 'Type "a@b.example" into Email', 0, 'type "a@b.example" into field'),
        ("--intent", "Tap Log in", 1, "a run would not act: nothing on the screen surely fits"),
        ("--assert", "the Save button is enabled", 0, 'button "Save" is enabled'),
        ("--assert", "{type: text, value: Seed tank}", 1, 'the page says "Seed bank"'),
        ("--assert", "{type: text, value: Seed tank, soft: true}", 1, "does not hold"),
    ],
)
def test_a_trial_says_why(dump, flag, words, code, said):
    result = inspect(dump("Save", "Log out"), flag, words)
    assert said in result.output
    assert result.exit_code == code


def test_a_model_is_asked_where_the_rules_abstain(dump):
    endpoint = Endpoint()
    try:
        arguments = dump("Germinate"), "--intent", "Make it sprout", "--model-url", endpoint.url
        endpoint.script(pick("Germinate"))
        assert "tap button[name=Germinate]" in inspect(*arguments).output
    finally:
        endpoint.close()


def test_bad_input_is_named(dump):
    path = dump("Save")
    with pytest.raises(InputError, match='undefined variable "who"'):
        inspect(path, "--intent", "Tap ${who}")
    with pytest.raises(InputError, match="cannot be empty"):
        inspect(path, "--assert", "")
    with pytest.raises(InputError, match="not both"):
        inspect(path, "--app", "com.example.seeds")
    with pytest.raises(InputError, match=r"screen\.xml: the screenshot is no whole"):
        inspect(path, "--screenshot", path)
