"""How a script writes an action and the element that it acts on."""

import re
from dataclasses import dataclass

from trodden.files.emit import Inline, Plain
from trodden.files.nodes import Fields, Map, Node, Scalar
from trodden_core.enums import CHANGES, DIRECTIONS
from trodden_core.selectors import SelectorError, format_selector, parse_selector
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptAction


@dataclass(frozen=True)
class _Verb:
    kind: str
    """The field of Action."""
    argument: str = "target"
    """What stands after the verb: the target, a field of the kind, or nothing."""
    keys: tuple[str, ...] = ()


_VERBS = {
    "tap": _Verb("tap"),
    "long_press": _Verb("long_press"),
    "check": _Verb("toggle"),
    "uncheck": _Verb("toggle"),
    "input_text": _Verb("input_text", keys=("text", "clear_first")),
    "clear_text": _Verb("clear_text"),
    "select": _Verb("select", keys=("option",)),
    "scroll_to": _Verb("scroll_to", keys=("direction",)),
    "drag": _Verb("drag", keys=("to", "to_was")),
    "upload": _Verb("upload", keys=("file",)),
    "press_key": _Verb("press_key", "key", ("target",)),
    "swipe": _Verb("swipe", "direction", ("target",)),
    "scroll": _Verb("scroll", "direction", ("target",)),
    "rotate": _Verb("rotate", "landscape"),
    "open_link": _Verb("open_link", "url"),
    "wait": _Verb("wait", "duration_ms"),
    "back": _Verb("back", ""),
    "refresh": _Verb("refresh", ""),
    "screenshot": _Verb("screenshot", ""),
    "hide_keyboard": _Verb("hide_keyboard", ""),
}
_COMMON_KEYS = ("was", "effect", "reveals")
_ALL_KEYS = dict.fromkeys([*_VERBS, *(k for v in _VERBS.values() for k in v.keys), *_COMMON_KEYS])
_PRESSED = "enter tab escape backspace delete space up down left right home"
_PRESSED_KEYS = {key: key for key in _PRESSED.split()}
_DURATION = re.compile(r"([0-9]{1,7}(?:\.[0-9]+)?) *(ms|s)")
_LONGEST_WAIT_MS = 3_600_000
# Written name, then field of Fingerprint.
_WAS_TEXTS = {"name": "label", "id": "key"} | {
    key: key for key in ("icon", "link", "section", "place", "look")
}
_WAS_LISTS = ("near", "rivals")
_WAS_KEYS = (*_WAS_TEXTS, *_WAS_LISTS)


def read_action(node: Node, recorded: ScriptAction) -> None:
    if isinstance(node, Scalar) and node.value.isidentifier():
        node = Map(node.path, node.line, entries=[(node, Scalar(node.path, node.line))])
    fields = node.fields("an action", _ALL_KEYS)
    verbs = fields.keys() & _VERBS.keys()
    if len(verbs) != 1:
        raise node.error('an action has one verb, as in "- tap: button[name=Save]"')
    verb, action = _VERBS[word := verbs.pop()], recorded.action
    fields.what = f'"{word}"'
    fields.allow_only((word, *verb.keys, *_COMMON_KEYS), fields.what)
    getattr(action, verb.kind).SetInParent()
    read_target(fields, word if verb.argument == "target" else "target", "was", action.target)
    if not verb.argument and not fields[word].missing:
        raise fields[word].error(f'"{word}" takes no value')
    _read_details(word, fields, action)
    recorded.line, recorded.reveals = node.line, fields.flag("reveals")
    if "effect" in fields:
        _read_effect(fields["effect"], recorded.effect)


def _read_details(word: str, fields: Fields, action: Action) -> None:
    argument, what = fields[word], fields.what
    match word:
        case "check" | "uncheck":
            action.toggle.checked = word == "check"
        case "input_text":
            action.input_text.text = fields["text"].text('"text"')
            action.input_text.clear_first = fields.flag("clear_first", True)
        case "select":
            action.select.option = fields["option"].text('"option"')
        case "scroll_to" if "direction" in fields:
            action.scroll_to.direction = fields["direction"].choice("direction", DIRECTIONS.values)
        case "drag":
            fields["to"].words('"to"')
            read_target(fields, "to", "to_was", action.drag.to)
        case "upload":
            action.upload.file = fields["file"].text('"file"')
        case "press_key":
            action.press_key.key = argument.choice(what, _PRESSED_KEYS)
        case "swipe" | "scroll":
            getattr(action, word).direction = argument.choice(what, DIRECTIONS.values)
        case "rotate":
            action.rotate.landscape = argument.choice(what, {"landscape": True, "portrait": False})
        case "open_link":
            action.open_link.url = argument.text(what)
        case "wait":
            action.wait.duration_ms = _read_duration(argument)


def _read_duration(node: Node) -> int:
    if match := _DURATION.fullmatch(node.words('"wait"').lower()):
        duration_ms = round(float(match[1]) * (1000 if match[2] == "s" else 1))
        if duration_ms <= _LONGEST_WAIT_MS:
            return duration_ms
    raise node.error('"wait" takes up to an hour, written as "2 s" or "500 ms"')


def _read_effect(node: Node, effect: Effect) -> None:
    if not isinstance(node, Map):
        effect.change = node.choice('"effect"', CHANGES.values)
        return
    fields = node.fields('"effect"', CHANGES.values)
    if len(fields) != 1:
        raise node.error('"effect" names one change, as in {screen: Welcome}')
    (change,) = fields
    effect.change, effect.title = CHANGES.values[change], fields.text(change)


def read_target(fields: Fields, selector_key: str, was_key: str, target: Target) -> None:
    """Leaves `target` unset if there is no selector."""
    if selector_key not in fields:
        if was_key in fields:
            raise fields[was_key].error(f'"{was_key}" needs a selector; remove it')
        return
    node = fields[selector_key]
    if node.missing:
        raise node.error(f'"{selector_key}" needs a selector, such as button[name=Save]')
    try:
        target.selector.CopyFrom(parse_selector(node.text("a selector")))
    except SelectorError as error:
        raise node.error(str(error)) from None
    if was_key in fields:
        was, fingerprint = fields[was_key].fields(f'"{was_key}"', _WAS_KEYS), target.fingerprint
        fingerprint.SetInParent()
        for key in was:
            if key in _WAS_TEXTS:
                setattr(fingerprint, _WAS_TEXTS[key], was.text(key))
            else:
                getattr(fingerprint, key).extend(was.texts(key))


def write_action(recorded: ScriptAction) -> dict[str, Plain]:
    action = recorded.action
    word: str = action.WhichOneof("kind") or ""
    if word == "toggle":
        word = "check" if action.toggle.checked else "uncheck"
    selector = format_selector(action.target.selector)
    written: dict[str, Plain] = {word: selector if _VERBS[word].argument == "target" else None}
    written |= _write_details(word, action)
    if "target" in _VERBS[word].keys and action.HasField("target"):
        written["target"] = selector
    if recorded.reveals:
        written["reveals"] = "true"
    if change := CHANGES.word(recorded.effect.change):
        title = recorded.effect.title
        written["effect"] = Inline({change: title}) if title else change
    return written | write_fingerprint(action.target, "was")


def _write_details(word: str, action: Action) -> dict[str, Plain]:
    match word:
        case "input_text":
            keep: dict[str, Plain] = (
                {} if action.input_text.clear_first else {"clear_first": "false"}
            )
            return {"text": action.input_text.text, **keep}
        case "select":
            return {"option": action.select.option}
        case "scroll_to" if action.scroll_to.direction:
            return {"direction": DIRECTIONS.word(action.scroll_to.direction)}
        case "drag":
            to = action.drag.to
            return {"to": format_selector(to.selector), **write_fingerprint(to, "to_was")}
        case "upload":
            return {"file": action.upload.file}
        case "press_key":
            return {word: action.press_key.key}
        case "swipe" | "scroll":
            return {word: DIRECTIONS.word(getattr(action, word).direction)}
        case "rotate":
            return {word: "landscape" if action.rotate.landscape else "portrait"}
        case "open_link":
            return {word: action.open_link.url}
        case "wait":
            ms = action.wait.duration_ms
            return {word: f"{ms} ms" if ms % 1000 else f"{ms // 1000} s"}
    return {}


def write_fingerprint(target: Target, key: str) -> dict[str, Plain]:
    known = target.fingerprint
    was = Inline({name: text for name, f in _WAS_TEXTS.items() if (text := getattr(known, f))})
    was.update({field: list(texts) for field in _WAS_LISTS if (texts := getattr(known, field))})
    return {key: was} if was else {}
