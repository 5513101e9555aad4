import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.notes_app import PAGES, write_examples

CONFTEST = """
import os, sys, pytest

@pytest.fixture
def server_url():
    return os.environ["TRODDEN_APP"]

def pytest_sessionfinish():
    watched = ("trodden", "grpc", "yaml", "pydantic")
    print("loaded:", sorted(m for m in sys.modules if m.startswith(watched)))
"""
COUNT_STARTS = """
import trodden
start = trodden.Stack.__enter__
trodden.Stack.__enter__ = lambda s: print(os.getpid(), file=open("starts", "a")) or start(s)
"""
RED = """
import pytest

def test_python_fails(trodden_app):
    trodden_app.do("Tap Add note")
    assert trodden_app.read("the count") == "2"

def test_a_caught_failure(trodden_app):
    with pytest.raises(pytest.fail.Exception):
        trodden_app.check('page contains "Missing"', timeout=0.1)
"""
MISTAKES = """
import os, pytest

@pytest.mark.trodden(data={"password": os.environ["PASSWORD"]}, tiemout=1)
def test_a_setting(trodden_app):
    trodden_app.do("Log in")

def test_an_escape_code(trodden_app):
    trodden_app.define(password=os.environ["PASSWORD"])
    trodden_app.check('page contains "Missing"', timeout=0.1)

@pytest.fixture
def tidy(trodden_app):
    yield
    trodden_app.do("Tap Add note")

def test_a_late_step(trodden_app, tidy):
    trodden_app.check('page contains "Notes"')
"""


def python(folder, *arguments, **variables):
    own = {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=inherited | own | variables,
        capture_output=True,
        text=True,
    )
    return done.stdout + done.stderr


def run_pytest(folder, *arguments, **variables):
    command = ["-m", "pytest", "-p", "trodden.pytest_plugin", "-q", "--strict-markers", "-rf"]
    return python(folder, *command, *arguments, **variables)


def test_a_project_that_does_not_use_it_is_left_alone(tmp_path):
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "test_own.py").write_text("def test_own(): pass")
    (tmp_path / "pipeline.yml").write_text("steps:\n- script: make")
    (tmp_path / "test_api.yaml").write_text("case: Get\nsteps:\n- assert: 200")
    said = run_pytest(tmp_path)
    assert "1 passed in" in said
    assert "loaded: ['trodden', 'trodden.pytest_plugin', 'trodden.settings']" in said


def test_rows_are_tests_that_marks_choose_and_a_broken_case_is_an_error(tmp_path):
    write_examples("suites.md", tmp_path)
    (tmp_path / "pipeline.yml").write_text("steps:\n- script: make")
    (tmp_path / "cases/broken.yaml").write_text("cse: Typo\nsteps: [{intent: Go}]")
    said = run_pytest(tmp_path, "--collect-only", "-m", "trodden(priority='P1')")
    assert "cases/search.yaml::Search [mug]" in said and "Write a note" not in said
    assert 'broken.yaml:1: unknown key "cse"' in said and "1 error" in said


@pytest.mark.slow
def test_cases_and_sessions_run_under_xdist_and_then_replay(lab):
    folder, lab.pages = lab.folder, PAGES | {"/export": "Buy tea"}
    write_examples("python.md", folder)
    (folder / "conftest.py").write_text(CONFTEST + COUNT_STARTS)
    (folder / "test_red.py").write_text(RED)
    lab.write(
        "rows: [{n: 1}, {n: 2}]\nsteps:\n"
        "- {intent: Tap Add note, assert: 'page contains \"Note $n\"'}"
    )
    settings = {"TRODDEN_APP": lab.url, "TRODDEN_TIMEOUT": "2", "TRODDEN_VIDEO": "0"}

    said = run_pytest(folder, "-p", "xdist", "-n", "2", **settings)
    assert "3 failed, 2 passed" in said, said
    assert "case.yaml:4: failed: Tap Add note: expected that" in said
    starts = (folder / "starts").read_text().split()
    assert len(starts) == len(set(starts)) <= 2
    assert sorted(path.name for path in folder.rglob("*.script.yaml")) == [
        "1.script.yaml",
        "test_a_note_reaches_the_server.script.yaml",
    ]
    assert len(list(folder.glob("trodden-report/*/report.html"))) == 2

    lab.did.clear()
    assert "1 passed" in run_pytest(folder, "test_notes.py", "--trodden-mode=replay", **settings)
    assert lab.did == ["Buy%20tea"]
    assert python(folder, "look.py", lab.url).endswith("'Note 1']\npassed\n")


@pytest.mark.slow
def test_a_mistake_is_named_without_a_secret_or_an_apps_escape_codes(lab):
    lab.pages["/"] = "<h1>Notes\x1b[2J</h1><button onclick=did('add')>Add note</button>"
    (lab.folder / "test_mistakes.py").write_text(MISTAKES)
    said = run_pytest(lab.folder, "--tb=long", TRODDEN_APP=lab.url, PASSWORD="Quince-77")
    assert "2 failed, 1 passed, 1 error" in said, said
    assert 'no setting "tiemout"' in said and "the session ended with its test" in said
    assert "Notes\\x1b[2J" in said and "\x1b" not in said
    assert "Quince" not in said and lab.did == []
