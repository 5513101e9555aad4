"""Invented results, of every kind that a report has to show."""

import io
from pathlib import Path

from google.protobuf.json_format import ParseDict
from PIL import Image

from trodden.reports.run_result import RunResult
from trodden.results import CaseRun, ScriptState
from trodden_core.rpc.blobs import BlobFolder, chunks, describe
from trodden_core.v1.result_pb2 import CaseResult

VIEWPORT = {"right": 200, "bottom": 400}
DIFF = """--- renew.script.yaml
+++ renew.script.yaml
@@ -3 +3 @@
-  - tap: button[name=Renew]
+  - tap: button[name=Extend]
"""


def png(colour):
    """Twice the viewport, as on a phone."""
    file = io.BytesIO()
    Image.new("RGB", (400, 800), colour).save(file, "png")
    return file.getvalue()


def tap(label, **fields):
    selector = {"role": "ROLE_BUTTON", "name": label}
    return {
        "action": {"tap": {}, "target": {"selector": selector}},
        "bounds": {"left": 20, "top": 100, "right": 120, "bottom": 140},
        "viewport": VIEWPORT,
        "duration_ms": 120,
        **fields,
    }


def step(intent, status="passed", **fields):
    return {"intent": intent, "status": f"STATUS_{status.upper()}", "duration_ms": 300, **fields}


def result(name, status="passed", **fields):
    known = {"name": name, "status": f"STATUS_{status.upper()}", "duration_ms": 1000}
    return ParseDict({**known, "platform": "PLATFORM_WEB", **fields}, CaseResult())


class Runs:
    """Builds cases whose pictures are in one blob folder."""

    def __init__(self, folder):
        self.folder = folder
        self.blobs = BlobFolder(folder / "blobs")

    def of(self, *cases, **fields):
        return RunResult(list(cases), self.blobs, **fields)

    def blob(self, data, media_type):
        blob = describe(data, media_type)
        for chunk in chunks(blob, data):
            self.blobs.receive(chunk)
        return {"sha256": blob.sha256, "media_type": media_type, "size": blob.size}

    def picture(self, colour):
        return self.blob(png(colour), "image/png")

    def recorded(self, colour):
        path = self.folder / f"recorded-{colour}"
        path.write_bytes(png(colour))
        return path

    def mixed(self):
        return self.of(self.passed(), self.flaky(), self.healed(), self.blocked(), self.failed())

    def passed(self):
        check = {"text": {"value": "借阅成功"}}
        steps = [
            step("打开书架", picture=self.picture("white")),
            step(
                "借阅第一本书",
                actions=[tap("借阅", rung="RUNG_MODEL")],
                checks=[{"check": check, "held": True, "weak": "it held before the step"}],
                picture=self.picture("green"),
            ),
        ]
        script = [{"intent": "打开书架", "suggestions": [{"text": {"value": "我的书架"}}]}]
        usage = {"model_calls": 2, "prompt_tokens": 1200, "completion_tokens": 30}
        passed = result("借一本书", steps=steps, script=script, usage=usage)
        return CaseRun(passed, Path("cases/borrow.yaml"), priority="P0", tags=["loans"], seed=7)

    def flaky(self):
        red = result("Pay a fine", "failed", error="The receipt did not come")
        return CaseRun(result("Pay a fine"), attempts=[red])

    def blocked(self):
        error = "Nothing answers at the app's address; start the app"
        triage = {"blame": "BLAME_ENVIRONMENT"}
        return CaseRun(result("Join the library", "blocked", error=error, triage=triage))

    def healed(self):
        heal = {
            "before": {"actions": [{"action": tap("Renew")["action"]}]},
            "after": {"actions": [{"action": tap("Extend")["action"]}]},
            "reason": "Renew is now called Extend",
            "picture": self.picture("navy"),
        }
        steps = [
            step("Open my loans", picture=self.picture("navy")),
            step("Renew the loan", "healed", heal=heal, picture=self.picture("green")),
        ]
        return CaseRun(
            result("Renew a loan", "healed", steps=steps),
            Path("my cases/renew.yaml"),
            Path("my cases/renew.script.yaml"),
            ScriptState.PROPOSED,
            DIFF,
            tags=["loans"],
            recorded_pictures={0: self.recorded("teal"), 1: self.recorded("olive")},
        )

    def failed(self, **fields):
        element = {
            "id": "button@retry",
            "role": "ROLE_BUTTON",
            "label": "Try again",
            "state": {"disabled": True},
            "row": ["Moby-Dick"],
            "bounds": {"left": 1, "top": 2, "right": 3, "bottom": 4},
        }
        check = {
            "check": {"toast": {"value": "Reserved"}},
            "expected": "the message Reserved",
            "actual": "Out of order",
        }
        steps = [
            step("Find the book", picture=self.picture("white")),
            step(
                "Reserve it",
                "failed",
                line=9,
                actions=[tap("Reserve", reason="its label is the intent", rung="RUNG_RULES")],
                checks=[check],
                picture=self.picture("red"),
                screen={"width": 200, "height": 400, "elements": [element]},
                span_id="4bf92f3577b34da6",
            ),
            step("Log out", "skipped"),
        ]
        triage = {"blame": "BLAME_APP", "reason": "It showed an error", "evidence": ["HTTP 500"]}
        failed = result(
            "Reserve a book", "failed", steps=steps, triage=triage, log=["POST /hold 500"], **fields
        )
        return CaseRun(failed, Path("cases/reserve.yaml"))

    def saying(self, text):
        """A failed, a healed and a flaky case in which every text from outside is this one."""
        cases = self.failed(error=text), self.healed(), self.flaky()
        for case in cases:
            case.path = case.script_path = Path(text.replace("\0", ""))
            case.diff = case.app = case.device = case.priority = text
            case.tags = [text]
            for each in (case.result, *case.attempts):
                _fill(each, text)
        return self.of(*cases)


def _fill(message, text):
    if message.DESCRIPTOR.name == "Blob":
        return
    for field in message.DESCRIPTOR.fields:
        value = getattr(message, field.name)
        if field.type == field.TYPE_STRING and field.is_repeated:
            value.append(text)
        elif field.type == field.TYPE_STRING:
            setattr(message, field.name, text)
        elif field.type == field.TYPE_MESSAGE and field.is_repeated:
            for item in value:
                _fill(item, text)
        elif field.type == field.TYPE_MESSAGE and message.HasField(field.name):
            _fill(value, text)
