"""The JSON-RPC of uiautomator2's server."""

import base64
import io
import json
import time

from PIL import Image

from tests.support.standins.android_dump import CLASSES, dump, text_of
from tests.support.standins.android_phone import AUTOMATOR
from tests.support.standins.phone import SCALE
from tests.support.standins.server import Hangup
from tests.support.standins.shop import STATUS_BAR

_COMMANDS = {
    "click": "tap",
    "setText": "write",
    "pressKeyCode": "key",
    "swipe": "stroke",
    "swipePoints": "stroke",
    "drag": "stroke",
    "dumpWindowHierarchy": "dump",
    "takeScreenshot": "screenshot",
}
_KEYS = {3: "home", 4: "back", 66: "enter", 67: "backspace"}
_FORBIDDEN = "java.lang.SecurityException: Injecting input events requires INJECT_EVENTS permission"


class JavaError(Exception):
    pass


class Automator:
    def __init__(self, adb):
        self.adb, self.phone = adb, adb.phone
        self.owner = None
        """The stream that started the server, which runs for as long as this is set."""
        self.dead = False
        """It still answers pings, but has lost its link to the system."""

    def kill(self):
        self.owner, self.dead = None, False

    def handle(self, body):
        """The reply's body, and the fault to apply to it."""
        request = json.loads(body)
        calls = request if isinstance(request, list) else [request]
        self.phone.requests.append("+".join(call["method"] for call in calls))
        self.phone.write_log(f"files: {body.decode()}", tag="UIAutomatorStub", pid=AUTOMATOR)
        faults = [self.phone.fault_for(_COMMANDS.get(call["method"])) for call in calls]
        if "unheard" in faults:
            raise Hangup
        replies = [self._reply(call, fault) for call, fault in zip(calls, faults, strict=True)]
        reply = replies if isinstance(request, list) else replies[0]
        return json.dumps(reply).encode(), next(filter(None, faults), None)

    def _reply(self, call, fault):
        reply = {"jsonrpc": "2.0", "id": call["id"]}
        if fault in ("lost_session", "unplug"):
            self.kill()
            self.phone.plugged = fault != "unplug"
            raise Hangup
        try:
            if self.dead or fault == "forbidden":
                raise JavaError("android.os.DeadObjectException" if self.dead else _FORBIDDEN)
            if fault == "refused":
                raise JavaError("java.lang.IllegalStateException")
            result = self._call(call["method"], list(call["params"]))
            if fault == "error":
                self.dead = True
                raise JavaError("android.os.DeadObjectException")
        except JavaError as error:
            name = str(error).partition(":")[0]
            return reply | {"error": {"code": -32001, "message": name, "data": str(error)}}
        if fault == "crash":
            self.phone.crash()
        spoilt = {
            "false": False,
            "empty": '<hierarchy rotation="0" />',
            "corrupt": str(result)[:400],
        }
        return reply | {"result": spoilt.get(fault, result)}

    def _call(self, method, arguments):
        phone = self.phone
        match method, arguments:
            case "dumpWindowHierarchy", [False, int()]:
                time.sleep(phone.profile.dump_seconds)
                return dump(phone)
            case "getLastToast", []:
                return phone.toast
            case "clearLastToast", []:
                phone.toast = None
            case "takeScreenshot", [_, int()]:
                return self._screenshot()
            case "click", [x, y, *held]:
                phone.tap(x / SCALE, y / SCALE, hold=bool(held) and held[0] >= 500)
            case ("swipe" | "drag", [*points, int()]) | ("swipePoints", [points, int()]):
                x1, y1, *_, x2, y2 = (number / SCALE for number in points)
                phone.stroke((x1, y1), (x2, y2), held=method == "drag")
            case "pressKeyCode", [int(code), *held]:
                phone.press(f"{code} with {held[0]:#x}" if held else _KEYS.get(code, str(code)))
            case "setText", [selector, str(text)]:
                self._find(selector)
                phone.write(text)
            case "getText", [selector]:
                return text_of(self._find(selector))
            case "waitForExists", [selector, int()]:
                return bool(self._find(selector))
            case "objInfo", [selector]:
                sides = (side * SCALE for side in self._find(selector).box)
                return {"bounds": dict(zip(("left", "top", "right", "bottom"), sides, strict=True))}
            case "deviceInfo", []:
                width, height = (side * SCALE for side in phone.size)
                return {
                    "displayWidth": width,
                    "displayHeight": height,
                    "displayRotation": phone.rotation,
                    "sdkInt": phone.profile.sdk,
                }
            case "setOrientation", ["natural" | "left" as direction]:
                phone.turn(int(direction == "left"))
                self.adb.shell.auto_rotate = False
            case "freezeRotation", [bool(frozen)]:
                self.adb.shell.auto_rotate = not frozen
            case "setClipboard", [None, str(text)]:
                phone.state["clipboard"] = text
            case "getClipboard", []:
                return phone.state["clipboard"] or None
            case "wakeUp", []:
                pass
            case _:
                phone.unknown.append(f"{method} {arguments}")
                raise JavaError("Method not found")
        return True

    def _screenshot(self):
        """Android 12 and later black out a secure window, where the older ones give no picture."""
        phone = self.phone
        if phone.secure and phone.profile.sdk < 31:
            return None
        data = phone.picture("JPEG")
        if phone.secure:
            image, out = Image.open(io.BytesIO(data)), io.BytesIO()
            image.paste("black", (0, STATUS_BAR * SCALE, *image.size))
            image.save(out, "JPEG")
            data = out.getvalue()
        return base64.b64encode(data).decode()

    def _find(self, selector):
        widgets = (widget for layer in self.phone.layers().values() for widget in layer.walk())
        for widget in widgets:
            own = {
                "focused": widget.focused,
                "className": CLASSES.get(widget.kind),
                "text": text_of(widget),
            }
            if all(selector[name] == own[name] for name in own.keys() & selector.keys()):
                return widget
        raise JavaError("androidx.test.uiautomator.UiObjectNotFoundException")
