"""An OpenAI-compatible endpoint on loopback that answers from a script."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A reply as it is, instead of a completion."""

    status: int = 200
    body: str = "{}"
    after: threading.Event | None = None


def number_of(label, prompt):
    """The number that the outline of the present screen gives the first element with this text."""
    outline = prompt.rpartition("The NEW screen:")[2]
    quoted = re.escape(json.dumps(label, ensure_ascii=False))
    return int(re.search(rf"\[(\d+)\] (?:[\w()]+ )?{quoted}", outline)[1])


def do(verb, on=None, value="", looking=False):
    """`on` is a label, or an element's number."""
    return {"do": verb, "on": on, "value": value, "looking": looking}


def plan(*actions, then="done"):
    def answer(prompt):
        numbered = [
            {**each, "on": number_of(each["on"], prompt)} if isinstance(each["on"], str) else each
            for each in actions
        ]
        return {"reason": "as scripted", "actions": numbered, "then": then}

    return answer


def pick(label):
    return plan(do("tap", label))


def look(label):
    return plan(do("tap", label, looking=True), then="continue")


def point(*labels):
    return lambda prompt: {"parts": [str(number_of(label, prompt)) for label in labels]}


def split(*steps, name=""):
    """Each step is an intent, or an intent with its expectations."""
    listed = ([step] if isinstance(step, str) else step for step in steps)
    return {"name": name, "steps": [{"intent": i, "expect": expect} for i, *expect in listed]}


NOTHING = plan(then="cannot")


class Endpoint:
    """Gives `answers` in turn, and the last one again and again. A callable gets the prompt."""

    def __init__(self):
        self.answers, self.requests, self.keys, self.traces = [], [], [], []
        self.at_once = self.most_at_once = 0
        endpoint = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._send(Raw(body=json.dumps({"data": [{"id": "listed"}]})))

            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                endpoint.keys.append(self.headers["Authorization"])
                endpoint.traces.append(self.headers["traceparent"])
                self._send(endpoint._reply(body))

            def _send(self, raw):
                with suppress(OSError):
                    self.send_response(raw.status)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Retry-After-Ms", "1")
                    self.end_headers()
                    self.wfile.write(raw.body.encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def script(self, *answers):
        self.answers, self.requests, self.most_at_once = list(answers), [], 0

    @property
    def prompts(self):
        return [_prompt(request) for request in self.requests]

    def _reply(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if len(self.answers) > 1 else [*self.answers, NOTHING][0]
        if callable(answer):
            answer = answer(_prompt(request))
        if not isinstance(answer, Raw):
            return _completion(answer)
        if answer.after:
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
            answer.after.wait(0.3)
            self.at_once -= 1
        return answer


def _prompt(request):
    content = request["messages"][1]["content"]
    return content if isinstance(content, str) else content[-1]["text"]


def _completion(answer):
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    choice = {"message": {"role": "assistant", "content": text}}
    usage = {"prompt_tokens": 2000, "completion_tokens": 10}
    return Raw(body=json.dumps({"choices": [choice], "usage": usage}))
