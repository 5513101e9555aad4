import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.runs import result, step
from trodden import InputError
from trodden.results import CaseRun

REPORTS = {"report.json", "junit.xml", "report.md", "report.html"}


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_only_the_earlier_reports_evidence_is_deleted(runs, written):
    out = written(runs.of(runs.failed()))
    theirs = {"notes.txt", "evidence/mine.png", "evidence/0123456789abcdef.png"}
    for name in theirs:
        (out / name).write_text("keep me")
    run = runs.of(runs.passed())
    pictures = {step["picture"] for step in run.to_dict()["cases"][0]["steps"]}
    assert files(written(run)) == REPORTS | theirs | pictures


def test_a_case_that_names_a_file_does_not_get_it_deleted(runs, written):
    name = "evidence/0123456789abcdef.png"
    out = written(runs.of(runs.passed(), CaseRun(result(name))))
    (out / name).write_text("keep me")
    assert name in files(written(runs.of()))


@pytest.mark.parametrize(
    "earlier", [b"\xff\x00", b"[1]", b'{"evidence": ["../notes.txt", "notes.txt", 3]}']
)
def test_a_foreign_report_json_is_replaced_and_deletes_nothing(runs, written, earlier):
    out = written(runs.of())
    (out / "report.json").write_bytes(earlier)
    for folder in (out, out.parent):
        (folder / "notes.txt").write_text("keep me")
    assert files(written(runs.of())) == REPORTS | {"notes.txt"}
    assert (out.parent / "notes.txt").exists()


def test_a_write_that_breaks_leaves_the_old_file_whole(runs, written, monkeypatch):
    out = written(runs.of())
    before = (out / "report.html").read_bytes()

    def half_a_page(*_):
        yield "<!doctype html>"
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("trodden.reports.writing.render_html", half_a_page)
    with pytest.raises(InputError, match="No space"):
        written(runs.of(runs.flaky()))
    assert (out / "report.html").read_bytes() == before
    assert files(out) == REPORTS


def test_a_file_name_that_is_not_utf_8_costs_no_report(runs, written):
    case = CaseRun(result("A", "failed"), Path("\udcb5\udcc7.yaml"))
    assert files(written(runs.of(case))) == REPORTS


@pytest.mark.parametrize("status", ["passed", "healed", "failed", "blocked", "unspecified"])
def test_a_result_that_is_all_but_empty_is_reported(runs, written, status):
    screen = {"elements": [{}], "dialog": {}}
    bare = step("", status, actions=[{}], checks=[{}], heal={}, screen=screen, duration_ms=0)
    case = result("", status, steps=[bare, {}])
    assert files(written(runs.of(CaseRun(case, attempts=[case])))) == REPORTS


def test_evidence_that_a_killed_run_left_cut_short_is_written_again(runs, written):
    picture = next((written(runs.of(runs.passed())) / "evidence").iterdir())
    whole = picture.read_bytes()
    picture.write_bytes(whole[:10])
    written(runs.of(runs.passed()))
    assert picture.read_bytes() == whole


def test_a_small_runs_reports_load_no_heavy_library(tmp_path):
    code = (
        "import pathlib, sys; from trodden.reports import run_result, writing"
        "\nout = pathlib.Path(sys.argv[1])"
        "\nwriting.write_reports(run_result.RunResult([], run_result.BlobFolder(out)), out)"
        "\nprint(*{'jinja2', 'PIL', 'lxml', 'av'} & set(sys.modules), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path]) == b""
