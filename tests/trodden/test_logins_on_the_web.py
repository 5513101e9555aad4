"""Kept log-ins and two actors in Chromium, against a small board with accounts."""

import html
import json
import secrets
import threading
from asyncio import to_thread
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest

import trodden
from device_agent.service import DeviceService
from tests.support.pool import Pool, Process
from trodden.mcp_server.project import Project
from trodden.mcp_server.tools import Tools

pytestmark = pytest.mark.slow

PASSWORD = "Quince-41-ladder"
HEAD = "<!doctype html><meta name=viewport content='width=device-width'><title>Board</title>"
FORM = """<form method=post action=/in><p><label>Username <input name=u></label>
<p><label>Password <input name=p type=password></label><p><button>Log in</button></form>"""
STORE = """<script>localStorage.auth = JSON.stringify({{token: "L{0}", name: "{1}"}});
sessionStorage.tab = "{1}"; location.replace("/")</script>"""
BOARD = """<h1>Board</h1><p id=who></p><p>Cookie {cookie}</p><p id=kept></p>
<form method=post action=/post><label>Message <input name=m></label><button>Post</button></form>
<ul>{posts}</ul><script>const auth = JSON.parse(localStorage.auth);
who.innerText = `Hello ${{auth.name}} in the tab of ${{sessionStorage.tab}}`;
kept.innerText = auth.token; console.log(document.cookie, auth.token)</script>"""
STATE = """<button id=copy>Copy the code</button><p id=state></p><script>
copy.onclick = () => navigator.clipboard.writeText("Code 7 for " + auth.name);
state.innerText = [navigator.language, new Date().getFullYear(), new Date().getTimezoneOffset(),
  matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"].join(" ")</script>"""
FILES = {
    "trodden": """
timeout: 3
sessions:
  ann:
    use: log-in
    with: {name: ann, password: "${secret:BOARD_PASSWORD}"}
    valid: page contains "Hello ann in the tab of ann"
  bob:
    use: log-in
    with: {name: bob, password: "${secret:BOARD_PASSWORD}"}
    valid: page contains "Hello bob in the tab of bob"
""",
    "log-in.flow": """
flow: Log in
params: [name, password]
steps:
  - intent: Log in
    data: {Username: "${name}", Password: "${password}"}
""",
    "alone": 'case: Alone\nsession: ann\nsteps:\n  - assert: page contains "Cookie"\n',
    "both": """
case: Both
actors: {ann: {session: ann}, bob: {session: bob}}
data: {news: "News ${random_int}"}
steps:
  - intent: Type "${news}" into Message and tap Post
  - actor: bob
    intent: Refresh the page
    assert: [page contains "Hello bob", 'page contains "ann wrote ${news}"']
""",
}


class Board(BaseHTTPRequestHandler):
    def do_GET(self):
        cookie = self.headers.get("Cookie", "").removeprefix("sid=")
        posts = "".join(f"<li>{html.escape(post)}" for post in self.server.posts)
        known = cookie in self.server.users
        self.reply(BOARD.format(cookie=cookie, posts=posts) + STATE if known else FORM)

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if self.path == "/post":
            user = self.server.users[self.headers["Cookie"].removeprefix("sid=")]
            self.server.posts.append(f"{user} wrote {form['m'][0]}")
            return self.reply("", 303, Location="/")
        assert form["p"] == [PASSWORD]
        cookie, token = secrets.token_hex(12), secrets.token_hex(12)
        self.server.users[cookie] = form["u"][0]
        self.server.tokens += [cookie, token]
        store = STORE.format(token, form["u"][0])
        if not self.server.uses_the_tab:
            store = store.replace("sessionStorage", "window")
        return self.reply(store, **{"Set-Cookie": f"sid={cookie}"})

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((HEAD + body).encode())

    def log_message(self, *arguments):
        pass


def write(files):
    for name, text in files.items():
        Path(f"{name}.yaml").write_text(text)


@contextmanager
def board(uses_the_tab=True):
    with ThreadingHTTPServer(("127.0.0.1", 0), Board) as server:
        server.users, server.posts, server.tokens = {}, [], []
        server.uses_the_tab = uses_the_tab
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_users_log_in_once_see_each_other_and_leak_no_token(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BOARD_PASSWORD", PASSWORD)
    write(FILES)
    said = []

    with board() as server, trodden.Stack() as stack:
        with Path("trodden.yaml").open("a") as project:
            project.write(f"app: http://127.0.0.1:{server.server_port}/\n")

        def run(*cases, **options):
            result = trodden.Runner(list(cases), stack=stack, out="out", **options).run()
            said.append(json.dumps(result.to_dict()))
            return [case.result.error for case in result.cases]

        assert run("alone.yaml", "both.yaml") == ["", ""]
        assert list(server.users.values()) == ["ann", "bob"]

        server.users.clear()
        for kept in Path("home/logins").glob("*.login"):
            kept.unlink()
        assert run("alone.yaml", "both.yaml", mode="replay", workers=2) == ["", ""]
        assert sorted(server.users.values()) == ["ann", "bob"]

        server.users.clear()
        Path("red.yaml").write_text(FILES["alone"].replace("Cookie", "Biscuit"))
        assert "Biscuit" in run("red.yaml", timeout=1)[0]
        assert "the kept log-in has expired" in said[-1]
        assert "Cookie ${secret:" in said[-1]

        tools = Tools(Project({}), stack)
        steps = [
            {"session": "ann"},
            {"session": "bob", "actor": "bob"},
            'Type "Tea ${random_int}" into Message and tap Post',
            {"actor": "bob", "intent": "Refresh the page"},
        ]
        try:
            said += tools.open(actors=["ann", "bob"], steps=steps)
            said += tools.check(['page contains "ann wrote Tea ${random_int}"'])
            said += tools.save("Tea")
        finally:
            tools.close()
        assert "Hello bob" in "".join(said[3:])
        assert Path("tea.script.yaml").read_text().count("- use: log-in") == 2

    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    everything = b"".join([*written, *(text.encode() for text in said)])
    assert [each for each in (PASSWORD, *server.tokens) if each.encode() in everything] == []


TOKYO = """
case: Tokyo
session: ann
start: {locale: ja-JP}
steps:
  - set_time_zone: Asia/Tokyo
  - set_clock: 2031-03-04T09:00
  - set_appearance: dark
  - set_clipboard: Nothing yet
  - launch_app:
    assert: page contains "ja-JP 2031 -540 dark"
  - intent: Tap Copy the code
    assert: {type: clipboard, value: Code 7 for ann, mode: exact}
  - intent: Tap Copy the code
    assert: {type: clipboard, value: Code 7}
"""
PLAIN = """
case: Plain
session: ann
start: {locale: ja-JP}
steps:
  - assert:
      - page contains "light"
      - {type: request, value: GET /, times: 1}
      - {type: request, value: POST /in, not: true}
  - intent: Tap Copy the code
    assert: {type: clipboard, value: Code 7}
"""


async def test_a_server_reuses_a_log_in_and_sets_the_state_for_one_case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BOARD_PASSWORD", PASSWORD)
    files = FILES | {"first": PLAIN, "later": PLAIN, "tokyo": TOKYO}
    write({name: text.replace(" in the tab of ann", "") for name, text in files.items()})
    agent = await Process().start(DeviceService())
    try:
        async with Pool(tmp_path / "store.db", tmp_path / "evidence") as pool:
            await pool.executor(asks=agent.address)
            front = await pool.executor(max_runs=0)
            with board(uses_the_tab=False) as server:
                cases, app = ["first.yaml", "tokyo.yaml", "later.yaml"], server.server_port
                runner = trodden.Runner(
                    cases, app=f"http://127.0.0.1:{app}/", server=front.address, out="out"
                )
                results = [case.result for case in (await to_thread(runner.run)).cases]
    finally:
        await agent.stop()

    assert [each.error for each in results] == [""] * 3
    assert list(server.users.values()) == ["ann"]
    checks = (check for each in results for step in each.steps for check in step.checks)
    weak = [bool(check.weak) for check in checks if check.check.HasField("clipboard")]
    assert sorted(weak) == [False, False, False, True]
    everything = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [each for each in (PASSWORD, *server.tokens) if each.encode() in everything] == []
