"""A small app with a JSON API, a session cookie and exports, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOKEN, COOKIE = "tok-8f3a91c7d2e45b60", "c00k1e5e55i0n77f3a9"
CSRF = "csrf4d1e9a7b3c5f2e8d"
PAGE = """<!doctype html><meta name=viewport content="width=device-width"><h1>Notes</h1>
<label>Title <input id=t></label> <button onclick="save()">Save</button>
<button onclick="load()">Load</button> <button onclick="setTimeout(save, 700);say('Later')">Queue
</button> <a href=/notes.csv>Export</a> <a href=/broken.xlsx>Workbook</a><p id=out></p><script>
const say = (text) => { out.innerText = text };
const save = () => fetch('/api/notes', {method: 'POST', body: JSON.stringify({title: t.value}),
  headers: {'Content-Type': 'application/json'}})
  .then((r) => say(r.ok ? 'Stored' : 'Error: could not save'), () => say('Error: no connection'));
const load = () => fetch('/api/notes?page=1').then((r) => r.json())
  .then((all) => say('Listed ' + all.notes.map((n) => n.title)), () => say('Error: cannot load'));
</script>"""


class NotesApi:
    """`seen` has each request's method, path, headers and body."""

    def __init__(self):
        self.seen, self.notes = [], []
        api = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                api.seen.append((self.command, self.path, self.headers, body))
                status, headers, content = api.answer(*api.seen[-1])
                self.send_response(status)
                for name, value in headers:
                    self.send_header(name, value)
                self.end_headers()
                text = content if isinstance(content, str) else json.dumps(content)
                self.wfile.write(text.encode())

            do_POST = do_DELETE = do_GET

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, method, path, headers, body):
        file = [("Content-Disposition", "attachment")]
        match method, path.partition("?")[0]:
            case "GET", "/":
                return 200, [("Content-Type", "text/html")], PAGE
            case "POST", "/login":
                cookies = [f"sid={COOKIE}; HttpOnly", f"csrf={CSRF}"]
                return 303, [("Location", "/me"), *(("Set-Cookie", c) for c in cookies)], ""
            case _, "/me":
                known = COOKIE in headers.get("Cookie", "")
                return 200 if known else 401, [], {"known": known, "echo": headers.get("Cookie")}
            case _, "/token":
                return 200, [], {"auth": {"token": TOKEN}}
            case _, "/away":  # This very server, under a name that the tests do not allow.
                return 302, [("Location", self.url.replace("127.0.0.1", "localhost"))], ""
            case "POST", "/api/notes":
                self.notes.append({"id": len(self.notes) + 7, **json.loads(body)})
                return 201, [], {"note": self.notes[-1]}
            case "GET", "/api/notes":
                return 200, [], {"notes": self.notes}
            case "DELETE", "/api/notes":
                self.notes.clear()
                return 204, [], ""
            case _, "/notes.csv":
                return (
                    200,
                    file,
                    "id,title\n" + "".join(f"{n['id']},{n['title']}\n" for n in self.notes),
                )
            case _, "/broken.xlsx":
                return 200, file, "PK and no more"
        return 404, [], {"error": "no such thing", "sent": headers.get("Authorization")}
