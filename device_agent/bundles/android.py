"""What a bundle keeps of the exchanges with an Android phone. What is not known here is removed."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from device_agent.android.logcat import EVENT, LINE
from device_agent.bundles.removal import REMOVED, Removal, picture, removed, strings_changed
from device_agent.phone.exchanges import Exchange

_NODE = re.compile(r"<(?!hierarchy\b|\?xml\b|/)[^>]*")
_ATTRIBUTE = re.compile(r"""([\w:-]+)=(["'])(.*?)(\2|\Z)""", re.DOTALL)
_STRUCTURE = {"index", "class", "package", "bounds", "drawing-order", "display-id"}
_FIELD = re.compile(r"Edit|AutoComplete|TextField")
_SYSTEMS_CONTROL = re.compile(
    r":id/(permission_\w+|btn_allow|btn_forbid|aerr_\w+|back|home|recent_apps)$|^android:id/button"
)
_RPC_KEYS = {"className", "productName", "currentPackageName", "message"}
_PLAIN_OUTPUT = re.compile(r"(am|pm|wm|date|pidof|settings get|(cmd|dumpsys) package) ")
# The rest names networks and addresses, and quotes the text around the cursor.
_READ_FROM_DUMPSYS = re.compile(r"Active default network: \w+|mInputShown=\w+")
_FRAME = re.compile(r"\s*(at [\w.$<>-]+\([\w.: ]*\)$|#\d\d pc [0-9a-f]+ |signal \d+ \(\w+\))")
_EVENT_FIELD = re.compile(r"[\w.:$-]+|Native crash")
_CRASH_TAGS = ("AndroidRuntime", "DEBUG")


class AndroidScrubber:
    def __init__(self, app: str, removal: Removal) -> None:
        self._app, self._removal = app, removal
        self._pids: set[str] = set()

    def scrubbed(self, exchanges: Sequence[Exchange]) -> Iterator[Exchange]:
        for each in exchanges:
            if each.kind == "rpc":
                calls = [self._call(call) for call in each.request]
                yield replace(each, request=calls, reply=self._replies(calls, each.reply))
            elif each.kind == "log":
                yield replace(each, reply=self._log(each.reply))
            elif each.kind == "shell":
                words = self._words(each.request)
                reply = each.reply and [each.reply.status, self._output(words, each.reply.text)]
                yield replace(each, request=words, reply=reply)

    def _call(self, call: dict[str, Any]) -> dict[str, Any]:
        if call["method"] == "setOrientation":
            return call
        return call | {"params": strings_changed(call["params"], self._rpc_string)}

    def _rpc_string(self, key: str, text: str) -> str:
        return self._removal.message(text) if key in _RPC_KEYS else self._removal.typed(text)

    def _replies(self, calls: list[dict[str, Any]], body: bytes | None) -> Any:
        if body is None:
            return None
        try:
            return [self._reply(calls[each["id"]]["method"], each) for each in json.loads(body)]
        except (ValueError, TypeError, LookupError, AttributeError):
            return f"[{len(body)} bytes that cannot be read]"

    def _reply(self, method: str, reply: dict[str, Any]) -> dict[str, Any]:
        result, kept = reply.get("result"), {"id": reply["id"]}
        if error := reply.get("error"):
            # A Java exception's own words may quote typed text.
            causes = re.findall(r"[\w.]+(?:Exception|Error)\b|INJECT_EVENTS", str(error))
            return kept | {"error": {"message": " ".join(dict.fromkeys(causes))}}
        if method == "dumpWindowHierarchy" and (xml := str(result)).lstrip().startswith("<"):
            return kept | {"result": self._removal.dump(_NODE.sub(self._node, xml), "xml")}
        if method == "takeScreenshot" and result:
            return kept | {"result": picture(result)}
        return kept | {"result": strings_changed(result, self._rpc_string)}

    def _node(self, tag: re.Match[str]) -> str:
        """By patterns, since the dump that is worth reporting may be one that no parser reads."""
        node = {found[1]: html.unescape(found[3]) for found in _ATTRIBUTE.finditer(tag[0])}

        def rewritten(found: re.Match[str]) -> str:
            name, text = found[1], node[found[1]]
            flag = name != "text" and text in ("true", "false")
            if name in _STRUCTURE or flag or (new := self._attribute(node, name, text)) == text:
                return found[0]
            return f"{name}={found[2]}{html.escape(new)}{found[4]}"

        return _ATTRIBUTE.sub(rewritten, tag[0])

    def _attribute(self, node: dict[str, str], name: str, text: str) -> str:
        if node.get("package") != self._app:
            # Notifications, suggestions, saved accounts and the clipboard show in these windows.
            control = _SYSTEMS_CONTROL.search(node.get("resource-id", ""))
            if not (name == "resource-id" or control or re.fullmatch("[A-Za-z]", text)):
                return removed(text)
        elif name == "text" and text != node.get("hint"):
            flagged = "true" in (node.get("password"), node.get("editable"))
            if flagged or node.get("hint") or _FIELD.search(node.get("class", "")):
                return self._removal.typed(text)
        return self._removal.text(text)

    def _words(self, words: Sequence[str]) -> list[str]:
        """A link and a launch argument are the user's."""
        given = {
            at + (1 if word == "-d" else 2)
            for at, word in enumerate(words)
            if words[0] == "am" and re.fullmatch(r"-d|--e[a-z]", word)
        }
        return [self._removal.typed(w) if at in given else w for at, w in enumerate(words)]

    def _output(self, words: Sequence[str], text: str) -> str:
        if words[0] == "pidof":
            self._pids.update(text.split())
        if words[0] == "logcat":
            return "\n".join(self._log(text.splitlines()))
        if _PLAIN_OUTPUT.match(" ".join(words)):
            return self._removal.text(text) if words[0] == "am" else text
        return "\n".join(_READ_FROM_DUMPSYS.findall(text)) or removed(text)

    def _log(self, lines: Iterable[str]) -> list[str]:
        """The heads of the app's lines, its events and the frames of a crash."""
        kept = []
        for line in lines:
            if (head := LINE.match(line)) is None:
                continue
            said, about = line[head.end() :], self._app in line
            if about and (event := EVENT.search(line)):
                fields = event[2].removesuffix("]").split(",")
                self._pids.update(fields[1:2] if event[1] == "am_proc_start" else ())
                plain = (each if _EVENT_FIELD.fullmatch(each) else REMOVED for each in fields)
                said = f"[{','.join(list(plain)[:5])}]"
            elif frame := head["tag"] in _CRASH_TAGS and _FRAME.match(said):
                said = frame[0] if "signal" in frame[0] else said
            elif about or head["pid"] in self._pids:
                said = f">>> {self._app} <<< {REMOVED}" if about else REMOVED
            else:
                continue
            kept.append(head[0] + said)
        return kept
