import pytest

from executor_svc.observation.app_session import AppSession
from tests.support.lab import CLOSE, dialog
from trodden import InputError

pytestmark = pytest.mark.slow

STEPS = 'steps: [{intent: Delete the draft, assert: page contains "Gone"}]'


def button(label, what="delete", extra=""):
    return f"<button {extra} onclick=\"did('{what}');say('Gone')\">{label}</button>"


def page(*controls):
    return "<h1>Draft</h1><p>Dear all</p>" + "".join(controls)


@pytest.fixture
def recorded(lab):
    lab.record(page(button("Delete"), button("Delete all", "all")), STEPS)
    return lab


def test_a_synonym_heals_and_is_only_proposed(recorded):
    script = recorded.script_file.read_text()
    case = recorded.run(page(button("Delete all", "all"), button("Remove")))
    assert (case["status"], recorded.did) == ("healed", ["delete"])
    assert case["steps"][0]["actions"][0]["rung"] == "relocated"
    assert "+" in case["script"]["diff"]
    assert recorded.script_file.read_text() == script


def test_replay_mode_never_heals_and_strict_mode_fails_a_heal(recorded):
    case = recorded.run(page(button("Remove")), mode="replay", timeout=0.5)
    assert (case["status"], recorded.did) == ("failed", [])
    case = recorded.run(strict=True)
    assert (case["status"], case["triage"]["blame"]) == ("failed", "case")


def test_the_planner_finds_a_target_behind_a_new_menu_and_then_loses_the_menu_again(recorded):
    menu = '<button aria-label="More" onclick="m.hidden=false">⋮</button>'
    case = recorded.run(page(menu, f"<div id=m hidden>{button('Delete')}</div>"), update=True)
    assert (case["status"], recorded.did) == ("healed", ["delete"])
    assert recorded.run(mode="replay")["status"] == "passed"
    case = recorded.run(page(button("Delete")))
    assert (case["status"], len(case["steps"][0]["actions"])) == ("healed", 1)


@pytest.mark.parametrize(
    "left",
    [button("Delete all", "all"), button("Restore", "restore"), button("Delete", extra="disabled")],
)
def test_a_missing_target_is_not_replaced_by_what_remains(recorded, left):
    case = recorded.run(page(left), timeout=0.8)
    assert (case["status"], case["triage"]["blame"], recorded.did) == ("failed", "app", [])


def test_another_rows_twin_is_never_tapped(lab):
    def rows(*names):
        items = (f"<li>{name} {button('Delete', name)}</li>" for name in names)
        return f"<h1>Notes</h1><ul>{''.join(items)}</ul>"

    lab.record(rows("Milk", "Rent"), STEPS.replace("the draft", "Rent"))
    assert (lab.run(rows("Rent", "Milk"))["status"], lab.did) == ("passed", ["Rent"])
    assert (lab.run(rows("Milk"), timeout=0.8)["status"], lab.did) == ("failed", [])


def test_a_dead_button_fails_where_it_is_and_is_tapped_once(recorded):
    dead = "<p>Gone</p><button onclick=\"did('delete')\">Delete</button>"
    case = recorded.run(page(dead), timeout=0.6)
    assert (case["status"], recorded.did) == ("failed", ["delete"])
    assert "changed nothing" in case["error"]


def test_an_error_dialog_is_no_heal_even_if_the_assertion_holds(recorded):
    error = dialog(f'<p>Gone wrong: an error occurred</p><button onclick="{CLOSE}">Close</button>')
    show = '<button onclick="document.body.append(t.content)">Delete</button>'
    case = recorded.run(page(show, f"<template id=t>{error}</template>"), timeout=0.8)
    assert (case["status"], case["triage"]["blame"]) == ("failed", "app")


@pytest.mark.parametrize(
    ("proof", "status"), [("", "failed"), (', {assert: page contains "Ask us"}', "healed")]
)
def test_another_effect_heals_only_if_a_later_assertion_holds(lab, proof, status):
    lab.pages["/help"] = "<h1>Questions</h1><p>Ask us</p>"
    lab.record("<h1>Start</h1><a href=/help>Help</a>", f"steps: [{{intent: Open Help}}{proof}]")
    lab.pages["/help"] = "<h1>Support desk</h1><p>Ask us</p>"
    assert lab.run()["status"] == status


def test_a_submit_that_met_a_server_error_needs_proof(lab):
    steps = "steps: [{intent: Delete the draft}]"
    lab.record(page(button("Delete")), steps)
    lab.statuses["/did/delete"] = 500
    case = lab.run()
    assert (case["status"], case["triage"]["blame"], lab.did) == ("failed", "app", ["delete"])


def test_a_missing_submit_button_is_not_healed_by_the_enter_key(lab):
    form = """<h1>Door</h1><form onsubmit="did('in');say('Inside');return false">
        <label>Username <input></label>{}</form>"""
    steps = 'steps: [{intent: Log in, data: {username: kim}, assert: page contains "Inside"}]'
    lab.record(form.format("<button>Log in</button>"), steps)
    assert (lab.run(form.format(""), timeout=0.8)["status"], lab.did) == ("failed", [])


def test_data_that_the_app_turns_down_is_the_cases_fault(lab):
    form = """<h1>Door</h1><label>Username <input id=u></label><button onclick=
        "say(u.value == 'kim' ? 'Inside' : 'That username is invalid')">Log in</button>"""
    steps = """
        data: {user: kim}
        steps: [{intent: Log in, data: {username: "${user}"}, assert: page contains "Inside"}]
        """
    lab.record(form, steps)
    case = lab.run(steps=steps.replace("user: kim", "user: lee"), timeout=0.6)
    assert (case["status"], case["triage"]["blame"]) == ("failed", "case")


def test_a_red_run_keeps_a_video_a_picture_and_the_console(recorded):
    noisy = page("<script>console.error('out of ink')</script>")
    case = recorded.run(noisy, timeout=0.4, video=10, out=recorded.folder / "out")
    evidence = {name: recorded.folder / "out" / case[name] for name in ("video", "log")}
    assert evidence["video"].read_bytes().startswith(b"\x1a\x45\xdf\xa3")
    assert "out of ink" in evidence["log"].read_text()
    assert (recorded.folder / "out" / case["steps"][0]["picture"]).exists()


def test_a_longer_name_in_a_list_is_another_entry(lab):
    def shelf(*names):
        items = (f"<li>{button(name, name.replace(' ', '-'))}</li>" for name in names)
        return f"<h1>Shelf</h1><ul>{''.join(items)}</ul>"

    lab.record(shelf("Kettle", "Desk lamp", "Rug"), "steps: [{intent: Open Desk lamp}]")
    case = lab.run(shelf("Kettle", "Desk lamp shade", "Rug"), timeout=0.8)
    assert (case["status"], lab.did) == ("failed", [])


def test_an_app_that_is_down_for_maintenance_is_blocked(recorded):
    recorded.statuses["/"] = 503
    assert recorded.run("<h1>Back soon</h1>", timeout=0.4)["status"] == "blocked"


@pytest.mark.parametrize("status", [403, 500])
def test_an_error_page_does_not_prove_that_something_is_gone(lab, status):
    form = "<h1>Notes</h1><p>Rent</p><form method=post action=/done><button>Delete</button></form>"
    lab.pages["/done"] = "<h1>Notes</h1>"
    lab.record(form, 'steps: [{intent: Tap Delete, assert: page does not contain "Rent"}]')
    lab.pages["/done"], lab.statuses["/done"] = "<h1>Oh dear</h1>", status
    assert lab.run()["status"] == lab.run(mode="agent")["status"] == "failed"


@pytest.mark.parametrize(
    "steps",
    [
        '[{intent: Tap Save}, {assert: page contains "Profile"}]',
        "[{intent: Check Digest, assert: {type: state, target: Digest, value: checked}}]",
    ],
)
def test_what_holds_anyway_does_not_prove_a_failed_save(lab, steps):
    lab.statuses["/did/save"] = 500
    controls = "<label><input type=checkbox onchange=\"did('save')\">Digest</label>"
    case = lab.run("<h1>Profile</h1>" + controls + button("Save", "save"), f"steps: {steps}")
    assert (case["status"], case["triage"]["blame"]) == ("failed", "app")


def test_a_clock_does_not_make_a_dead_button_look_alive(lab):
    clock = "<p id=c></p><script>setInterval(() => c.innerText = '0:' + Date.now(), 100)</script>"
    lab.record(page(clock, button("Archive")), "steps: [{intent: Tap Archive}]")
    assert (
        "changed nothing" in lab.run(page(clock, "<button>Archive</button>"), timeout=0.6)["error"]
    )


@pytest.mark.parametrize("edit", ["value: G", "value: Gone\n        soft: true"])
def test_a_script_cannot_weaken_the_cases_assertion(recorded, edit):
    script = recorded.script_file.read_text()
    recorded.script_file.write_text(script.replace("value: Gone", edit))
    with pytest.raises(InputError, match=r"script\.yaml:\d+: one of the case's assertions"):
        recorded.run()


def test_a_menu_found_once_serves_the_next_case_with_that_step(recorded):
    for file in (recorded.case_file, recorded.script_file):
        file.with_name(file.name.replace("case", "twin")).write_bytes(file.read_bytes())
    recorded.case_file = recorded.folder
    menu = '<button aria-label="More" onclick="m.hidden=false">⋮</button>'
    recorded.run(page(menu, f"<div id=m hidden>{button('Remove')}</div>"))
    cases = recorded.result.to_dict()["cases"]
    assert [case["status"] for case in cases] == ["healed", "healed"]
    assert [action["rung"] for action in cases[1]["steps"][0]["actions"]] == ["cache", "relocated"]
    assert recorded.did == ["delete", "delete"]


@pytest.mark.slow
@pytest.mark.parametrize(("ticks", "status"), [("Infinity", "failed"), ("1", "passed")])
def test_text_that_never_rests_is_no_effect_and_a_late_one_is(lab, monkeypatch, ticks, status):
    page = """<h1>Quay</h1><p id=n>Visitors 0</p><button onclick="{}">Ring</button><script>
        let ticks = 0;
        setInterval(async () => {{
          const going = (await (await fetch('/news')).text()).endsWith('go');
          if (going && ticks < {}) n.innerText = `Visitors ${{++ticks}}`;
        }}, 250)</script>"""
    lab.record(page.format("say('Rung')", 0), "steps: [{intent: Tap Ring}]")
    look = AppSession.look

    async def look_and_go(app, wait=0):
        lab.pages["/news"] = "go" if lab.did else ""
        await look(app, wait)

    monkeypatch.setattr(AppSession, "look", look_and_go)
    case = lab.run(page.format("did('ring')", ticks), timeout=3)
    assert case["status"] == status, case["error"]
    assert status == "passed" or "changed nothing" in case["error"]
