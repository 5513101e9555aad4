import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from tests.support.executor_stand_in import stand_in_executor
from trodden.cli import application, main

CASE = "case: Notes\napp: http://notes.test/\nsteps:\n- intent: Write\n- intent: Save\n"
SCRIPT = Path("kept/notes.script.yaml")


@pytest.fixture
def executor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / ".home"))
    Path("notes.yaml").write_text(CASE)
    with stand_in_executor() as executor:
        yield executor


@pytest.fixture
def trodden(executor, monkeypatch, capsys):
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def trodden(*words):
        server = [] if words[0] == "accept" else ["--server", executor.address, "--scripts", "kept"]
        monkeypatch.setattr(sys, "argv", ["trodden", *words, *server])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return trodden


@pytest.fixture
def healed(trodden, executor):
    trodden("run", "notes.yaml")
    executor.labels["Save"] = "Keep"
    code, shown = trodden("run", "notes.yaml")
    assert code == 0 and "trodden accept notes.yaml" in shown


def test_a_run_shows_its_actions_and_writes_the_reports(trodden):
    code, shown = trodden("run", "notes.yaml")
    assert code == 0 and "→ tap Save  it has that label" in shown
    assert f"script recorded: {SCRIPT}" in shown and "trodden-report/report.html" in shown
    assert Path("trodden-report/junit.xml").exists()


def test_a_failure_is_explained_and_an_apps_text_stays_text(trodden, executor):
    executor.outcomes = ["fail"]
    code, shown = trodden("run", "notes.yaml")
    assert code == 1 and "step 2: Save (notes.yaml:5)" in shown
    assert "blame: case, the step is stale" in shown
    assert r"nearest: button [bold]Other\x1b[2J" in shown


def test_bad_input_exits_2(trodden):
    Path("notes.yaml").write_text(CASE.replace("Save", "${nope}"))
    for command in ("run", "check", "audit"):
        code, shown = trodden(command, "notes.yaml")
        assert code == 2 and 'error: notes.yaml:5: undefined variable "nope"' in shown


def test_check_needs_neither_app_nor_device_and_runs_nothing(trodden, executor):
    Path("phone.yaml").write_text(CASE.replace("http://notes.test/", "test.notes"))
    Path("bare.yaml").write_text(CASE.replace("app: http://notes.test/\n", ""))
    Path("compose.yaml").write_text("services: {}")
    code, shown = trodden("check")
    assert code == 0 and "3 cases" in shown and "compose.yaml: skipped" in shown
    assert not executor.jobs


@pytest.mark.parametrize(
    ("outcome", "code", "said"),
    [
        ("pass", 1, "notes.yaml: the case has no strict assertion"),
        ("fail", 1, "not audited (failed): no such button"),
        ("break", 3, "not audited (blocked)"),
    ],
)
def test_audit_says_what_it_found_and_writes_no_script(trodden, executor, outcome, code, said):
    executor.outcomes = [outcome]
    exit_code, shown = trodden("audit", "notes.yaml")
    assert exit_code == code and said in shown and not SCRIPT.exists()


@pytest.mark.parametrize("words", [[], ["notes.yaml"], [".", "--scripts", "kept"]])
def test_accept_shows_and_applies_a_heal_once(trodden, healed, words):
    code, shown = trodden("accept", *words)
    assert code == 0 and "+      - tap: button[name=Keep]" in shown
    assert "name=Keep" in SCRIPT.read_text() and "No heal" in trodden("accept", *words)[1]


def test_accept_leaves_what_it_was_not_asked_for(trodden, healed, monkeypatch):
    script = SCRIPT.resolve()
    assert "name=Keep" in trodden("accept", "--dry-run")[1]
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert "No heal" in trodden("accept")[1] and "Keep" not in script.read_text()


def test_accept_refuses_a_heal_whose_step_has_been_edited(trodden, healed):
    SCRIPT.write_text(edited := SCRIPT.read_text().replace("name=Save", "name=Store"))
    code, shown = trodden("accept")
    assert code == 2 and "has been changed since" in shown and SCRIPT.read_text() == edited


def test_accept_leaves_a_proposal_of_another_version(trodden, healed):
    (proposal,) = Path(".home/proposals").iterdir()
    proposal.write_text(proposal.read_text().replace('"version": 1', '"version": 2'))
    assert "another version" in trodden("accept")[1] and "Keep" not in SCRIPT.read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_the_run_and_the_report_is_still_written(executor, stop):
    Path("other.yaml").write_text(CASE)
    executor.outcomes = ["hang"]
    command = [sys.executable, "-m", "trodden", "run", ".", "--server", executor.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert any("tap Save" in line for line in process.stdout)
        process.send_signal(stop)
        assert process.wait(20) == 3 and executor.cancelled.wait(10)
    first, second = json.loads(Path("trodden-report/report.json").read_text())["cases"]
    assert (first["status"], second["status"]) == ("blocked", "skipped")
    assert [step["status"] for step in first["steps"]] == ["passed", "blocked"]


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "trodden", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "trodden.cli" in loaded
    assert not loaded & {"typer", "pydantic", "grpc", "google.protobuf", "rich", "yaml"}


def test_help_lists_every_subcommand(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["trodden"])
    main()
    table = capsys.readouterr().out.partition("Commands:\n")[2]
    listed = [line.split()[0] for line in table.splitlines()]
    assert sorted(listed) == sorted(get_command(application()).commands)
    assert "run" in listed
