"""What a release promised still holds. The samples of a released version are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

import trodden
from tests.released import interface
from trodden.cli import application
from trodden.files.scripts import VERSION
from trodden.suites.loading import load_suite
from trodden.suites.options import resolve_options


@pytest.fixture
def project(request, tmp_path, monkeypatch):
    samples = Path(__file__).with_name(getattr(request, "param", "version_1"))
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "project"))
    monkeypatch.setenv("LIBRARY_PASSWORD", "Another-one-77")
    return Path.cwd()


def keys(document, path=""):
    if isinstance(document, list):
        return {key for each in document for key in keys(each, f"{path}[]")}
    if isinstance(document, dict):
        return {path}.union(*(keys(value, f"{path}.{key}") for key, value in document.items()))
    return {path}


def test_no_released_flag_or_python_name_has_gone():
    assert sorted(interface.released() - interface.present()) == []


def test_a_stored_project_replays_untouched_and_its_report_keeps_every_key(project, stack):
    before = {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}

    app = (project / "library.html").as_uri()
    result = trodden.Runner(app=app, mode="replay", stack=stack).run()

    assert [case.status for case in result.cases] == ["passed"] * 3
    assert {path: path.read_bytes() for path in project.rglob("*") if path.is_file()} == before
    promised = json.loads((project / "report-keys.json").read_bytes())
    assert set(promised) - keys(result.to_dict()) == set()


@pytest.mark.slow
@pytest.mark.parametrize("project", ["version_3"], indirect=True)
def test_stored_scripts_that_share_a_recording_replay_untouched(project, stack):
    before = {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}

    app = (project / "library.html").as_uri()
    result = trodden.Runner(app=app, mode="replay", stack=stack).run()

    assert [case.status for case in result.cases] == ["passed"] * 2
    assert {path: path.read_bytes() for path in project.rglob("*") if path.is_file()} == before


def test_the_newest_version_of_scripts_has_a_sample():
    scripts = Path(__file__).with_name(f"version_{VERSION}").rglob("*.script.yaml")
    assert any(f"version: {VERSION}\n" in path.read_text(encoding="utf-8") for path in scripts)


def test_a_stored_script_keeps_its_own_recording_of_a_sub_flow(project):
    Path("cases/sign-in.flow.script.yaml").write_text("version: 2\nflow: Sign in\nweb: []\n")

    entries = load_suite(resolve_options(app="http://127.0.0.1:9/", mode="replay")).entries

    assert [entry.script == entry.own_script != [] for entry in entries] == [True] * 3


def test_a_stored_run_is_shown_whole(project, monkeypatch):
    monkeypatch.setenv("TRODDEN_HOME", str(project))
    with closing(sqlite3.connect("store.db")) as store:
        store.executescript((project / "store.sql").read_text(encoding="utf-8"))
        [(run,)] = store.execute("SELECT id FROM runs")

    shown = CliRunner().invoke(application("runs"), ["runs", "show", run], catch_exceptions=False)

    assert all(words in shown.output for words in ("One sentence", "passed", "tap Sign in"))
