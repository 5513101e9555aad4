"""A phone that answers as the one in a bundle from `trodden doctor --bundle` did.

An action moves the replay on to where it was recorded. Between two actions each request gets its
recorded answers in turn, and then the last again, so the driver need not look as often as it did.
The plain stand-in answers what the bundle lacks.
"""

import base64
import io
import json
import os
import re
import shlex
import zipfile
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest import mock

from PIL import Image

from tests.support.standins.devices import PATIENT, stand_ins
from tests.support.standins.server import Hangup
from trodden.doctor.capabilities import SAMPLE

_ACTION = re.compile(
    r"click|swipe|drag|setText|pressKeyCode|setOrientation|am "
    r"|POST (?!/session|~/appium/settings|~/wda/apps/state|~/elements)"
)
_DUMPS = ("dumpWindowHierarchy", "GET ~/source")
_LOST = object()


class Answer(NamedTuple):
    stage: int
    """How many actions had been sent."""
    key: str
    reply: Any


class Replay:
    def __init__(self, path):
        self._archive = zipfile.ZipFile(path)
        index = json.loads(self._text("bundle.json"))
        assert index["version"] == 1
        self.platform, self.app, self.url = index["platform"], index["app"], ""
        self.states = {check["subject"]: check["state"] for check in index["checks"]}
        """What the doctor found on the phone itself."""
        self.sent = []
        """The driver's actions, as (key, arguments)."""
        self.unrecorded = []
        """Those of them that the bundle has no answer to."""
        self._waiting, self._last, self._stage = list(_answers(index["exchanges"])), {}, 0

    def take(self, key, arguments=None):
        """The next reply, or None if the bundle has none."""
        if _ACTION.match(key):
            self.sent.append((key, arguments))
            if not (stage := next((a.stage for a in self._waiting if a.key == key), 0)):
                self.unrecorded.append((key, arguments))
                return None
            while self._waiting[0].stage < stage:
                passed = self._waiting.pop(0)
                self._last[passed.key] = passed
            self._stage = stage
        answer = self._last[key] = self.take_once(key) or self._last.get(key)
        if answer and answer.reply is _LOST:
            del self._last[key]
            raise Hangup
        return answer and answer._replace(reply=self._restored(answer.reply))

    def take_once(self, key):
        due = (each for each in self._waiting if each.key == key and each.stage <= self._stage)
        if answer := next(due, None):
            self._waiting.remove(answer)
        return answer

    def _restored(self, reply):
        match reply:
            case {"dump": str(name)}:
                return json.loads(self._text(name)) if name.endswith("json") else self._text(name)
            case {"picture": kind, "size": size, "brightest": brightest}:
                Image.new("L", size, brightest).save(out := io.BytesIO(), kind)
                return base64.b64encode(out.getvalue()).decode()
            case {"id": _, "result": result}:
                return {"result": self._restored(result)}
        return reply

    def _text(self, name):
        return self._archive.read(name).decode().replace("${sample}", SAMPLE)


@contextmanager
def replaying(path):
    """Gives the `Replay`, whose `url` is a device."""
    replay = Replay(path)
    with stand_ins() as servers, mock.patch.dict(os.environ, PATIENT):
        server = servers[replay.platform]
        {"android": _take_over_adb, "ios": _take_over_wda}[replay.platform](server, replay)
        replay.url = server.url
        yield replay


def _answers(exchanges):
    """A dump is left out if it only says that the screen has still not changed."""
    stage, shown, times = 0, None, 0
    for key, reply in (each for exchange in exchanges for each in _parts(exchange)):
        if _ACTION.match(key):
            stage, times = stage + 1, 2
        if key in _DUMPS:
            dump = reply.get("result", reply) if isinstance(reply, dict) else reply
            shown, times = dump, times + 1 if dump == shown else 1
            if times > 2:
                continue
        yield Answer(stage, key, reply)


def _parts(exchange):
    request, reply = exchange["request"], exchange["reply"]
    if exchange["error"] == "NotSent":
        return []
    lost = exchange["error"] and exchange["error"] != "Rejected"
    if exchange["kind"] == "rpc":
        replies = {} if lost or isinstance(reply, str) else {each["id"]: each for each in reply}
        return [(call["method"], replies.get(call["id"], _LOST)) for call in request]
    key = _route(*request[:2]) if exchange["kind"] == "wda" else shlex.join(request)
    return [(key, _LOST if lost else reply)]


def _route(method, path):
    path = re.sub(r"^/session/[^/]+", "~", path.partition("?")[0])
    return f"{method} {re.sub(r'/element/(?!active)[^/]+', '/element/*', path)}"


def _take_over_wda(wda, replay):
    plain = wda.answer

    def answer(method, path, body):
        # The session is the stand-in's own.
        if path == "/session" or not (found := replay.take(_route(method, path), body)):
            return plain(method, path, body)
        failed = isinstance(found.reply, dict) and "error" in found.reply
        return 500 if failed else 200, found.reply, None

    wda.answer = answer


def _take_over_adb(adb, replay):
    plain_run, plain_handle = adb.shell.run, adb.automator.handle

    def run(line):
        if not (found := replay.take(line.rpartition("; echo X4EXIT:$?")[0])):
            return plain_run(line)
        return f"{found.reply[1]}\nX4EXIT:{found.reply[0]}\n"

    def reply_to(call):
        if found := replay.take(call["method"], call["params"]):
            return found.reply | {"id": call["id"]}
        return json.loads(plain_handle(json.dumps(call).encode())[0])

    def log_lines(words, start=0):
        found = iter(lambda: replay.take_once(shlex.join(words)), None)
        return [line for each in found for line in each.reply]

    adb.shell.run, adb.shell.log_lines = run, log_lines
    adb.automator.handle = lambda body: (
        json.dumps([reply_to(call) for call in json.loads(body)]).encode(),
        None,
    )
