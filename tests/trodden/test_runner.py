import json
import socket
from pathlib import Path

import pytest

from tests.support.executor_stand_in import stand_in_executor
from trodden import InputError, Progress, Runner, Stack
from trodden.running.proposals import select_proposals
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden_core.v1 import executor_pb2

CASE = """\
case: Notes
app: http://notes.test/
data: {title: '${random_int}'}
steps:
  - intent: Write
    data: ${title}
  - intent: Save
"""
SCRIPT = Path("notes.script.yaml")


@pytest.fixture
def executor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / ".home"))
    Path("notes.yaml").write_text(CASE)
    with stand_in_executor() as executor:
        yield executor


@pytest.fixture
def run(executor):
    def run(cases="notes.yaml", **options):
        return Runner(cases, server=executor.address, **options).run()

    return run


def pending():
    return select_proposals([], None)[0]


def titles(executor):
    return [job.variables[0].value for job in executor.jobs]


def test_a_green_run_records_a_script_that_the_next_run_gets(run, executor):
    assert run().cases[0].script_state == "recorded"
    recorded = SCRIPT.read_bytes()
    assert b"notes.test" not in recorded
    assert run(mode="replay").cases[0].script_state == "unchanged"
    assert [step.intent for step in executor.jobs[1].script] == ["Write", "Save"]
    assert SCRIPT.read_bytes() == recorded
    assert {path.name for path in Path().iterdir()} == {".home", "notes.yaml", SCRIPT.name}


def test_a_red_run_saves_nothing(run, executor):
    executor.outcomes = ["fail"]
    result = run(update=True)
    assert (result.status, result.exit_code, SCRIPT.exists()) == ("failed", 1, False)


def test_a_heal_is_proposed_while_a_new_step_is_saved(run, executor):
    run()
    Path("notes.yaml").write_text(CASE + "  - intent: Leave\n")
    executor.labels["Save"] = "Keep"
    (case,) = run().cases
    assert (case.status, case.script_state) == ("healed", "proposed")
    assert [line.strip("+- ") for line in case.diff.splitlines()[2:] if line[0] in "+-"] == [
        "tap: button[name=Save]",
        "tap: button[name=Keep]",
    ]
    assert "name=Leave" in SCRIPT.read_text() and "Keep" not in SCRIPT.read_text()
    assert [path.read_bytes() for path in case.recorded_pictures.values()] == [b"Write", b"Save"]


def test_a_proposal_outlives_a_red_run_but_not_an_unhealed_one(run, executor):
    run()
    executor.labels["Save"] = "Keep"
    executor.outcomes = ["pass", "fail"]
    assert [run().status, run().status, len(pending())] == ["healed", "failed", 1]
    executor.labels.clear()
    assert [run().status, pending()] == ["passed", []]


def test_update_writes_the_heal(run, executor):
    run()
    executor.labels["Save"] = "Keep"
    (case,) = run(update=True).cases
    assert case.script_state == "updated" and "name=Keep" in SCRIPT.read_text() and not pending()
    assert case.recorded_pictures[1].read_bytes() == b"Save"


def test_a_heal_serves_the_later_cases(run, executor):
    Path("other.yaml").write_text(CASE)
    run(".")
    executor.labels["Save"] = "Keep"
    run(".")
    assert [[heal.reason for heal in job.known_heals] for job in executor.jobs[2:]] == [
        [],
        ["renamed"],
    ]


def test_agent_mode_plans_anew_and_keeps_what_people_added(run, executor):
    run()
    added = "    assert: {type: toast, value: Typed}\n  # Mine.\n  - actions: [refresh]\n"
    edited = SCRIPT.read_text().replace("  - intent: Save", added + "  - intent: Save")
    SCRIPT.write_text(edited)
    executor.labels["Write"] = "Compose"
    assert run(mode="agent").status == "passed" and not executor.jobs[1].script
    assert SCRIPT.read_text() == edited.replace("name=Write", "name=Compose")


def test_agent_mode_runs_past_a_broken_script_and_leaves_it(run):
    SCRIPT.write_text("web: [")
    (case,) = run(mode="agent").cases
    assert (case.status, case.script_state, SCRIPT.read_text()) == ("passed", "not_saved", "web: [")


def test_verify_replays_with_fresh_draws_and_only_what_is_new(run, executor):
    run(verify=True)
    run(verify=True)
    assert [job.mode == executor_pb2.MODE_REPLAY for job in executor.jobs] == [False, True, False]
    assert len(executor.jobs[1].script) == 2 and len(set(titles(executor)[:2])) == 2


def test_a_script_that_fails_verification_is_not_saved(run, executor):
    executor.outcomes = ["pass", "fail"]
    result = run(verify=True)
    assert result.status == "failed" and not SCRIPT.exists()
    assert "did not replay" in result.cases[0].result.error


def test_a_case_that_passes_on_a_retry_is_flaky_and_reproducible(run, executor):
    executor.outcomes = ["fail", "break"]
    (case,) = run(retries=5).cases
    assert case.flaky and len(case.attempts) == 2 and len(set(titles(executor))) == 3
    run(seed=case.seed)
    assert titles(executor)[3] == titles(executor)[2]


def test_a_seed_gives_each_case_its_own_draws_in_any_order(run, executor):
    Path("other.yaml").write_text(CASE)
    run(["notes.yaml", "other.yaml"], seed=7)
    run("other.yaml", seed=7)
    first, second, alone = titles(executor)
    assert first != second == alone


def test_every_file_is_checked_before_any_case_runs(run, executor):
    run()
    Path("bad.yaml").write_text(CASE.replace("steps", "stpes"))
    executor.problems = [
        {"message": "stale", "line": 7},
        {"message": "odd", "line": 5, "in_script": True},
    ]
    with pytest.raises(InputError) as caught:
        run(".")
    places = [problem.split(" ")[0] for problem in caught.value.problems]
    assert places == ["bad.yaml:4:", "notes.yaml:7:", "notes.script.yaml:5:"]
    assert len(executor.jobs) == 1


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"mode": "replay"}, "notes.script.yaml does not exist"),
        ({"mode": "repaly"}, 'did you mean "replay"'),
        ({"app": "test.notes"}, "--device android://SERIAL"),
        ({"app": "localhost:8000"}, "start it with http://"),
        ({"device": "andriod://a"}, 'did you mean "android://"'),
        ({"goal": "Save"}, "not both"),
        ({"timeout": float("nan")}, "--timeout must be"),
        ({"out": "notes.yaml/report"}, "choose another folder with --out"),
        ({"dialogs": "notes.yaml"}, "must be a list"),
        ({"data_path": "none.yaml"}, "none.yaml: no such file"),
    ],
)
def test_bad_usage_runs_nothing(run, executor, options, said):
    with pytest.raises(InputError, match=said):
        run(**options)
    assert not executor.jobs


def test_options_and_files_reach_the_executor(run, executor):
    Path("cv.pdf").write_bytes(b"%" * 600_000)
    Path("a.apk").write_bytes(b"")
    Path("dialogs.yaml").write_text("- {name: survey, when: Quick poll, dismiss: [Skip, Later]}")
    Path("notes.yaml").write_text(
        "case: A\napp: {web: 'http://a.test/', android: test.a}\nstart: {install: a.apk}\n"
        "steps:\n- {intent: Attach it, data: cv.pdf}\n"
    )
    run(device="android://x", dialogs="dialogs.yaml", timeout=2.5, permissions="deny", strict=True)
    (job,) = executor.jobs
    assert (job.device, job.app.id, job.app.install) == ("android://x", "test.a", "a.apk")
    assert {name: executor.files[blob.sha256] for name, blob in job.files.items()} == {
        name: Path(name).read_bytes() for name in ("cv.pdf", "a.apk")
    }
    assert job.options == executor_pb2.Options(
        timeout_ms=2500,
        deny_permissions=True,
        strict=True,
        dialogs=[{"name": "survey", "when": ["Quick poll"], "dismiss": ["Skip", "Later"]}],
    )
    assert "\nandroid:\n" in SCRIPT.read_text()


def test_a_broken_stream_blocks_one_case_and_keeps_its_steps(run, executor):
    Path("other.yaml").write_text(CASE)
    executor.outcomes = ["break"]
    assert run(".", out="out").exit_code == 3
    broken, other = json.loads(Path("out/report.json").read_text())["cases"]
    assert [step["status"] for step in broken["steps"]] == ["passed", "blocked"]
    assert (broken["status"], other["status"]) == ("blocked", "passed")


def test_an_unreachable_server_is_blocked_and_no_password_is_reported(executor):
    Path("notes.yaml").write_text(CASE.replace("Save", 'Log in with password "Tide-77"'))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server, app = f"127.0.0.1:{closed.getsockname()[1]}", "http://ann:Tide-77@notes.test/"
        for what in ({"case_path": "notes.yaml"}, {"goal": 'log in with password "Tide-77"'}):
            result = Runner(**what, server=server, app=app).run()
            assert result.status == "blocked" and "--server" in result.cases[0].result.error
            assert "Tide-77" not in json.dumps(result.to_dict())


def test_a_script_that_cannot_be_written_is_a_warning(run):
    (case,) = run(scripts="notes.yaml/scripts").cases
    assert (case.status, case.script_state) == ("passed", "not_saved")
    assert "cannot be written" in case.result.warnings[0]


async def test_a_shared_stack_stays_open_even_inside_an_event_loop(executor):
    with Stack(executor.address) as stack:
        assert [Runner("notes.yaml", stack=stack).run().status for _ in range(2)] == ["passed"] * 2


def test_a_file_beside_the_case_reaches_the_page_when_planned_and_when_replayed(lab):
    (lab.folder / "cv.txt").write_text("Ten years of gardening")
    page = "<label>Resume <input type=file onchange='files[0].text().then(say)'></label>"
    steps = "steps:\n- {intent: Upload the resume, data: cv.txt, assert: page contains 'gardening'}"
    lab.record(page, steps)
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"


def test_an_added_step_outlives_an_edit_to_the_goal(lab):
    page = "<button onclick=\"say('Seeds sown')\">Sow</button>"
    lab.record(page, 'goal: tap Sow, check that "Seeds" is visible')
    with lab.script_file.open("a") as script:
        script.write("  - assert: {type: text, value: Seeds sown}\n")
    lab.record(page, 'goal: tap Sow, check that "sown" is visible')
    assert lab.script_file.read_text().endswith("  - assert: {type: text, value: Seeds sown}\n")


def test_each_case_gets_the_devices_for_which_it_names_an_app(executor):
    Path("phone.yaml").write_text(
        "case: P\napp: test.a\nlabels: {os: 14}\nrestartable: yes\nsteps: [{intent: Save}]"
    )
    devices = ("web://", "android://a", "android://b")

    def entries(**options):
        options = RunOptions(cases=(Path(),), device=devices, labels=("lab",), **options)
        return load_suite(options).entries

    notes, phone = entries()
    assert (notes.devices, phone.devices) == (devices[:1], devices[1:])
    assert (phone.file.case.labels, phone.file.case.restartable) == (["os=14", "lab"], True)
    assert [entry.devices for entry in entries(every_device=True)] == [(d,) for d in devices]


def test_a_retry_that_is_blocked_hides_no_failure(run, executor):
    executor.outcomes = ["fail", "break"]
    result = run(retries=1, seed=7)
    assert (result.exit_code, result.cases[0].seed, len(result.cases[0].attempts)) == (1, 7, 1)


def test_a_real_app_that_fails_once_is_flaky_and_one_that_always_does_fails(lab):
    page = """<h1>Kiln</h1><button onclick="did('fire').then((r) => r.text())
        .then((text) => say(text.endsWith('lit') ? 'Hot' : 'Cold'))">Fire</button>"""

    class Lights(Progress):
        def note(self, text):
            lab.pages["/did/fire"] = "lit"

    steps = 'steps: [{intent: Tap Fire, assert: page contains "Hot"}]'
    assert lab.run(page, steps, retries=1, timeout=0.4)["status"] == "failed"
    assert lab.did == ["fire"] * 2 and not lab.script_file.exists()
    case = lab.run(retries=3, progress=Lights())
    assert (case["status"], case["flaky"], lab.did) == ("passed", True, ["fire"] * 2)
    assert lab.script_file.exists() and "(1 flaky)" in lab.result.summary()
