"""A WebDriverAgent, on loopback."""

import base64
import json
import re
import threading
import uuid
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl

from tests.support.standins.ios_dump import rect, source
from tests.support.standins.phone import APP
from tests.support.standins.server import Hangup, Server

_COMMANDS = {"value": "write", "keys": "key", "actions": "stroke", "source": "dump"}
_KEYS = {"\n": "enter", "\b": "backspace"}
_RESOURCES = {6: "CAMERA", -0x40000003: "HEALTH", -0x40000005: "LOCAL_NETWORK"}


class Failure(Exception):
    def __init__(self, status, error, message=""):
        self.status, self.value = status, {"error": error, "message": message, "traceback": ""}


class WdaServer(Server):
    def __init__(self, phone, port=0):
        self.session, self.settings = None, {}
        self.simulator = self.locked = False
        self.version = phone.profile.version
        self.elements, self.adjustable = {}, {}
        super().__init__(phone, _Request, port)
        self.url = f"ios://127.0.0.1:{self.port}"

    def unplug(self):
        self.phone.plugged = False
        threading.Thread(target=self.stop).start()

    def answer(self, method, path, body):
        """The status, the value and the fault to apply to the reply."""
        phone = self.phone
        session, route, query = re.fullmatch(r"(?:/session/([^/]+))?([^?]*)\??(.*)", path).groups()
        body = dict(parse_qsl(query)) | body
        phone.requests.append(f"{method} {route}")
        verb = route.rpartition("/")[2]
        fault = phone.fault_for(_COMMANDS.get(verb, verb))
        if fault == "unplug":
            self.unplug()
        if not phone.plugged or fault == "unheard":
            raise Hangup
        if fault == "lost_session":
            self.session = None
        try:
            if session and session != self.session:
                raise Failure(404, "invalid session id", "Session does not exist")
            if fault == "refused":
                raise Failure(500, "unable to capture screen")
            handle = self._in_session if session else self._sessionless
            value = handle(method, route.strip("/").split("/"), body)
            if fault in ("error", "false"):
                raise Failure(500, "unknown error", "Timed out while synthesizing event")
        except Failure as failure:
            return failure.status, failure.value, fault
        if fault == "crash":
            phone.crash()
        return 200, {"empty": None, "corrupt": {"rect": 7}}.get(fault, value), fault

    def _sessionless(self, method, route, body):
        phone = self.phone
        match method, route, body:
            case "GET", ["status"], _:
                ios = {"simulatorVersion": self.version} if self.simulator else {"ip": None}
                return {"ready": True, "os": {"name": "iOS", "version": self.version}, "ios": ios}
            case "POST", ["session"], {"capabilities": {"alwaysMatch": dict()}}:
                self.session, self.settings = str(uuid.uuid4()), {}
                return {"sessionId": self.session, "capabilities": {}}
            case "POST", ["session"], {"capabilities": dict()}:
                return self._sessionless(method, route, {"capabilities": {"alwaysMatch": {}}})
            case "GET", ["wda", "locked"], _:
                return self.locked
            case "GET", ["screenshot"], _:
                return base64.b64encode(phone.picture("PNG")).decode()
            case "GET", ["wda", "activeAppInfo"], _:
                own = phone.front == APP and not (phone.prompt or phone.banner_dumps)
                return {"bundleId": APP if own else "com.apple.springboard", "pid": 1, "name": ""}
            case "POST", ["wda", "homescreen"], _:
                return phone.press("home")
            case "GET", ["wda", "device", "info"], _:
                return {"userInterfaceStyle": "dark" if phone.state["dark"] else "light"}
            case "POST", ["wda", "device", "appearance"], {"name": "dark" | "light" as name}:
                return phone.state.update(dark=name == "dark")
            case "POST", ["wda", "simulatedLocation"], {"latitude": north, "longitude": east}:
                return phone.state.update(place=(north, east))
            case "DELETE", ["wda", "simulatedLocation"], _:
                return phone.state.update(place=None)
        return self._unknown(method, route)

    def _in_session(self, method, route, body):
        phone = self.phone
        match method, route, body:
            case "GET", ["source"], {"format": "json"}:
                return source(phone, re.findall(r"\w+", body.get("excluded_attributes", "")))
            case "POST", ["appium", "settings"], {"settings": dict(settings)}:
                self.settings |= settings
            case "POST", ["wda", "apps", verb], {"bundleId": bundle}:
                phone.arguments = body.get("arguments", phone.arguments)
                return self._app(verb, bundle)
            case "POST", ["wda", "setPasteboard"], {"content": content}:
                phone.state["clipboard"] = base64.b64decode(content).decode() * self.simulator
            case "POST", ["wda", "getPasteboard"], _:
                return base64.b64encode(phone.state["clipboard"].encode()).decode()
            case "POST", ["wda", "resetAppAuth"], {"resource": int(resource)}:
                self._reset(resource)
            case "POST", ["wda", "tap" | "touchAndHold" as verb], {"x": x, "y": y}:
                phone.tap(x, y, hold=verb != "tap" and body["duration"] >= 0.5)
            case "POST", ["wda", "doubleTap"], {"x": x, "y": y}:
                phone.tap(x, y)
                phone.tap(x, y)
            case "POST", ["actions"], {"actions": [{"type": "pointer", "actions": steps}]}:
                start, end = ((s["x"], s["y"]) for s in steps if s["type"] == "pointerMove")
                phone.stroke(start, end, held=steps[2]["duration"] >= 500)
            case "POST", ["wda", "keys"], {"value": [key]}:
                if not phone.keyboard:
                    raise Failure(400, "invalid element state", "keyboard must be present")
                phone.press(_KEYS.get(key, key))
            case "POST", ["url"], {"url": url}:
                if not phone.open_link(url):
                    raise Failure(500, "unknown error", f"Failed to open URL {url}")
            case "GET", ["orientation"], _:
                return "LANDSCAPE" if phone.landscape else "PORTRAIT"
            case "POST", ["orientation"], {"orientation": "LANDSCAPE" | "PORTRAIT" as wanted}:
                phone.landscape = wanted == "LANDSCAPE"
            case "GET", ["element", "active"], _:
                if not (phone.keyboard and (field := phone.focused())):
                    raise Failure(404, "no such element")
                return self._reference(field)
            case "POST", ["elements"], {"using": "class name", "value": kind}:
                shown = (w for layer in phone.layers().values() for w in layer.walk())
                own = (w for w in shown if f"XCUIElementType{w.raw.get('type')}" == kind)
                self.adjustable = {str(uuid.uuid4()): widget for widget in own}
                return [{"ELEMENT": element} for element in self.adjustable]
            case _, ["element", element, verb], _ if element in self.adjustable:
                widget = self.adjustable[element]
                return rect(widget) if verb == "rect" else widget.on_adjust(*body["value"])
            case "POST", ["elements"], {"value": query}:
                buttons = (w for w in phone.layers()["app"].walk() if w.kind == "button")
                return [self._reference(w) for w in buttons if f"'{w.text}'" in query]
            case _, ["element", element, verb], _:
                return self._element(method, element, verb, body)
            case _:
                self._unknown(method, route)
        return None

    def _app(self, verb, bundle):
        phone, there = self.phone, bundle == APP and self.phone.installed
        if verb == "launch" and not there:
            raise Failure(400, "invalid argument", f"FBSApplicationLibrary has nil for {bundle}")
        match verb:
            case "launch":
                return phone.launch()
            case "terminate":
                return phone.stop()
            case "state":
                return 1 if not (there and phone.pid) else 4 if phone.front == APP else 3
        return self._unknown("POST", ["wda", "apps", verb])

    def _reset(self, resource):
        """It reaches the active app, which is SpringBoard while that shows an alert."""
        phone, name = self.phone, _RESOURCES.get(resource)
        if name == "LOCAL_NETWORK":
            raise Failure(500, "unknown error", "Failed to reset the authorization status")
        aimed = self.settings.get("defaultActiveApplication") == APP
        if (
            phone.front == APP
            and (aimed or not (phone.prompt or phone.banner_dumps))
            and name in phone.permissions
        ):
            del phone.permissions[name]
            phone.stop()

    def _reference(self, widget):
        element = str(uuid.uuid4())
        self.elements[element] = self.phone.app.screen, widget.kind, widget.key
        return {"ELEMENT": element}

    def _element(self, method, element, verb, body):
        phone = self.phone
        widgets = phone.layers()["app"].walk() if phone.front == APP else ()
        known = self.elements.get(element)
        widget = next((w for w in widgets if (phone.app.screen, w.kind, w.key) == known), None)
        if widget is None:
            raise Failure(404, "stale element reference")
        match method, verb, body:
            case "GET", "rect", _:
                return rect(widget)
            case "POST", "click", _:
                return phone.tap(widget.box.left + 1, widget.box.top + 1)
            case "POST", "clear", _:
                phone.app.values[widget.key] = ""
                return None
            case "POST", "value", {"value": list(keys)}:
                return phone.write(widget.value + "".join(keys))
        return self._unknown(method, ["element", verb])

    def _unknown(self, method, route):
        self.phone.unknown.append(f"{method} /{'/'.join(route)}")
        raise Failure(404, "unknown command", "Unhandled endpoint")


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        wda = self.server
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with wda.phone.lock:
            status, value, fault = wda.answer(self.command, self.path, json.loads(data or "{}"))
        body = json.dumps({"value": value, "sessionId": wda.session}).encode()
        spoilt = wda.spoil(fault, body)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(spoilt)

    do_POST = do_DELETE = do_GET

    def log_message(self, *arguments):
        """Keep the terminal for the tests."""
