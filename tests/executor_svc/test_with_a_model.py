"""Whole runs through Chromium, with a scripted model."""

import json
import sqlite3

import pytest

import trodden
from tests.support.endpoint import NOTHING, Endpoint, Raw, errands, pick
from tests.support.lab import CLOSE, Lab, dialog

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
        with sqlite3.connect(store) as database:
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
    assert (first["prompt_tokens"], first["completion_tokens"]) == (100, 10)
    assert first["model_ms"] > 0
    assert rungs(run(lab, mode="replay")) == ["script"]
    assert rungs(run(lab, mode="agent")) == ["cache"]
    assert len(endpoint.requests) == 1

    lab.pages["/tides"] = "<h1>Tides</h1>"
    endpoint.script(NOTHING)
    assert run(lab, mode="agent")["status"] == "failed"
    assert rungs(run(lab, mode="agent")) == []


def test_a_wrong_turn_is_taken_back_and_kept_out_of_the_script(lab, endpoint):
    endpoint.script(pick("Moorings", "leads there"), NOTHING, pick("Tides"))

    case = run(lab, HIGH_WATER)

    assert case["status"] == "passed"
    assert [a["description"] for a in case["steps"][0]["actions"]] == [
        "tap link[name=Moorings]",
        "back",
        "tap link[name=Tides]",
    ]
    assert "Moorings" not in endpoint.choices()
    assert "Moorings" not in str(
        lab.result.cases[0].result.script[0].actions[0].action.target.selector
    )
    assert len(lab.result.cases[0].result.script[0].actions) == 1


def test_a_cycle_through_several_screens_ends_the_step(lab, endpoint):
    lab.pages["/"] = "<h1>Harbour</h1><a href=/moorings>Moorings</a><a href=/tides>Tides</a>"
    lab.pages["/moorings"] = "<h1>Moorings</h1><a href=/>Quay</a>"
    endpoint.script(*(pick(n, "leads there") for n in ("Moorings", "Quay", "Tides")), NOTHING)

    case = run(lab, HIGH_WATER)

    assert case["status"] == "failed"
    assert "round in a loop" in case["steps"][0]["warnings"][0]


@pytest.mark.parametrize(("asks", "did"), [("Ask", ["send"]), ("See", [])])
def test_nothing_is_taken_back_across_a_submit_and_a_look_submits_nothing(lab, endpoint, asks, did):
    lab.pages["/"] = """<h1>Berth</h1><button onclick="did('send'); say('Hm')">Send</button>
    <a href=/tides>Tides</a>"""
    endpoint.script(pick("Send"), pick("Tides"))

    case = run(lab, HIGH_WATER.replace("See", asks))

    assert (case["status"], lab.did, len(endpoint.requests)) == ("failed", did, 1)


def test_a_guess_counts_only_if_an_assertion_bears_it_out(lab, endpoint):
    lab.pages["/tides"] = "<p>High at noon</p>"
    endpoint.script(pick("Tides"), {"line": "High at noon"})
    case = run(lab, "steps: [{intent: See when the water is high}]")
    assert case["status"] == "failed"
    assert "a model chose to tap link[name=Tides]" in case["error"]

    endpoint.script(pick("Tides"), {"line": "High at noon"})
    later = """
    steps:
      - intent: See when the water is high
      - intent: Go back
        assert: page contains "Harbour"
    """
    assert run(lab, later)["status"] == "passed"
    suggested = lab.result.cases[0].result.script[0].suggestions
    assert "High at noon" in [check.text.value for check in suggested]


def test_a_step_that_a_redesign_added_is_healed(lab, endpoint):
    steps = HIGH_WATER.replace("See when the water is high", "Open Tides")
    lab.record(HARBOUR, steps)
    lab.pages |= {"/": "<h1>Harbour</h1><a href=/sea>Sea state</a>", "/sea": HARBOUR}
    endpoint.script(pick("Sea state", "leads there"))

    case = run(lab)

    assert (case["status"], rungs(case)) == ("healed", ["model", "rules"])


@pytest.mark.parametrize(
    ("answer", "cause"), [(Raw(429), "rate-limited"), (pick("Erase logbook"), "cannot be used")]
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
    steps = """steps: [{intent: Open Tides, assert: 'we learn of "High at noon"'}]"""
    endpoint.script(Raw(500))
    assert run(lab, steps)["status"] == "blocked"

    endpoint.script({"checks": [{"kind": "shows", "text": "High at noon"}]})
    assert "review it in the script" in run(lab)["warnings"][0]
    assert "value: High at noon" in lab.script_file.read_text()
    assert (run(lab)["status"], len(endpoint.requests)) == ("passed", 1)


LOGIN = """<h1>Log in</h1><input placeholder=Username><input type=password placeholder=Password>
<button onclick="{}">Log in</button>"""


@pytest.mark.parametrize(
    ("reaction", "status"),
    [("say('Those details are incorrect')", "passed"), ("say('One moment')", "failed")],
)
def test_a_refused_login_must_show_an_error(lab, endpoint, store, monkeypatch, reaction, status):
    monkeypatch.setenv("PASS", "s3cret-tide")
    lab.pages |= {"/": "<h1>Harbour</h1><a href=/in>Log in</a>", "/in": LOGIN.format(reaction)}
    endpoint.script(errands(("fail_log_in",)))
    goal = "data: {user: ann, password: '${secret:PASS}'}\ngoal: a bad password gets rejected"

    case = run(lab, goal)
    assert case["status"] == status, case["error"]

    assert "s3cret" not in json.dumps(endpoint.requests) + store.read_text(errors="replace")
    if status == "passed":
        assert "${random_string:12}" in lab.script_file.read_text()
        assert (run(lab, mode="replay")["status"], len(endpoint.requests)) == ("passed", 1)


def chandlery(lab, in_locker):
    goods = {"Hemp rope": 40, "Nylon rope": 15, "Cleat": 3}
    for price, name in zip(goods.values(), goods, strict=True):
        stow = f"""<button onclick="did('{price}'); say('Stowed')">Add to locker</button>"""
        lab.pages[f"/{price}"] = f"<h1>{name}</h1>{stow}<a href=/locker>Locker</a>"
    items = (f"<li><a href=/{p}><b>{n}</b><div>${p}.00</div></a></li>" for n, p in goods.items())
    lab.pages["/"] = f"<h1>Chandlery</h1><ul>{''.join(items)}</ul>"
    lab.pages["/locker"] = f"<h1>Your locker</h1><p>{in_locker}</p>"


@pytest.mark.parametrize(
    ("in_locker", "status"), [("Nylon rope", "passed"), ("Hemp rope", "failed")]
)
def test_the_cheapest_is_fixed_before_the_outcome_is_seen(lab, endpoint, in_locker, status):
    chandlery(lab, in_locker)
    endpoint.script(errands(("put", "the cheapest rope", "locker")))

    case = run(lab, "goal: put the cheapest rope in my locker")

    assert (case["status"], lab.did, case["model_calls"]) == (status, ["15"], 1)


def test_independent_sub_goals_go_on_and_each_is_reported(lab, endpoint):
    confirm = dialog(f"""Sure?<button onclick="did('gull'); gull.remove(); {CLOSE}">OK</button>""")
    lab.pages["/"] = f"""<h1>Contacts</h1><template id=ask>{confirm}</template>
    <ul><li id=gull><b>Gull</b><button onclick="document.body.append(ask.content)">Delete</button>
    <li><b>Tern</b><button>Delete</button></ul>"""
    endpoint.script(errands(("delete", "Puffin"), ("delete", "Gull")), NOTHING)

    case = run(lab, "goal: get rid of Puffin and Gull")

    assert [step["status"] for step in case["steps"]] == ["failed", "passed"]
    assert (case["status"], lab.did) == ("failed", ["gull"])
    assert not lab.script_file.exists()


def test_a_goal_that_types_its_own_words_replays(lab, endpoint):
    lab.pages["/"] = "<h1>Boats</h1><a href=/new>Add boat</a>"
    lab.pages["/new"] = """<h1>New boat</h1><label>Name <input id=n></label>
        <button onclick="did(n.value); say('Launched ' + n.value)">Save</button>"""
    endpoint.script(errands(("create", "boat", "Petrel")))

    case = run(lab, 'goal: create a new boat named "Petrel"', timeout=3)
    assert case["status"] == "passed", case["error"]
    assert "text: Petrel" in lab.script_file.read_text()
    assert (run(lab, mode="replay", timeout=3)["status"], lab.did) == ("passed", ["Petrel"])


def test_a_goal_whose_check_held_all_along_does_not_pass(lab, endpoint):
    lab.pages["/"] = "<h1>Deck</h1><label><input type=checkbox checked>Anchor light</label>"
    endpoint.script(errands(("turn_on", "Anchor light")))

    case = run(lab, "goal: turn on the Anchor light")

    assert case["status"] == "failed"
    assert "proves nothing" in case["error"]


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
