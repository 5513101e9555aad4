"""Flows that compute, imported and run on a server's phone against a small API."""

import json
import subprocess
import sys
import threading
from asyncio import to_thread
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import trodden
from tests.support.pool import Pool
from trodden.checking import check_project
from trodden.errors import InputError
from trodden.maestro.importing import import_flows
from trodden.running import javascript_engine
from trodden.suites.options import resolve_options

TOKEN = "tok-5521-quince-ladder"
HEADING = "appId: tin\nenv: {API: 'URL', WHO: ann}\nonFlowStart: [runScript: lib.js]\n---\n"
LIBRARY = """
const sent = [];
output.send = text => {
  const response = http.post(`${API}/notes`, {headers: {"X-Count": sent.length}, body: text});
  sent.push(text);
  return json(response.body);
};
output.n = 0;
"""
FLOWS = {
    "computes": """
- evalScript: ${output.user = output.send(WHO.toUpperCase() + ' on ' + maestro.platform)}
- runFlow:
    when: {true: "${output.user.token.length < 3}"}
    commands: [evalScript: "${output.send('never')}"]
- repeat:
    while: {true: "${output.n < 2}"}
    commands:
      - runFlow: {file: parts/send.yaml, env: {TEXT: "round ${++output.n}"}}
- runFlow:
    when: {true: "${output.n - 2}"}
    commands: [evalScript: "${output.send('never')}"]
- runFlow: {file: parts/send.yaml, env: {TEXT: "${output.user.token}"}}
- runFlow: {file: parts/send.yaml, env: {TEXT: "${output.nothing ?? ''}"}}
- assertTrue: ${output.n === 2 && typeof sent === 'undefined'}
""",
    "untrue": "- assertTrue: ${output.n}",
    "throws": "- evalScript: ${output.user.name}",
    "pattern": "- assertNotVisible: ${'Count' + output.n.toString().replace('0', '.*')}",
    "elsewhere": "- evalScript: ${http.post(API.replace('127.0.0.1', 'localhost'))}",
}


class Notes(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.notes.append((int(self.headers["X-Count"]), text))
        self.send_response(201)
        self.end_headers()
        self.wfile.write(json.dumps({"token": TOKEN}).encode())

    def do_GET(self):
        self.server.notes.append(self.headers["X-Key"])
        onward = self.path.partition("?")[2]
        self.send_response(302 if onward else 200)
        self.send_header("Location", onward)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture
def api(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with HTTPServer(("127.0.0.1", 0), Notes) as api:
        api.notes, api.url = [], f"http://127.0.0.1:{api.server_port}"
        threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("TRODDEN_ALLOWED_HOSTS", api.url.removeprefix("http://"))
        write("flows/lib.js", LIBRARY)
        write("flows/parts/send.yaml", "appId: tin\n---\n- evalScript: ${output.send(TEXT)}")
        for name, commands in FLOWS.items():
            write(f"flows/{name}.yaml", HEADING.replace("URL", api.url) + commands)
        assert all(flow.complete for flow in import_flows(Path("flows"), Path("cases")).flows)
        yield api
        api.shutdown()


@pytest.mark.slow
async def test_a_case_has_one_engine_of_its_own_where_the_command_runs(api, tmp_path):
    write("cases/hangs.yaml", "case: hangs\nsteps: [{javascript: 'for (;;);', timeout: 0.2}]")
    async with Pool(tmp_path / ".store.db", tmp_path / ".evidence") as pool:
        await pool.agent(server := await pool.executor())
        options = {"app": "tin", "server": server.address, "video": 0, "out": "out"}
        result = await to_thread(trodden.Runner("cases", device="android://", **options).run)

    errors = {case.name: case.result.error for case in result.cases}
    assert errors.pop("computes") == ""
    assert api.notes == [*enumerate(["ANN on android", "round 1", "round 2", TOKEN, ""])]
    causes = {
        "untrue": "expected that the reply",
        "throws": "TypeError",
        "pattern": "the value is a pattern",
        "elsewhere": "TRODDEN_ALLOWED_HOSTS",
        "hangs": "did not end in 0.2 s",
    }
    assert {name: error for name, error in errors.items() if causes[name] not in error} == {}
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert TOKEN.encode() not in written


def test_a_script_that_has_gone_or_broken_since_the_import_keeps_its_case_from_running(api):
    options = resolve_options(cases=(Path("cases/untrue.yaml"),))
    write("flows/lib.js", "output.a = (")
    with pytest.raises(InputError, match=r"untrue.yaml:\d+: ../flows/lib.js has a mistake"):
        check_project(options).problems.raise_any()
    Path("flows/lib.js").unlink()
    with pytest.raises(InputError, match="is not there"):
        check_project(options).problems.raise_any()


def engine(code, seconds=60):
    line, words = (
        json.dumps([code, {}, "web", seconds]),
        [sys.executable, javascript_engine.__file__],
    )
    return subprocess.run(words, input=line, capture_output=True, text=True, timeout=120)


@pytest.mark.slow
def test_a_redirect_takes_no_header_to_another_origin(api, monkeypatch):
    monkeypatch.setenv("TRODDEN_ALLOWED_HOSTS", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Notes) as other:
        other.notes, url = api.notes, f"{api.url}/?http://127.0.0.1:{other.server_port}/"
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        ended = engine(f"http.get('{url}', {{headers: {{'X-Key': '{TOKEN}'}}}}).status")
        other.shutdown()
    assert (json.loads(ended.stdout), api.notes) == ([False, "200"], [TOKEN, None])


def test_an_endless_loop_ends_though_nobody_is_left_to_stop_it():
    assert engine("for (;;);", 0.01).returncode == 1


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("(async () => { await 1; throw new Error('no') })()", [True, "Error: no"]),
        ("(async () => await 7)()", [False, "7"]),
        ("new Promise(() => {})", [True, "its promise is never settled"]),
    ],
)
def test_a_promise_is_waited_for(code, outcome):
    assert json.loads(engine(code).stdout) == outcome
