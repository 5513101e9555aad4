"""Exact steps as a case file holds them, and what `trodden check` says of them."""

import re
import textwrap

import pytest
import yaml
from jsonschema import Draft7Validator

from trodden import InputError
from trodden.checking import check_project
from trodden.files.actions import VERBS, exact_step
from trodden.files.cases import CaseSource, Shared
from trodden.files.schemas import schema_of
from trodden.suites.options import resolve_options
from trodden_core.cases.digests import step_digest

EVERY_ACTION = """\
- tap: button[name=Save][row=${plant}]
- long_press: row[name=Fern]
- double_tap: cell[row=Fern][column=Price]
- right_click: element[css=.tree li][at=50%,4]
- hover: link[name~=^Shop$]
- check: checkbox[testid=terms]
- uncheck: 'checkbox[left_of=text[name=News: #1]]'
- input_text: field[name="Size [cm]"]
  text: 007
  clear_first: false
- clear_text: field[id=note]
- replace_text: field[id=note]
  text: moss
  old: fern
- select: select[name=Bed]
  option: North
- set_slider: slider[name=Water]
  value: 3
- scroll_to: text[name=End]
  direction: up
- drag: row[item=1]
  to: row[item=-1]
- upload: field[name=Photo]
  file: fern.png
- press_key: ctrl+a
  target: field[focused]
- swipe: left
- scroll: down
- rotate: landscape
- open_link: /plants
- wait: 2 s
- back:
- refresh:
- screenshot:
- hide_keyboard:
- tap_outside:
- launch_app:
  restart: false
  grant_all: true
  arguments:
    - plant=${plant}
    - beds:int=3
- stop_app:
  clear_data: true
- background_app:
- set_permissions: deny
  only:
    - camera
- set_location: 59.91, 10.75
- set_time_zone: Europe/Oslo
- set_appearance: dark
- set_clipboard: ${plant}
- set_clock: 2030-01-31T09:00
"""


def write(folder, steps, heading=""):
    text = f"case: A\ndata: {{plant: Fern}}\n{heading or 'tags: [a]'}\nsteps:\n"
    (folder / "a.yaml").write_text(text + textwrap.dedent(steps).lstrip("\n"), encoding="utf-8")
    return folder / "a.yaml"


def read(folder, steps):
    return CaseSource(write(folder, steps)).read(None, Shared()).case.steps


def problems(folder, steps, heading=""):
    write(folder, steps, heading)
    try:
        check_project(resolve_options(cases=(folder,))).problems.raise_any()
    except InputError as error:
        return str(error).replace(f"{folder}/", "")
    return ""


def test_every_action_is_a_step_that_is_written_back_the_same(tmp_path):
    steps = read(tmp_path, EVERY_ACTION)
    assert "\n".join(exact_step(step.actions[0].action) for step in steps) + "\n" == EVERY_ACTION
    assert {next(iter(step)) for step in yaml.safe_load(EVERY_ACTION)} == set(VERBS)
    content = yaml.safe_load((tmp_path / "a.yaml").read_text())
    content["steps"] += ["back", {"intent": "Leave", "actions": ["back", {"wait": "1 s"}]}]
    Draft7Validator(schema_of("case")).validate(content)


def test_the_digest_of_an_exact_step_stays_the_same(tmp_path):
    assert step_digest(read(tmp_path, EVERY_ACTION)[7]) == "dc6037bc"


def test_wait_is_a_pause_unless_there_is_something_to_wait_for(tmp_path):
    steps = "- {intent: Rest, wait: 1 s}\n- {tap: 'link[id=a]', optional: true, wait: 3}\n- back"
    rest, tap, back = read(tmp_path, steps)
    assert (rest.actions[0].action.wait.duration_ms, rest.HasField("wait_ms")) == (1000, False)
    assert (len(tap.actions), tap.wait_ms, tap.optional) == (1, 3000, True)
    assert back.actions[0].action.HasField("back")


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ("- tap: Save", "5: a selector starts with a role"),
        ("- set_location: 91, 0", '5: "91, 0" is no place'),
        ("- set_clock: tomorrow", '5: "tomorrow" is no time'),
        ("- {launch_app: , arguments: 'n:int=x'}", "5: an argument is written"),
        ("- launch_app: com.example.other", '5: "launch_app" takes no value'),
        ("- background_app", '5: web has no "background_app"'),
        ("- todo: log in", "5: this step has yet to be written: log in"),
        ("- tap: node[name=Save]", "5: a node takes only"),
        ("- tap:", '5: "tap" needs a selector'),
        ("- tap: element[css=form #save]", "5: expected .* put it in quotes"),
        ("- tap: link[name=${plnt}]", '5: undefined variable "plnt"'),
        ("- tap: link[id=a]\n  check: link[id=b]", '6: a step has "tap" or "check", not both'),
        ("- tap: link[id=a]\n  text: b", '6: a step with "text" needs "input_text"'),
        ("- tap: link[id=a]\n  wait: 2 s", '6: .*to pause, write a step "- wait: 2 s"'),
        ("- input_text: field[id=a]", '5: "input_text" needs "text"'),
        ("- intent: A\n  input_text: field[id=a]\n  data: b", '7: an exact step has no "data"'),
        ("- select: select[id=a]\n  option: ''", "6: .*not empty"),
        ("- actions: []", '5: "actions" is empty'),
        ("- actions:\n  - tap: link[id=a]\n    assert: b", '7: unknown key "assert"'),
        ("- upload: field[id=a]\n  file: ../a.png", "5: there is no file ../a.png"),
        ("- back\n- assert: {type: state, target: 'buton[id=a]', value: hidden}", '6: .*"button"'),
        ("- assert: page contains link[id=a]", "5: "),
        ("- assert: link[id=a][at=1,1] contains 'a'", r"5: \[at="),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, steps, problem):
    assert re.match(f"a.yaml:{problem}", problems(tmp_path, steps))


def test_what_a_platform_lacks_is_reported_for_each_of_the_cases_platforms(tmp_path):
    steps = """
        - hover: link[name=Shop]
        - tap: link[inside=element[css=nav]]
        - assert: element[css=.cart] contains "Fern"
        - if: {platform: web}
          hover: element[css=.tip]
          else:
            - right_click: link[testid=tip]
    """
    assert problems(tmp_path, steps, "app: http://127.0.0.1:1/") == ""
    found = problems(tmp_path, steps, "app: {web: 'http://127.0.0.1:1/', android: org.example}")
    assert re.findall(r'a.yaml:(\d+): android has no "?(\w+)', found) == [
        ("5", "hover"),
        ("6", "CSS"),
        ("7", "CSS"),
        ("11", "right_click"),
    ]
