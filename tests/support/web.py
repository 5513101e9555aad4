"""Pages served on loopback, and a web driver worked by the names on them."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from device_agent.driver import Launch
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import App

HEAD = '<!doctype html><meta name="viewport" content="width=device-width">'
PATIENCE = 20


class Pages(ThreadingHTTPServer):
    """`bodies` maps a path to its HTML, to a status and HTML, or to a function of the handler."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.bodies = {}
        self.requests = []
        self.release = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.other_site = f"http://localhost:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def slowly(self, body, seconds=0.4):
        return lambda _: time.sleep(seconds) or body

    def when_released(self, body):
        release = self.release
        return lambda _: release.wait() and body


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(f"{self.command} {path}")
        reply = self.server.bodies.get(path, (404, "Not found"))
        reply = reply(self) if callable(reply) else reply
        if reply is None:
            return
        status, body = reply if isinstance(reply, tuple) else (200, reply)
        with suppress(OSError):
            self.send_response(status)
            if status == 401:
                self.send_header("WWW-Authenticate", 'Basic realm="staff"')
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body.encode())))
            self.end_headers()
            self.wfile.write(body.encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Visit:
    """A driver with its latest snapshot."""

    def __init__(self, driver):
        self.driver = driver

    @classmethod
    async def start(cls, backend, url, device="web://", locale="", **launch):
        app = App(id=url, locale=locale)
        visit = cls(await backend.launch(device, Launch(app, PATIENCE, **launch)))
        await visit.look()
        return visit

    async def look(self, timeout=PATIENCE):
        self.snapshot = await self.driver.observe(timeout)
        self.tree = self.snapshot.tree
        return self.snapshot

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.lines
            await self.driver.wait_for_change(PATIENCE)
            await self.look()

    async def send(self, name=None, to=None, **kind):
        await self.driver.perform(Action(**kind), name and self[name], to and self[to])

    async def do(self, name=None, timeout=PATIENCE, **action):
        await self.send(name, **action)
        return await self.look(timeout)

    async def tap(self, name, **options):
        return await self.do(name, tap={}, **options)

    async def type(self, name, text, clear=True):
        await self.do(name, input_text={"text": text, "clear_first": clear})
        return self[name].value

    def __getitem__(self, name):
        """The node with this key, name or text; a control before its label."""
        named = [n for n in self.tree.nodes if name in (n.key, n.name, n.text.strip())]
        assert named, f"no {name!r} among {self.lines}"
        return max(named, key=lambda node: node.clickable)

    @property
    def lines(self):
        texts = (node for node in self.tree.nodes if node.text)
        return "".join(n.text if n.inline else f"\n{n.text}" for n in texts).split("\n")[1:]

    @property
    def uncovered(self):
        return [node.text for node in self.tree.nodes if node.text and not node.covered]

    @property
    def dialogs(self):
        return [node.key for node in self.tree.nodes if node.window]
