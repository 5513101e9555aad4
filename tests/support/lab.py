"""Runs a case against pages that a test writes, through the real services and Chromium."""

import textwrap
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trodden

_FRAME = """<!doctype html><meta charset=utf-8>
<meta name=viewport content="width=device-width,initial-scale=1">
<style>button,a,label{display:block;margin:8px;min-height:24px}
.veil{position:fixed;inset:0;background:#0008}.veil>div{margin:200px 30px;background:#fff}</style>
<script>
const did = (what) => fetch('/did/' + what, {method: 'POST'});
const say = (innerText) =>
  document.body.append(Object.assign(document.createElement('p'), {innerText}));
</script><body>"""


def dialog(content):
    return f"<div class=veil><div role=dialog aria-modal=true>{content}</div></div>"


CLOSE = "this.closest('.veil').remove()"


class Lab:
    """`pages` maps a path to its body. `did` lists what the pages told the server with did()."""

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.pages, self.did, self.statuses = {}, [], {}
        self.case_file, self.script_file = folder / "case.yaml", folder / "case.script.yaml"
        lab = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = self.path.partition("?")[0]
                self.send_response(lab.statuses.get(path, 200))
                self.send_header("Content-Type", "text/html")
                self.end_headers()
                self.wfile.write((_FRAME + lab.pages.get(path, "")).encode())

            def do_POST(self):
                lab.did.append(self.path.removeprefix("/did/"))
                self.do_GET()

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def write(self, steps):
        self.case_file.write_text("case: Trial\n" + textwrap.dedent(steps), encoding="utf-8")

    def run(self, home=None, steps=None, *, timeout=1.5, **options):
        """Returns the case as report.json describes it."""
        if home is not None:
            self.pages["/"] = home
        if steps is not None:
            self.write(steps)
        self.did.clear()
        options.setdefault("video", 0)
        self.result = trodden.Runner(
            self.case_file, app=self.url, stack=self.stack, timeout=timeout, **options
        ).run()
        return self.result.to_dict()["cases"][0]

    def record(self, home, steps, **options):
        case = self.run(home, steps, timeout=5, **options)
        assert case["status"] == "passed", case["error"]
        return case
