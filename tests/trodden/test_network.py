"""Cookies, stubs, checks of requests, and downloads, in Chromium."""

import textwrap

import pytest

import trodden
from tests.support.notes_api import COOKIE, CSRF, NotesApi

pytestmark = pytest.mark.slow

GREEN = """
    - request: POST /login
      form: {user: ivy}
      expect: {known: true}
    - request: GET /me
      cookies: false
      status: 401
    - request: POST /api/notes
      headers: {X-Csrf: {cookie: csrf}}
      json: {title: Moss}
    - intent: Type "Fern" into Title and tap Save
      assert:
        - {type: request, value: POST /api/notes, with: {title: Fern}, times: 1}
        - {type: request, value: DELETE /api/*, not: true}
    - intent: Tap Export
      assert: {type: download, value: "*.csv", contains: ["8,Fern", Moss], lacks: Ivy}
    - {stub: "GET /api/notes?page=1", json: {notes: [{title: Stubbed}]}, delay: 300 ms, times: 1}
    - {intent: Tap Load, assert: page contains "Listed Stubbed"}
    - {intent: Tap Load, assert: page contains "Moss"}
    - {stub: POST /api/notes, status: 500}
    - {intent: Tap Save, assert: page contains "could not save"}
    - {stub: POST /api/notes, fail: true}
    - {intent: Tap Save, assert: page contains "no connection"}
    - unstub: POST /api/notes
    - {stub: /api/never, status: 404}
    - offline: true
    - {intent: Tap Load, assert: page contains "cannot load"}
    teardown:
    - {intent: Tap Load, assert: page contains "Listed Moss"}
"""
RED = {
    "- {intent: Tap Workbook, assert: {type: download, value: '*'}}": "is no whole .xlsx file",
    "- {intent: Tap Queue, assert: {type: request, value: POST /*, not: true}}": "sent once",
    "- {request: POST /login, expect: {echo: x}}": "sid=${cookie:sid}",
    '- offline: true\n- {intent: Tap Load, assert: page contains "Listed"}': "Listed",
}


def test_the_network_and_downloads(stack, tmp_path):
    def run(name, steps, **options):
        (path := tmp_path / f"{name}.yaml").write_text(f"case: A\nsteps:\n{textwrap.dedent(steps)}")
        options |= {"app": f"{api.url}/", "out": tmp_path / f"out{name}", "video": 0}
        return trodden.Runner(path, stack=stack, **options).run().to_dict()["cases"][0]

    with NotesApi() as api:
        for mode in ("auto", "replay"):
            api.notes.clear()
            case = run("green", GREEN, mode=mode)
            assert (case["status"], case["error"]) == ("passed", "")
            assert case["warnings"] == ["no request hit the stub /api/never (line 27)"]
            assert not any("changed nothing" in w for w in case["steps"][4]["warnings"])
            assert [note["title"] for note in api.notes] == ["Moss", "Fern"]
        assert any(headers["X-Csrf"] == CSRF for _, _, headers, _ in api.seen)
        for number, (steps, why) in enumerate(RED.items()):
            case = run(str(number), steps, timeout=2)
            assert case["status"] == "failed" and why in case["error"], case["error"]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [p for p in files if any(c.encode() in p.read_bytes() for c in (COOKIE, CSRF))] == []
