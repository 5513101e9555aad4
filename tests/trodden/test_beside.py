"""Requests, commands and computed values, on two deployed executors and a stand-in phone."""

import json
import sys
import textwrap
from asyncio import to_thread
from pathlib import Path
from types import SimpleNamespace

import pytest

import trodden
from tests.support.notes_api import TOKEN, NotesApi
from tests.support.pool import Pool, code_of
from trodden.authoring.session import Session
from trodden.authoring.workspace import Workspace
from trodden.checking import check_project
from trodden.pytest_plugin.worker import keep_prepared
from trodden.suites.loading import shared_by
from trodden.suites.options import resolve_options
from trodden_core.v1.executor_pb2 import AnswerCommandRequest

KEY = "JBSWY3DPEHPK3PXP"
HOSTILE = 'a"; touch pwned; $(touch pwned) & /..'
HELPERS = """
def seed(title, token):
    print("noise")
    open("called", "w").write(token)
    return {"twice": title * 2, "price": "$1,200.50"}

def fail(token):
    raise ValueError("refused " + token)
"""


def write(name, text):
    Path(name).write_text(textwrap.dedent(text).replace("PYTHON", sys.executable))


@pytest.fixture
def api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_ALLOWED_HOSTS", "127.0.0.1")
    monkeypatch.setenv("OTP_KEY", KEY)
    write("helpers.py", HELPERS)
    with NotesApi() as api:
        write("data.yaml", f"api: {api.url}\ntitle: {json.dumps(HOSTILE)}")
        yield api


@pytest.fixture
async def front(api, tmp_path):
    """The replica that the caller reaches is not the one that runs the case."""
    async with Pool(tmp_path / ".store.db", tmp_path / ".evidence") as pool:
        worker, front = await pool.executor(), await pool.executor(max_runs=0)
        await pool.agent(worker)
        yield front


@pytest.fixture
def run(front):
    async def run(*cases, **options):
        options = {"sign_in_hosts": ["127.0.0.1"], "timeout": 0.5, "video": 0} | options
        runner = trodden.Runner(
            list(cases), "data.yaml", "android://", app="tin", server=front.address, **options
        )
        return (await to_thread(runner.run)).to_dict()["cases"]

    return run


def left_by_commands():
    return {path.name: path.read_text() for path in map(Path, ("called", "pwned")) if path.exists()}


def holding(*secrets):
    files = (path for path in Path().rglob("*") if path.is_file() and path.name != "called")
    return [path for path in files if any(s.encode() in path.read_bytes() for s in secrets)]


async def test_values_pass_between_requests_commands_and_the_screen_as_data(api, run):
    write(
        "a.yaml",
        """
        case: Beside
        setup:
          - request: GET ${api}/token
            save: {token: auth.token}
          - request: POST ${api}/api/notes?q=${title}
            headers: {Authorization: "Bearer ${token}"}
            json: {title: "${title}", price: 12.50, code: "7", done: false}
            status: 201
            expect: {note.title: "${title}", note.price: "12.50"}
            save: {id: note.id}
        steps:
          - run: [PYTHON, -c, "import sys; print(sys.argv[1])", "${title}"]
            save: {echo: }
          - call: helpers.py:seed
            with: {title: "${echo}", token: "${token}"}
            expect: {twice: "${title}${title}"}
            save: {price: price}
          - calculate: round((${price} - 1193.5) / ${id})
            as: count
          - totp: ${secret:OTP_KEY}
            as: code
          - intent: Tap Add
            assert: page contains "${count} in the tin"
          - request: POST ${api}/api/notes
            json: '{"code": "${code}", "after": ${id}}'
            repeat: 5
            until: {type: reply, path: note.id, value: 9}
        teardown:
          - request: GET ${api}/nothing
            headers: {Authorization: "${token}"}
            status: 4xx
        """,
    )
    for mode in ("auto", "replay"):
        api.notes.clear()
        (case,) = await run("a.yaml", mode=mode, out="out")
        assert (case["status"], case["error"]) == ("passed", "")
    assert api.notes[0] == {"id": 7, "title": HOSTILE, "price": 12.5, "code": "7", "done": False}
    assert [(len(note["code"]), note["after"]) for note in api.notes[1:]] == [(6, 7), (6, 7)]
    _, path, headers, _ = api.seen[1]
    assert (headers["Authorization"], path.count("/")) == (f"Bearer {TOKEN}", 2)
    assert case["steps"][1]["note"] == "status 201; id = 7"
    assert left_by_commands() == {"called": TOKEN}
    assert holding(TOKEN, KEY) == []


async def test_each_way_of_going_wrong_is_red_and_says_why(api, run):
    token = "{request: 'GET ${api}/token', save: {token: auth.token}}"
    other_name = api.url.replace("127.0.0.1", "localhost")
    wrong = {
        "{request: '${api}/nothing', headers: {Authorization: '${token}'}}": "failed: status 404",
        "{request: '${api}/token', expect: {auth.user: ivy}}": "failed: nothing at auth.user",
        "{request: '${api}/token', status: 201}": "failed: it gave status 200",
        "{request: '${api}/token', save: {id: id}}": "failed: id cannot be saved",
        "{request: '${api}/away'}": "blocked: TRODDEN_ALLOWED_HOSTS",
        f"{{request: '{other_name}/?t=${{token}}'}}": "failed: a secret is not sent",
        "{call: 'helpers.py:fail', with: {token: '${token}'}}": "failed: refused ${token}",
        "{run: no-such-program}": "blocked: cannot be started",
        "{run: [PYTHON, -c, 'import time; time.sleep(60)'], timeout: 0.2}": "blocked: did not end",
        "{calculate: '${title} + 1', as: n}": "failed: which is no number",
    }
    for number, step in enumerate(wrong):
        write(f"{number}.yaml", f"case: C{number}\nsteps: [{token}, {step}]")
    cases = await run(*(f"{number}.yaml" for number in range(len(wrong))), out="out")

    for case, expected in zip(cases, wrong.values(), strict=True):
        status, why = expected.split(": ", 1)
        assert case["status"] == status and why in case["error"], case["error"]
    assert not any("localhost" in headers["Host"] for _, _, headers, _ in api.seen)
    assert holding(TOKEN) == []


async def test_the_project_prepares_once_for_all_cases_and_always_cleans_up(api, run):
    project = """
        before_all:
          - request: POST ${api}/api/notes
            json: {title: Fern}
            status: STATUS
            save: {id: note.id}
          - {request: "${api}/token", save: {token: auth.token}}
        after_all:
          - {call: "helpers.py:fail", with: {token: "${token}"}}
          - request: DELETE ${api}/api/notes
        """
    write("trodden.yaml", project.replace("STATUS", "201"))
    for name in "ab":
        step = "request: ${api}/api/notes?t=${token}\n  expect: {'notes[0].id': '${id}'}"
        write(f"{name}.yaml", f"case: {name}\nsteps:\n- {step}")
    cases = await run("a.yaml", "b.yaml", out="out")

    assert [(c["name"], c["status"]) for c in cases] == [
        ("a", "passed"),
        ("b", "passed"),
        ("after_all", "failed"),
    ]
    assert "trodden.yaml:9" in cases[2]["error"] and holding(TOKEN) == []
    assert [method for method, *_ in api.seen] == ["POST", "GET", "GET", "GET", "DELETE"]
    assert api.seen[2][1].endswith(TOKEN)

    write("trodden.yaml", project.replace("STATUS", "200"))
    (case,) = await run("a.yaml")
    assert case["status"] == "blocked" and "before_all failed at trodden.yaml:3" in case["error"]
    assert api.notes == []


async def test_a_live_session_runs_its_commands_too_and_nobody_else_can_answer(api, front):
    options = resolve_options(app="tin", device="android://", server=front.address, video=0)

    def drive():
        with Session(Workspace(options)) as session:
            step = {"call": "helpers.py:seed", "with": {"title": "x", "token": "t"}}
            return session.perform(step | {"expect": {"twice": "xx"}})

    assert (await to_thread(drive)).status == "passed"
    stranger = AnswerCommandRequest(run_id="0" * 16, ticket=b"guess")
    assert (await code_of(front.api.AnswerCommand(stranger)))[0] == "NOT_FOUND"


def test_pytest_prepares_once_for_all_of_its_tests(api):
    hooks = "before_all: [request: API/token]\nafter_all: [request: DELETE API/api/notes]"
    write("trodden.yaml", hooks.replace("API", api.url))
    cleanups = []
    for _ in range(2):
        keep_prepared(SimpleNamespace(add_cleanup=cleanups.append), resolve_options())
    assert [method for method, *_ in api.seen] == ["GET"]
    for cleanup in cleanups:
        cleanup()
    assert [method for method, *_ in api.seen] == ["GET", "DELETE"]


def test_mistakes_are_found_before_any_run(api):
    wrong = {
        "{run: 'sh -c \"echo ${title}\"'}": "would be read as code",
        "{run: [bash, -cx, 'echo ${title}']}": "would be read as code",
        "{run: [sh, -c, --, 'echo ${title}']}": "would be read as code",
        "{run: [node, '--eval=f(${title})']}": "would be read as code",
        "{run: 'adb shell input text ${title}'}": "would be read as code",
        "{run: 'timeout 5 ssh db seed ${title}'}": "would be read as code",
        "{run: 'pwsh -Command Add-Note ${title}'}": "would be read as code",
        "{run: 'ls | wc'}": "no shell reads",
        "{run: ['${title}']}": "holds no data",
        "{call: 'gone.py:seed'}": "no file gone.py",
        "{request: 'FETCH /x'}": "write a request as",
        "{request: 'GET /x', json: {a: 1}}": "has no body",
        "{request: 'POST /x', json: '{a'}": "a JSON text",
        "{request: '${api}', save: {id: 'a[['}}": "no JMESPath",
        "{request: '${api}', status: fine}": "a status is a number",
        "{request: '${api}', delay: 1 s}": 'needs "stub"',
        "{request: /x}": "whole URL",
        "{calculate: '__import__(1)', as: n}": "no arithmetic",
        "{totp: JBSWY3DP, as: n}": "the key is a secret",
        "{stub: /x}": "a stub needs",
        "{offline: true}": "needs a browser",
        "{assert: {type: download, value: a.csv}}": "needs a browser",
    }
    for number, step in enumerate(wrong):
        write(f"c{number}.yaml", f"case: C{number}\napp: com.example.tin\nsteps:\n- {step}")
    with pytest.raises(trodden.InputError) as raised:
        options = resolve_options(cases=(Path(),), data="data.yaml", device="android://")
        check_project(options).problems.raise_any()
    for number, why in enumerate(wrong.values()):
        own = [each for each in raised.value.problems if each.startswith(f"c{number}.yaml:4: ")]
        assert any(why in each for each in own), (why, own)


def test_a_check_that_would_never_be_read_is_refused_in_a_hook(api):
    write("trodden.yaml", "before_all: [{calculate: 1, as: n, assert: {type: status, value: 0}}]")
    with pytest.raises(trodden.InputError, match="no reply to check"):
        shared_by(resolve_options())


async def test_a_reply_proves_nothing_about_a_later_action(api, run):
    answered = "assert: {type: status, value: 200}"
    steps = {"a": f"- intent: Tap Add\n  {answered}", "b": f"- {answered}"}
    for name, step in steps.items():
        write(f"{name}.yaml", f"case: {name}\nsteps:\n- request: ${{api}}/token\n{step}")
    cases = await run("a.yaml", "b.yaml")
    assert [bool(case["steps"][1]["assertions"][0]["weak"]) for case in cases] == [True, False]
