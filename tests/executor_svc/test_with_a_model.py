"""Whole runs through Chromium, with a scripted model."""

import json
import re
import signal
import sqlite3
import sys
from contextlib import suppress

import pytest

import trodden
from tests.support.endpoint import NOTHING, Endpoint, Raw, do, look, pick, plan, point, split
from tests.support.lab import CLOSE, Lab, dialog
from trodden.cli import main

pytestmark = pytest.mark.slow

HARBOUR = """<h1>Harbour</h1><a href=/tides>Tides</a><a href=/moorings>Moorings</a>
<button onclick="did('erase')">Erase logbook</button>"""
HIGH_WATER = """
steps:
  - intent: See when the water is high
    assert: page contains "High at noon"
"""


@pytest.fixture(scope="module")
def endpoint():
    endpoint = Endpoint()
    yield endpoint
    endpoint.close()


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("home") / "store.db"


@pytest.fixture(scope="module")
def guided(endpoint, store):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TRODDEN_HOME", str(store.parent))
        with trodden.Stack(model_url=endpoint.url) as stack:
            patch.undo()
            yield stack


@pytest.fixture
def lab(tmp_path, guided, store):
    if store.exists():
        # The store is made in the background, and may have no table yet.
        with suppress(sqlite3.OperationalError), sqlite3.connect(store) as database:
            database.execute("delete from plans")
    lab = Lab(tmp_path, guided)
    lab.pages |= {
        "/": HARBOUR,
        "/tides": "<h1>Tides</h1><p>High at noon</p>",
        "/moorings": "<h1>Moorings</h1><a href=/fees>Fees</a>",
    }
    yield lab
    lab.close()


def run(lab, steps=None, **options):
    return lab.run(None, steps, **{"timeout": 0.6, "pictures": "few", **options})


def rungs(case):
    return [action["rung"] for step in case["steps"] for action in step["actions"]]


def test_a_decision_is_cached_once_it_has_passed_and_dropped_when_it_fails(lab, endpoint):
    endpoint.script(pick("Tides"))
    first = run(lab, HIGH_WATER)
    assert (first["status"], rungs(first), first["model_calls"]) == ("passed", ["model"], 1)
    assert (first["prompt_tokens"], first["completion_tokens"]) == (2000, 10)
    assert first["model_ms"] > 0
    assert rungs(run(lab, mode="replay")) == ["script"]
    assert rungs(run(lab, mode="agent")) == ["cache"]
    assert len(endpoint.requests) == 1

    lab.pages["/tides"] = "<h1>Tides</h1>"
    endpoint.script(NOTHING)
    assert run(lab, mode="agent")["status"] == "failed"
    assert rungs(run(lab, mode="agent")) == []


def test_a_wrong_turn_is_taken_back_and_kept_out_of_the_script(lab, endpoint):
    endpoint.script(look("Moorings"), NOTHING, pick("Tides"))

    case = run(lab, HIGH_WATER)

    assert case["status"] == "passed"
    assert [a["description"] for a in case["steps"][0]["actions"]] == [
        "tap link[name=Moorings]",
        "back",
        "tap link[name=Tides]",
    ]
    assert "Led nowhere: [3]" in endpoint.prompts[-1]
    assert "Moorings" not in str(
        lab.result.cases[0].result.script[0].actions[0].action.target.selector
    )
    assert len(lab.result.cases[0].result.script[0].actions) == 1


def test_a_cycle_through_several_screens_is_refused_and_the_model_is_told(lab, endpoint):
    lab.pages["/moorings"] = "<h1>Moorings</h1><a href=/>Quay</a>"
    endpoint.script(look("Moorings"), look("Quay"), look("Moorings"), pick("Tides"))

    case = run(lab, HIGH_WATER)

    assert case["status"] == "passed", case["error"]
    assert "round in a loop" in endpoint.prompts[-1]
    assert len(lab.result.cases[0].result.script[0].actions) == 1


def test_no_other_way_is_tried_after_a_check_has_failed(lab, endpoint):
    endpoint.script(pick("Moorings"), pick("Tides"))

    assert (run(lab, HIGH_WATER)["status"], len(endpoint.requests)) == ("failed", 1)


@pytest.mark.parametrize(
    ("control", "why"),
    [("<button>Ebb</button>", "did nothing"), ("<a href=/broken>Ebb</a>", "met an error")],
)
def test_a_dead_control_or_an_error_is_not_worked_round(lab, endpoint, control, why):
    lab.pages["/"], lab.pages["/broken"], lab.statuses["/broken"] = HARBOUR + control, HARBOUR, 500
    endpoint.script(plan(do("tap", "Ebb"), then="continue"), pick("Tides"))

    case = run(lab, HIGH_WATER.replace("See when the water is high", "Find out about high water"))

    assert (case["status"], why in case["error"]) == ("failed", True), case["error"]


def accept(lab, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["trodden", "accept", str(lab.case_file)])
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(SystemExit) as ended:
        main()
    assert not ended.value.code


@pytest.mark.parametrize(
    ("case", "answers", "why"),
    [
        ("steps: [{intent: See when the water is high}]", [pick("Tides")], "a model chose to tap"),
        (
            "steps: [{intent: Open Tides, assert: the forecast makes sense}]",
            [{"left_out": "makes sense"}, point("High at noon")],
            'proposes that the page contains "High at noon"',
        ),
        (
            "goal: I'd like to know about the water",
            [split("Open Tides"), point("High at noon")],
            "the goal checks nothing",
        ),
    ],
)
def test_what_nothing_proves_is_red_until_it_is_accepted(
    lab, endpoint, monkeypatch, case, answers, why
):
    endpoint.script(*answers)
    first = run(lab, case, update=True)
    assert (first["status"], why in first["error"]) == ("failed", True), first["error"]
    assert not lab.script_file.exists()

    accept(lab, monkeypatch)

    endpoint.script(Raw(500))
    assert (run(lab, mode="replay")["status"], run(lab)["status"]) == ("passed", "passed")
    lab.pages["/tides"] = "<h1>Tides</h1><p>Low at noon</p>"
    assert run(lab)["status"] == ("passed" if len(answers) == 1 else "failed")


BOOKING = """<h1>New berth</h1><form onsubmit="event.preventDefault(); book()">
<label>Vessel <input id=v></label><label>Reference <input id=r required></label>
<label>Size <select id=s><option>1. Small<option>2. Large</select></label><button>Submit</button>
</form><script>function book() { did(v.value + s.selectedIndex + r.value.length);
document.body.innerHTML = '<h1>Done</h1><dl><dt>Charge</dt><dd>1,273 crowns</dd></dl>' }</script>"""


def test_a_task_spans_screens_and_the_model_never_sees_what_is_expected(lab, endpoint):
    lab.pages["/moorings"] = BOOKING
    fills = plan(
        do("input_text", "Vessel", "Petrel"),
        do("input_text", "Reference", "${random_string}"),
        do("select", "Size", "2. Large"),
        do("tap", "Submit"),
    )
    reads = {"checks": [{"type": "number", "target": "what is owed", "value": ["1273"]}]}
    endpoint.script(
        split(("Reserve a roomy spot for Petrel", "1273 falls due as what is owed")),
        reads,
        plan(do("tap", "Moorings"), then="continue"),
        fills,
        point("1,273 crowns"),
    )

    case = run(lab, "goal: Petrel wants a roomy spot, which sets her back 1273", timeout=3)

    assert (case["status"], lab.did) == ("passed", ["Petrel18"]), case["error"]
    assert case["model_calls"] == 5
    acting_and_finding = json.dumps(endpoint.requests[2:])
    assert "1273" not in acting_and_finding
    assert "falls due" not in acting_and_finding
    assert "Screen" not in "".join(endpoint.prompts[:2])
    assert (run(lab, mode="replay", timeout=3)["status"], lab.did) == ("passed", ["Petrel18"])
    assert len(endpoint.requests) == 5
    lab.pages["/moorings"] = BOOKING.replace("1,273", "1,237")
    assert run(lab, timeout=1.5)["status"] == "failed"


def test_a_refusal_is_told_and_nothing_of_it_reaches_the_app(lab, endpoint):
    endpoint.script(pick("Erase logbook"), pick("Tides"))

    case = run(lab, HIGH_WATER)

    assert (case["status"], lab.did) == ("passed", [])
    assert "Refused" in endpoint.prompts[1]
    assert "Erase logbook" in endpoint.prompts[1].partition("Refused")[2]


def test_a_step_that_a_redesign_added_is_healed(lab, endpoint):
    steps = HIGH_WATER.replace("See when the water is high", "Open Tides")
    lab.record(HARBOUR, steps)
    lab.pages |= {"/": "<h1>Harbour</h1><a href=/sea>Sea state</a>", "/sea": HARBOUR}
    endpoint.script(look("Sea state"), pick("Tides"))

    case = run(lab)

    assert (case["status"], rungs(case)) == ("healed", ["model", "model"])
    old, _, new = endpoint.prompts[0].partition("The NEW screen")
    assert ('"Moorings"' in old, '"Moorings"' in new) == (True, False)


@pytest.mark.parametrize(
    ("new", "answers"),
    [
        ("<button>Stow for later</button>", [pick("Stow for later")]),
        ("<a href=/shop>Details</a>", [look("Details")]),
        ("<p class=alert-danger>Out of order</p><button>Retry</button>", [look("Retry")]),
    ],
)
def test_a_heal_takes_no_neighbour_and_no_other_route(lab, endpoint, new, answers):
    shop = """<h1>Rope</h1><button onclick="did('save'); say('Saved')">Save rope</button>"""
    steps = 'steps: [{intent: Tap Save rope, assert: page contains "Saved"}]'
    lab.record(shop + "<button>Stow for later</button>", steps)
    acts = """onclick="did('other'); say('Saved')">"""
    lab.pages |= {"/": "<h1>Rope</h1>" + new.replace("button>", f"button {acts}", 1), "/shop": shop}
    endpoint.script(*answers)

    assert (run(lab)["status"], lab.did) == ("failed", [])


def test_a_missing_record_is_not_put_to_the_model(lab, endpoint):
    row = """<tr><td>{}<td><button onclick="say('Cast off')">Release</button>"""
    fleet = "<a href=/>Archive</a><table>" + row.format("Gull") + row.format("Skua")
    lab.record(
        fleet + row.format("Tern"),
        'steps: [{intent: Release Tern, assert: page contains "Cast off"}]',
    )
    endpoint.script(look("Archive"))

    assert (lab.run(fleet, timeout=1)["status"], endpoint.requests) == ("failed", [])


@pytest.mark.parametrize(
    ("answer", "cause"), [(Raw(429), "rate-limited"), ("Aye aye", "cannot be used")]
)
def test_a_bad_model_blocks_only_the_step_that_needs_it(lab, endpoint, answer, cause):
    endpoint.script(answer)
    known = 'steps:\n  - {intent: Open Moorings, assert: page contains "Fees"}\n'
    assert run(lab, known)["status"] == "passed"
    script = lab.script_file.read_bytes()

    case = run(lab, known + "  - {intent: Go back}\n  - {intent: See when the water is high}\n")

    assert [step["status"] for step in case["steps"]] == ["passed", "passed", "blocked"]
    assert cause in case["error"]
    assert (lab.script_file.read_bytes(), lab.did) == (script, [])


def test_a_sentence_is_compiled_once_and_shown_for_review(lab, endpoint):
    steps = """steps: [{intent: Open Tides, assert: 'we learn about "High at noon" somehow'}]"""
    endpoint.script(Raw(500))
    assert run(lab, steps)["status"] == "blocked"

    endpoint.script({"checks": [{"type": "text", "value": ["High at noon"]}]})
    assert "review it in the script" in run(lab)["warnings"][0]
    assert "value: High at noon" in lab.script_file.read_text()
    assert (run(lab)["status"], len(endpoint.requests)) == ("passed", 1)


def test_independent_sub_goals_go_on_and_each_is_reported(lab, endpoint):
    confirm = dialog(f"""Sure?<button onclick="did('gull'); gull.remove(); {CLOSE}">OK</button>""")
    lab.pages["/"] = f"""<h1>Contacts</h1><template id=ask>{confirm}</template>
    <ul><li id=gull><b>Gull</b><button onclick="document.body.append(ask.content)">Delete</button>
    <li><b>Tern</b><button>Delete</button></ul>"""
    steps = split(
        *((f"Delete {name}, and confirm", f'"{name}" is gone') for name in ("Puffin", "Gull"))
    )
    steps["steps"][1]["independent"] = True
    endpoint.script(steps, NOTHING)

    case = run(lab, 'goal: my wish is to remove "Puffin" and also "Gull"')

    assert [step["status"] for step in case["steps"]] == ["failed", "passed"], case["error"]
    assert (case["status"], lab.did) == ("failed", ["gull"])
    assert not lab.script_file.exists()


@pytest.mark.parametrize(("text", "status"), [("High at noon", "passed"), ("Almanac", "failed")])
def test_a_check_proves_the_step_in_which_it_came_true(lab, endpoint, text, status):
    lab.pages["/"] += "<p>Almanac</p>"
    lab.pages["/tides"] += "<p>Almanac</p><a href=/week>Week</a>"
    lab.pages["/week"] = "<h1>This week</h1><p>High at noon</p><p>Almanac</p>"
    endpoint.script(pick("Tides"))
    steps = f"""
    steps:
      - intent: See when the water is high
      - {{intent: Tap Week, assert: page contains "{text}"}}
    """

    case = run(lab, steps)

    assert case["status"] == status
    assert status == "passed" or "no strict assertion after it shows" in case["error"]


@pytest.mark.parametrize(("label", "status"), [("Week", "passed"), ("Publish", "failed")])
def test_a_goals_write_is_not_proved_by_what_an_earlier_step_showed(lab, endpoint, label, status):
    lab.pages["/tides"] += "<a href=/week>Week</a><button onclick=\"say('Hm')\">Publish</button>"
    lab.pages["/week"] = "<h1>This week</h1><p>High at noon</p>"
    endpoint.script(split(("Open Tides", ""), (f"Tap {label}", 'the page shows "High at noon"')))

    case = run(lab, f'goal: Get the tides, then {label}, so that "High at noon" shows')

    assert case["status"] == status, case["error"]
    assert status == "passed" or "no strict assertion after it shows" in case["error"]


def test_a_goal_whose_check_held_all_along_does_not_pass(lab, endpoint):
    lab.pages["/"] = "<h1>Deck</h1><label><input type=checkbox checked>Anchor light</label>"
    endpoint.script(split(("Turn on Anchor light", "the Anchor light checkbox is checked")))

    case = run(lab, "goal: I want the Anchor light burning")

    assert case["status"] == "failed"
    assert "no strict assertion after it shows" in case["error"]


@pytest.mark.parametrize(
    ("said", "check", "status"),
    [
        ("Mooring cancelled", "{type: message, value: success, target: cancel}", "passed"),
        ("Mooring saved", "{type: message, value: success, target: cancel}", "failed"),
        ("Invalid phone number", "{type: message, value: error, target: email}", "failed"),
        ("Total: $1,059.00", "{type: text, mode: means, value: total 1059}", "passed"),
        ("共有 7 艘小船", "{type: text, mode: means, value: 共有 7 艘}", "passed"),
        ("Total: $59.99", "{type: text, mode: means, value: total 59}", "failed"),
    ],
)
def test_a_loose_check_still_holds_to_its_subject_and_its_figure(lab, said, check, status):
    lab.pages["/"] = f"""<h1>Deck</h1><button onclick="say('{said}')">Go</button>"""

    assert run(lab, f"steps:\n- intent: Tap Go\n  assert: {check}")["status"] == status


def test_another_rows_menu_does_not_keep_a_heal_from_the_model(lab, endpoint):
    menu = """<ul><li><button aria-expanded=true>Sea</button><a href=/tides>{}</a></li>
    <li><button aria-expanded=false>Land</button></li></ul>"""
    lab.record(menu.format("Tides"), HIGH_WATER.replace("See when the water is high", "Open Tides"))
    lab.pages["/"] = menu.format("Ebb and flow").replace("/tides", "/ebb")
    lab.pages["/ebb"] = lab.pages["/tides"]
    endpoint.script(pick("Ebb and flow"))

    case = run(lab, timeout=3)

    assert (case["status"], rungs(case)) == ("healed", ["model"]), case["error"]


def test_an_answer_that_an_assertion_bore_out_is_kept_though_the_case_fails(lab, endpoint):
    endpoint.script(pick("Tides"))
    steps = HIGH_WATER + '  - assert: page contains "Low at six"\n'

    assert [run(lab, steps)["model_calls"] for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(
    ("sentence", "pointed", "why"),
    [
        ("the Export button is visible", "Import", "review it"),
        ("{type: text, target: 'standing of \"INV-10\"', value: Paid}", "Paid", "expected that"),
    ],
)
def test_a_models_pointing_is_no_verdict(lab, endpoint, sentence, pointed, why):
    lab.pages["/tides"] = """<button>Import</button><table><tr><th>Bill<th>State
        <tr><td>INV-101<td>Paid<tr><td>INV-2<td>Due</table>"""
    endpoint.script(point(pointed))

    case = run(lab, f"steps:\n- intent: Open Tides\n  assert: {sentence}", timeout=2)

    assert (case["status"], why in case["error"]) == ("failed", True), case["error"]
    assert endpoint.requests


def test_a_model_learns_what_a_subject_refers_to_and_not_what_is_expected(lab, endpoint):
    lab.pages["/"] = "<a href=/tides>Paid bill INV-2</a>"
    lab.pages["/tides"] = "<h1>Bill</h1><p><b>Paid</b></p>"
    endpoint.script(point("Paid"))
    check = "{type: text, target: its standing, value: Paid}"

    case = run(lab, f"steps:\n- intent: Tap Paid bill INV-2\n  assert: {check}", timeout=2)

    assert case["status"] == "passed", case["error"]
    assert 'last steps: "Tap … bill INV-2"' in str(endpoint.prompts[0])


def test_a_model_points_at_an_area_that_the_rules_have_misread(lab, endpoint):
    lab.pages["/"] = """<h1>Harbour</h1><a href=/tides>Tally</a>
        <div class=sums><p>7 boats</p><p>2 afloat</p></div><p>3 aground</p>"""
    steps = "steps:\n- assert: {type: text, target: Tally, value: COUNT}"
    for count, status in [("3 aground", "failed"), ("2 afloat", "passed")]:
        endpoint.script(point("7 boats", "2 afloat"))
        case = run(lab, steps.replace("COUNT", count), timeout=2)
        assert (case["status"], case["model_calls"]) == (status, 1), case["error"]
    assert run(lab, mode="replay", timeout=2)["status"] == "passed"


def test_what_a_model_finds_by_its_rank_is_replayed_by_its_place(lab, endpoint):
    def boats(*names):
        return (
            "<h1>Race</h1><ul>" + "".join(f"<li><p>{n}</p><p>A boat</p>" for n in names) + "</ul>"
        )

    endpoint.script(point("Tern"))
    steps = "steps:\n- assert: {type: text, target: the first to have finished, value: Tern}"
    case = lab.run(boats("Tern", "Gull"), steps, timeout=2)
    assert (case["status"], case["model_calls"]) == ("passed", 1), case["error"]
    assert lab.run(boats("Gull", "Tern"), mode="replay", timeout=1)["status"] == "failed"


def test_a_guess_of_the_rules_goes_to_the_model_and_stands_if_that_is_down(lab, endpoint):
    lab.pages["/tides"] = "<p>Warnings</p><div><p>Gale</p></div><p>Tide: high at noon</p>"
    endpoint.script(point("Gale"))
    subject = "{type: text, target: Warnings, value: Gale}"
    case = run(lab, f"steps:\n- intent: Open Tides\n  assert: {subject}", timeout=2)
    assert (case["status"], case["model_calls"]) == ("passed", 1), case["error"]

    endpoint.script(Raw(500))
    case = run(lab, "steps:\n- intent: Open Tides\n  assert: the page shows high at noon")
    assert (case["status"], case["warnings"]) == ("passed", []), case["error"]
    assert endpoint.requests


def test_a_model_can_add_to_a_text_and_keep_what_is_there(lab, endpoint):
    lab.pages["/"] = """<label>Log <textarea id=t>Calm</textarea></label>
        <button onclick="say(JSON.stringify(t.value))">Keep</button>"""
    mend = do("replace_text", "Log", "Breeze") | {"old": "Calm"}
    endpoint.script(plan(do("append_text", "Log", "\nGale"), mend, do("tap", "Keep")))
    steps = r"""
        steps:
          - intent: Note "Gale" under today's entry, which was a "Breeze", and keep it
            assert: {type: text, value: 'Breeze\nGale', mode: substring}
        """
    case = run(lab, steps, timeout=2)
    assert case["status"] == "passed", case["error"]


@pytest.mark.parametrize(
    ("checks", "asked"),
    [('page does not contain "Tern"', 1), ('page contains "Really"', 0)],
)
def test_a_commands_question_goes_to_the_model_unless_it_is_expected(lab, endpoint, checks, asked):
    lab.pages["/"] = """<h1>Fleet</h1><p>Tern <button
        onclick="confirm('Really?') && this.parentNode.remove()">Delete</button>"""
    endpoint.script(plan(do("tap", "OK")))
    case = run(lab, f"steps:\n- intent: Delete Tern\n  assert: {checks}", timeout=2)
    assert (case["status"], case["model_calls"]) == ("passed", asked), case["error"]


def test_one_of_several_lists_is_pointed_at_and_replayed(lab, endpoint):
    lab.pages["/tides"] = """<ul><li>Tern<li>Gull<li>Skua</ul><ol><li>Auk<li>Eider<li>Puffin</ol>"""
    endpoint.script(lambda prompt: {"parts": re.findall(r"\[(r\d+)\] list", prompt)[1:]})
    case = run(lab, 'steps:\n- intent: Open Tides\n  assert: the list contains "Auk"', timeout=2)
    assert (case["status"], case["model_calls"]) == ("passed", 1), case["error"]
    assert run(lab, mode="replay")["status"] == "passed"
