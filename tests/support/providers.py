"""Stand-ins on loopback for model providers, each with the quirks that it documents or reports.

A token is a word here. The "model" gives `answer` if it was bound by the schema or shown it, and
prose otherwise.
"""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

THOUGHTS = 900


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **details):
        self.status, self.headers = status, headers or {}
        self.error = {"message": message, **details}


def nodes(value):
    if isinstance(value, dict | list):
        if isinstance(value, dict):
            yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from nodes(each)


def text_of(request):
    parts = nodes(request["messages"])
    texts = (part.get("text") or part.get("content") for part in parts)
    return " ".join(text for text in texts if isinstance(text, str))


def format_of(request):
    return request.get("response_format", {}).get("type")


def schema_of(request):
    return request.get("response_format", {}).get("json_schema", {}).get("schema", {})


class Provider:
    """Takes every request. `script` holds texts, refusals and whole bodies to give first."""

    models = ({"id": "pilot"},)
    context = 8192
    limit_fields = ("max_tokens", "max_completion_tokens")
    enforces, thinks = True, False
    overflow = picture_refusal = None

    def __init__(self, answer=None):
        self.answer, self.script, self.requests, self.headers = answer, [], [], []
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self._send(lambda: provider.get(self.path))

            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                provider.requests.append(request)
                self._send(lambda: provider.post(self.path, request))

            def _send(self, reply):
                provider.headers.append(self.headers)
                try:
                    status, headers, body = 200, {}, reply()
                except Refusal as refusal:
                    status, headers = refusal.status, refusal.headers
                    body = provider.wrap(refusal.error)
                with suppress(OSError):
                    self.send_response(status)
                    for header in {"Content-Type": "application/json", **headers}.items():
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def wrap(self, error):
        return {"error": error}

    def get(self, path):
        if path != "/v1/models":
            raise Refusal(404, "Not Found")
        return {"object": "list", "data": list(self.models)}

    def post(self, path, request):
        if path != "/v1/chat/completions":
            raise Refusal(404, "Not Found")
        scripted = self.script.pop(0) if self.script else None
        if callable(scripted):
            scripted = scripted()
        if isinstance(scripted, Refusal):
            raise scripted
        if isinstance(scripted, dict | bytes):
            return scripted
        self.check(request)
        if self.picture_refusal and any("image_url" in part for part in nodes(request["messages"])):
            raise Refusal(*self.picture_refusal)
        read = len(text_of(request).split())
        limit = next((request[name] for name in self.limit_fields if name in request), None)
        if self.overflow and self.overflows(read, limit):
            raise Refusal(400, self.overflow)
        words = (self.write(request) if scripted is None else scripted).split(" ")
        room = min(limit or self.context, self.context - read if self.overflow else self.context)
        thoughts = min(THOUGHTS, room) if self.thinks else 0
        written = words[: room - thoughts]
        return self.completion(" ".join(written), written != words, read, len(written), thoughts)

    def check(self, request):
        pass

    def overflows(self, read, limit):
        return read >= self.context

    def write(self, request):
        answer = self.answer(request) if callable(self.answer) else self.answer
        text = json.dumps(answer, ensure_ascii=False)
        if self.enforces and format_of(request) == "json_schema":
            return text
        if '"properties"' not in text_of(request):
            return "I would be glad to help."
        return text if format_of(request) == "json_object" else f"Here:\n```json\n{text}\n```"

    def completion(self, text, cut_off, read, written, thoughts):
        message = {"role": "assistant", "content": text}
        return {
            "choices": [{"message": message, "finish_reason": "length" if cut_off else "stop"}],
            "usage": {
                "prompt_tokens": read,
                "completion_tokens": written + thoughts,
                "total_tokens": read + written + thoughts,
                "completion_tokens_details": {"reasoning_tokens": thoughts},
            },
        }


class Vllm(Provider):
    models = ({"id": "pilot", "owned_by": "vllm", "max_model_len": 8192},)
    overflow = (
        "'max_tokens' or 'max_completion_tokens' is too large. "
        "This model's maximum context length is 8192 tokens"
    )
    picture_refusal = 400, "pilot is not a multimodal model"

    def overflows(self, read, limit):
        return read + (limit or 1) > self.context


class VllmThinking(Vllm):
    thinks = True


class LlamaServer(Provider):
    models = ({"id": "pilot", "meta": {"n_ctx": 8192, "n_ctx_train": 131072}},)
    overflow = "request (9000 tokens) exceeds the available context size (8192 tokens)"
    picture_refusal = 500, "image input is not supported - hint: you may need to provide the mmproj"


class Ollama(Provider):
    """Cuts a long prompt without saying so."""

    models = ({"id": "pilot:latest", "owned_by": "library"}, {"id": "embedder:latest"})
    context, limit_fields, thinks = 4096, ("max_tokens",), True
    picture_refusal = 400, "this model does not support image input"

    def get(self, path):
        loaded = {"models": [{"name": "pilot:latest", "context_length": self.context}]}
        return loaded if path == "/api/ps" else super().get(path)

    def completion(self, text, cut_off, read, written, thoughts):
        body = super().completion(text, cut_off, read, written, thoughts)
        body["choices"][0]["message"]["reasoning"] = "Hmm. " * thoughts
        # Punctuation and the chat template make a real count larger than that of the words.
        kept = 2 * read + 20 if read < self.context else self.context // 2 + 2
        body["usage"] = {"prompt_tokens": kept, "completion_tokens": written + thoughts}
        return body | {"system_fingerprint": "fp_ollama"}


class OpenAi(Provider):
    models = ({"id": "embedder"}, {"id": "pilot"})
    context = 20_000
    overflow = "This model's maximum context length is 20000 tokens."

    def check(self, request):
        choices = []
        for node in nodes(schema_of(request)):
            choices += node.get("enum", [])
            if {"oneOf", "allOf", "default", "discriminator"} & node.keys():
                raise Refusal(400, "Invalid schema for response_format: keyword not permitted")
            if node.get("type") == "object" and (
                node.get("additionalProperties") is not False
                or node.get("required") != list(node["properties"])
            ):
                raise Refusal(400, "Invalid schema for response_format: 'required' is required")
        if len(choices) > 1000 or any({'"', "\n"} & set(str(each)) for each in choices):
            raise Refusal(400, "Invalid schema for response_format: not allowed in string literals")


class OpenAiReasoning(OpenAi):
    thinks = True

    def check(self, request):
        if "max_tokens" in request:
            raise Refusal(
                400,
                "Unsupported parameter: 'max_tokens' is not supported with this model. "
                "Use 'max_completion_tokens' instead.",
            )
        if request.get("temperature", 1) != 1:
            raise Refusal(400, "Unsupported value: 'temperature' does not support 0.2")
        super().check(request)


class Anthropic(Provider):
    """As its users report it: it takes a strict schema without limits, and no JSON mode."""

    context, overflow = 20_000, "prompt is too long: 30000 tokens > 20000 maximum"

    def get(self, path):
        raise Refusal(401, "Invalid bearer token")

    def check(self, request):
        if "temperature" in request:
            raise Refusal(400, "`temperature` is deprecated for this model.")
        if format_of(request) == "json_object":
            raise Refusal(400, "response_format.type: Input should be 'json_schema'")
        if self.enforces and any("maxItems" in node for node in nodes(schema_of(request))):
            raise Refusal(400, "schema: For 'array' type, property 'maxItems' is not supported")


class AnthropicAsDocumented(Anthropic):
    enforces = False


class Gemini(Provider):
    models = ({"id": "models/pilot"}, {"id": "models/embedder"})
    context, thinks = 20_000, True
    overflow = "The input token count (30000) exceeds the maximum number of tokens allowed (20000)."

    def wrap(self, error):
        return [{"error": {"code": 400, "status": "INVALID_ARGUMENT", **error}}]

    def check(self, request):
        for name in {"logprobs", "top_logprobs", "enable_thinking"} & request.keys():
            raise Refusal(400, f'Invalid JSON payload received. Unknown name "{name}"')
        for node in nodes(schema_of(request)):
            if "const" in node or not all(c and isinstance(c, str) for c in node.get("enum", [])):
                raise Refusal(400, "response_schema.enum[0]: cannot be empty")

    def completion(self, text, cut_off, read, written, thoughts):
        body = super().completion(text, cut_off, read, written, 0)
        body["usage"]["total_tokens"] += thoughts
        if not text:
            del body["choices"][0]["message"]
        return body


class DashScope(Provider):
    context, enforces = 20_000, False
    overflow = "InternalError.Algo.InvalidParameter: Range of input length should be [1, 20000]"
    picture_refusal = 400, "The error info is [Unexpected item type in content]."

    def check(self, request):
        self.check_thinking(request)
        if format_of(request) and "json" not in text_of(request).lower():
            raise Refusal(
                400,
                "'messages' must contain the word 'json' in some form, "
                "to use 'response_format' of type 'json_object'.",
            )

    def check_thinking(self, request):
        if request.get("enable_thinking", True):
            raise Refusal(
                400, "parameter.enable_thinking must be set to false for non-streaming calls"
            )


class DashScopeThinking(DashScope):
    thinks = True

    def check_thinking(self, request):
        if request.get("enable_thinking") is False:
            raise Refusal(400, "The value of the enable_thinking parameter is restricted to True.")
        if format_of(request):
            raise Refusal(400, "Json mode response is not supported when enable_thinking is true")


class DeepSeek(Provider):
    overflow = "This model's maximum context length is 8192 tokens."
    picture_refusal = 400, "unknown variant `image_url`, expected `text`"

    def check(self, request):
        if format_of(request) == "json_schema":
            raise Refusal(400, "This response_format type is unavailable now")
