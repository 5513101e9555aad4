"""The suite in examples/django-admin, on a real Django admin."""

import sqlite3
from contextlib import closing

import pytest

import trodden
from benchmarks.sessions import ENVIRONMENT, example_in


@pytest.mark.slow
def test_the_suite_passes_with_one_log_in_for_each_session(tmp_path, monkeypatch, stack):
    for name, value in (ENVIRONMENT | {"TRODDEN_HOME": str(tmp_path / "home")}).items():
        monkeypatch.setenv(name, value)
    project, out = tmp_path / "project", tmp_path / "out"

    with example_in(project) as app:
        result = trodden.Runner(project / "cases", app=app, out=out, stack=stack).run()

    assert {case.name: case.result.error for case in result.cases if not case.green} == {}
    assert len(result.cases) == 12
    with closing(sqlite3.connect(project / "nursery.sqlite3")) as database:
        cookies = [key for (key,) in database.execute("SELECT session_key FROM django_session")]
    assert len(cookies) == 2
    outputs = [*out.rglob("*"), *(tmp_path / "home").rglob("*"), *project.rglob("*.script.yaml")]
    written = b"".join(path.read_bytes() for path in outputs if path.is_file())
    planted = [*cookies, ENVIRONMENT["NURSERY_PASSWORD"], ENVIRONMENT["NURSERY_OTP_KEY"]]
    assert [each for each in planted if each.encode() in written] == []
