"""An OpenAI-compatible endpoint on loopback that answers from a script."""

import json
import math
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


@dataclass
class Unsure:
    answer: dict
    probability: float


def pick(control, reason="same"):
    return {"control": control, "reason": reason}


def errands(*listed):
    keys = ("do", "what", "where")
    return {"errands": [dict(zip(keys, (*each, "", ""), strict=False)) for each in listed]}


NOTHING = pick("none", "missing")


def first_choice(schema):
    if "enum" in schema:
        return schema["enum"][0]
    if "items" in schema:
        return [first_choice(schema["items"])]
    return {name: first_choice(field) for name, field in schema["properties"].items()}


class Endpoint:
    """Gives `answers` in turn, and the last one again and again. With none, the first choice."""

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
        return [request["messages"][-1]["content"] for request in self.requests]

    def choices(self, number=-1):
        return _schema(self.requests[number])["properties"]["control"]["enum"]

    def _reply(self, request):
        self.requests.append(request)
        if not self.answers:
            return _completion(first_choice(_schema(request)))
        answer = self.answers.pop(0) if len(self.answers) > 1 else self.answers[0]
        if not isinstance(answer, Raw):
            return _completion(answer)
        if answer.after:
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
            answer.after.wait(0.3)
            self.at_once -= 1
        return answer


def _schema(request):
    return request["response_format"]["json_schema"]["schema"]


def _completion(answer):
    answer, probability = (
        (answer.answer, answer.probability) if isinstance(answer, Unsure) else (answer, 1)
    )
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    key, colon, rest = text.partition(': "')
    tokens = [(key + colon, 0), (rest[:1], math.log(probability)), (rest[1:], 0)]
    logprobs = {"content": [{"token": token, "logprob": chance} for token, chance in tokens]}
    choice = {"message": {"role": "assistant", "content": text}, "logprobs": logprobs}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Raw(body=json.dumps({"choices": [choice], "usage": usage}))
