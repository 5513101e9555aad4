"""Turns each Maestro command that holds no other commands into steps."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from trodden.files.emit import Inline
from trodden.files.limits import MAX_ROUNDS
from trodden.files.nodes import Fields, Node
from trodden.maestro import selectors
from trodden.maestro.conditions import replies, script_test
from trodden.maestro.flows import keys_of, options_of
from trodden.maestro.selectors import presence, selector_in, selector_of
from trodden.maestro.variables import COPIED, Scope, Step, Value
from trodden_core.datamodel.device_state import argument_in, permission_in, place_in
from trodden_core.datamodel.enums import DIRECTIONS

OPTIONAL_SECONDS = "7"
"""How long Maestro looks for what need not be there."""
_FOCUS = "node[focused]"
_ERASED = 50
_TAP_KEYS = ("point", "repeat", "delay", "retryTapIfNoChange", "waitUntilVisible")
_SETTLING = "waitToSettleTimeoutMs"
_WAYS = {name: name for name in DIRECTIONS.values}
_KEYS = {name: name for name in ("enter", "backspace", "home", "tab", "escape")} | {
    f"remote dpad {way}": way for way in _WAYS
}
_ANSWERS = {"allow": "allow", "deny": "deny", "unset": "reset"}
_RANDOM = {
    "inputRandomText": "random_string",
    "inputRandomNumber": "random_digits",
    "inputRandomEmail": "fake.email",
    "inputRandomPersonName": "fake.name",
    "inputRandomCityName": "fake.city",
    "inputRandomCountryName": "fake.country",
    "inputRandomColorName": "fake.color_name",
}


@dataclass
class Command:
    """One command, and where it stands."""

    name: str
    node: Node
    scope: Scope
    app: str
    """The flow's own, as a template."""
    note: Callable[[Node, str], None]
    drawn: Callable[[Node, str], str]
    """Gives the placeholder of a value of its own from a generator."""
    optional: bool = False
    """It says so, and its steps have yet to."""
    label: str = ""

    def options(self, *known: str, alone: str = "") -> Fields:
        fields = options_of(self.node, self.name, (*known, alone, "label", "optional"), alone)
        self.optional, self.label = fields.flag("optional"), fields.text("label")
        return fields

    def take_optional(self, *others: Fields) -> bool:
        optional, self.optional = self.optional, False
        return optional or any(each.flag("optional") for each in others)

    def template(self, fields: Fields, key: str) -> str:
        return self.scope.template(fields[key], f'"{key}"')

    def number(self, fields: Fields, key: str, default: int) -> int:
        if key not in fields:
            return default
        text = (self.scope.value(fields[key], f'"{key}"').known or "").replace("_", "")
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?", text):
            raise fields[key].error(f'"{key}" must be a number that the flows themselves give')
        return int(float(text))

    def rounds(self, fields: Fields, key: str, default: int) -> int:
        if (times := self.number(fields, key, default)) > MAX_ROUNDS:
            raise fields[key].error(f"more rounds than the limit of {MAX_ROUNDS}")
        return times

    def leave_out(self, fields: Fields, keys: Collection[str], because: str) -> None:
        for key in (key for key in keys if key in fields and fields.text(key) != "false"):
            self.note(fields[key], f"{key} is left out: {because}")

    def require_own_app(self, fields: Fields) -> None:
        if "appId" in fields and self.template(fields, "appId") != self.app:
            raise fields["appId"].error(f"{self.name} of another app has no counterpart")


def _tap(command: Command) -> list[Step]:
    fields = command.options(*selectors.KEYS, *_TAP_KEYS, _SETTLING, alone="text")
    verb = {"longPressOn": "long_press", "doubleTapOn": "double_tap"}.get(command.name, "tap")
    times = command.rounds(fields, "repeat", 1)
    if verb == "tap" and times == 2 and command.number(fields, "delay", 100) <= 300:
        verb, times = "double_tap", 1
    step: Step = {verb: selector_of(fields, command.scope, fields.get("point"))}
    if times > 1:
        step["repeat"] = str(times)
    command.leave_out(fields, ["retryTapIfNoChange"], "a tap is never sent twice")
    waits = ["delay", "waitUntilVisible", _SETTLING]
    command.leave_out(fields, waits, "each action waits for the screen to settle")
    return [step | _if_there(command)]


def _if_there(command: Command, *others: Fields, wait: str = OPTIONAL_SECONDS) -> Step:
    return {"optional": "true", "wait": wait} if command.take_optional(*others) else {}


def _assert_presence(command: Command) -> list[Step]:
    fields = command.options(*selectors.KEYS, alone="text")
    check = presence(fields, command.scope, visible=command.name == "assertVisible")
    if command.take_optional():
        return [{"assert": Inline(check, soft="true"), "timeout": OPTIONAL_SECONDS}]
    return [{"assert": check}]


def _wait_until(command: Command) -> list[Step]:
    fields = command.options("visible", "notVisible", "timeout")
    if not (
        given := {k: selector_in(fields[k], k) for k in ("visible", "notVisible") if k in fields}
    ):
        raise command.node.error('extendedWaitUntil needs "visible" or "notVisible"')
    soft = {"soft": "true"} if command.take_optional(*given.values()) else {}
    seconds = min(max(command.number(fields, "timeout", 0) / 1000, 0.001), 3600)
    timeout: Step = {"timeout": f"{seconds:g}"} if "timeout" in fields else {}
    checks = (
        presence(each, command.scope, visible=key == "visible") for key, each in given.items()
    )
    return [{"assert": Inline(check, **soft), **timeout} for check in checks]


def _assert_true(command: Command) -> list[Step]:
    node = command.options(alone="condition")["condition"]
    soft = {"soft": "true"} if command.take_optional() else {}
    return [script_test(node, command.scope) | {"assert": Inline(replies("true"), **soft)}]


def _typed(template: str) -> list[Step]:
    return [{"input_text": _FOCUS, "text": template, "clear_first": "false"}]


def _input_text(command: Command) -> list[Step]:
    fields = command.options("id", alone="text")
    command.leave_out(fields, ["id"], "Maestro ignores it, and types where the focus is")
    return _typed(command.template(fields, "text"))


def _input_random(command: Command) -> list[Step]:
    fields, generator = command.options("length"), _RANDOM[command.name]
    if generator.startswith("random"):
        generator += f":{command.number(fields, 'length', 8) or 8}"
    return _typed(command.drawn(command.node, generator))


def _erase_text(command: Command) -> list[Step]:
    count = command.number(command.options(alone="charactersToErase"), "charactersToErase", _ERASED)
    if count >= _ERASED:
        return [{"clear_text": _FOCUS}]
    return [{"press_key": "backspace", "repeat": str(count)}] if count else []


def _copy(command: Command) -> list[Step]:
    """Maestro copies to a variable of its own, and not to the device's clipboard."""
    if command.name == "setClipboard":
        copied = command.scope.value(command.options(alone="text")["text"], '"text"')
        command.scope.needs.copied.append(copied)
        return [{"set": copied.template, "as": COPIED}]
    target = selector_of(command.options(*selectors.KEYS, alone="text"), command.scope)
    command.scope.needs.copied.append(Value(""))
    return [{"read": target, "as": COPIED}]


def _paste(command: Command) -> list[Step]:
    command.options()
    return _typed(command.scope.named(f"maestro.{COPIED}").template)


def _back(command: Command) -> list[Step]:
    """Android's key first closes the keyboard, if that is up. On iOS Maestro does nothing."""
    if "://" in command.app:
        return [{"back": None}]
    step: Step = {"if": Inline(platform="android"), "press_key": "back"}
    if "${" in command.app:
        step["else"] = [{"if": Inline(platform="web"), "back": None}]
    return [step]


def _press_key(command: Command) -> list[Step]:
    node = command.options(alone="key")["key"]
    key = (command.scope.value(node, "a key").known or "").strip().lower()
    if key == "back":
        return _back(command)
    if key not in _KEYS:
        raise node.error(f'the key "{node.text("a key")}" has no counterpart')
    return [{"press_key": _KEYS[key]}]


def _swipe(command: Command) -> list[Step]:
    fields = command.options("direction", "from", "start", "end", "duration", _SETTLING)
    command.leave_out(fields, ["duration", _SETTLING], "every swipe is a quick flick")
    if "direction" not in fields:
        return [_swipe_between(command, fields)]
    step: Step = {"swipe": fields["direction"].choice('"direction"', _WAYS)}
    if "from" in fields:
        source = selector_in(fields["from"], '"from"')
        step |= {"target": selector_of(source, command.scope), **_if_there(command, source)}
    return [step]


def _swipe_between(command: Command, fields: Fields) -> Step:
    ends = (re.findall(r"[0-9]{1,5}", command.template(fields, key)) for key in ("start", "end"))
    if len(numbers := [int(number) for end in ends for number in end]) != 4:
        raise command.node.error('"start" and "end" must be points that are written out')
    right, down = numbers[2] - numbers[0], numbers[3] - numbers[1]
    if 2 * min(abs(right), abs(down)) >= max(abs(right), abs(down)):
        raise command.node.error("a diagonal swipe has no counterpart")
    across, along = "right" if right > 0 else "left", "down" if down > 0 else "up"
    command.note(
        command.node, "the swipe keeps its direction, and goes through the screen's middle"
    )
    return {"swipe": across if abs(right) > abs(down) else along}


def _scroll_until(command: Command) -> list[Step]:
    manner = ("speed", "visibilityPercentage", "centerElement", "timeout", _SETTLING)
    fields = command.options("element", "direction", *manner)
    command.leave_out(fields, manner, "scrolling goes on until the element shows or the list ends")
    element = selector_in(fields["element"], '"element"')
    way = fields["direction"].choice('"direction"', _WAYS) if "direction" in fields else "down"
    step: Step = {"scroll_to": selector_of(element, command.scope), "direction": way}
    return [step | _if_there(command, element, wait="0")]


def _launch_app(command: Command) -> list[Step]:
    known = ("clearState", "clearKeychain", "stopApp", "permissions", "arguments")
    command.require_own_app(fields := command.options(*known, alone="appId"))
    if fields.flag("clearKeychain"):
        raise fields["clearKeychain"].error("clearKeychain has no counterpart")
    clears, restarts = fields.flag("clearState"), fields.flag("stopApp", True)
    launch: Step = {"launch_app": None}
    before = _permissions(command, fields["permissions"]) if "permissions" in fields else None
    if before is None or before == [{"set_permissions": "allow"}]:
        launch |= {"clear_data": "true"} if clears else {}
        launch["grant_all"], before = "true", []
    elif clears:
        before.insert(0, {"stop_app": None, "clear_data": "true"})
    if not restarts:
        launch["restart"] = "false"
    if "arguments" in fields:
        given = keys_of(fields["arguments"], '"arguments"').items()
        launch["arguments"] = [_argument(command, name, node) for name, node in given]
    return [*before, launch]


def _argument(command: Command, name: str, node: Node) -> str:
    """What YAML takes for a number or a truth value reaches an Android app as one."""
    text, kind = command.scope.template(node, f'"{name}"'), ""
    if not getattr(node, "quoted", True):
        forms = {":bool": "true|false", ":int": "-?[0-9]{1,18}", ":float": r"-?[0-9]{1,18}\.[0-9]+"}
        kind = next((kind for kind, form in forms.items() if re.fullmatch(form, text)), "")
    return _checked(node, argument_in, f"{name}{kind}={text}")


def _checked(node: Node, parse: Callable[[str], object], template: str) -> str:
    try:
        if "${" not in template:
            parse(template)
    except ValueError as error:
        raise node.error(str(error)) from None
    return template


def _permissions(command: Command, node: Node) -> list[Step]:
    steps: list[Step] = []
    for name, value in sorted(keys_of(node, '"permissions"').items(), key=lambda p: p[0] != "all"):
        if not (answer := _ANSWERS.get(command.scope.value(value, name).known or "")):
            raise value.error("a permission is carried over only as allow, deny or unset")
        only: Step = {} if name == "all" else {"only": _checked(value, permission_in, name)}
        steps.append({"set_permissions": answer, **only})
    return steps


def _set_permissions(command: Command) -> list[Step]:
    command.require_own_app(fields := command.options("permissions", "appId"))
    return _permissions(command, fields["permissions"])


def _stop_app(command: Command) -> list[Step]:
    command.require_own_app(command.options(alone="appId"))
    if command.name == "killApp":
        command.note(command.node, "killApp stops the app outright, so no saved state comes back")
    return [{"stop_app": None, **({"clear_data": "true"} if command.name == "clearState" else {})}]


def _open_link(command: Command) -> list[Step]:
    fields = command.options("autoVerify", "browser", alone="link")
    if fields.flag("browser"):
        raise fields["browser"].error("opening a link in a phone's browser has no counterpart")
    command.leave_out(fields, ["autoVerify"], "a link goes straight to the app")
    return [{"open_link": command.template(fields, "link")}]


def _set_location(command: Command) -> list[Step]:
    fields = command.options("latitude", "longitude")
    place = f"{command.template(fields, 'latitude')}, {command.template(fields, 'longitude')}"
    return [{"set_location": _checked(command.node, place_in, place)}]


def _chosen(verb: str, key: str, choices: dict[str, str]) -> Callable[[Command], list[Step]]:
    def steps(command: Command) -> list[Step]:
        node = command.options(alone=key)[key]
        if (word := node.text(command.name).lower().replace("_", "")) not in choices:
            raise node.error(f"{command.name}: {node.text(command.name)} has no counterpart")
        return [{verb: choices[word]}]

    return steps


def _always(step: Step, *left_out: str, because: str = "") -> Callable[[Command], list[Step]]:
    def steps(command: Command) -> list[Step]:
        fields = command.options(*left_out, alone=next(iter(left_out), ""))
        command.leave_out(fields, left_out, because)
        return [step] if step else []

    return steps


def _plain_back(command: Command) -> list[Step]:
    command.options()
    return _back(command)


def _recording(command: Command) -> list[Step]:
    command.note(command.node, f"{command.name} is left out: a failed case has a video anyway")
    return []


_LANDSCAPES = dict.fromkeys(("landscapeleft", "landscaperight"), "landscape")
COMMANDS: dict[str, Callable[[Command], list[Step]]] = {
    **dict.fromkeys(("tapOn", "longPressOn", "doubleTapOn"), _tap),
    **dict.fromkeys(("assertVisible", "assertNotVisible"), _assert_presence),
    **dict.fromkeys(("stopApp", "killApp", "clearState"), _stop_app),
    **dict.fromkeys(("copyTextFrom", "setClipboard"), _copy),
    **dict.fromkeys(("startRecording", "stopRecording"), _recording),
    **dict.fromkeys(_RANDOM, _input_random),
    "extendedWaitUntil": _wait_until,
    "assertTrue": _assert_true,
    "inputText": _input_text,
    "eraseText": _erase_text,
    "pasteText": _paste,
    "back": _plain_back,
    "pressKey": _press_key,
    "swipe": _swipe,
    "scrollUntilVisible": _scroll_until,
    "launchApp": _launch_app,
    "setPermissions": _set_permissions,
    "openLink": _open_link,
    "setLocation": _set_location,
    "setOrientation": _chosen("rotate", "orientation", {"portrait": "portrait"} | _LANDSCAPES),
    "setDarkMode": _chosen("set_appearance", "value", {"enabled": "dark", "disabled": "light"}),
    "scroll": _always({"scroll": "down"}),
    "hideKeyboard": _always({"hide_keyboard": None}),
    "takeScreenshot": _always({"screenshot": None}, "path", because="the picture is in the report"),
    "waitForAnimationToEnd": _always(
        {"wait": "0 s"}, "timeout", because="the screen is read once it has settled"
    ),
}
