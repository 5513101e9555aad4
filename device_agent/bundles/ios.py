"""What a bundle keeps of the exchanges with WebDriverAgent. What is not known here is removed."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device_agent.bundles.removal import Removal, picture, removed, strings_changed
from device_agent.ios.dump import FIELDS, KEYBOARD_PARTS
from device_agent.phone.exchanges import Exchange

_PLAIN = re.compile(
    r"bundleId|ELEMENT|sessionId|error|\w*[vV]ersion|orientation|id|type|pointerType|using"
    r"|defaultActiveApplication"
)
_STRUCTURE = re.compile(r"type|traits|(native)?[fF]rame|is[A-Z]\w+")
# These show suggestions, saved accounts, one-time codes and the network's name.
_SYSTEMS = {*KEYBOARD_PARTS, "inputView", "Keyboard", "StatusBar"}


class IosScrubber:
    def __init__(self, app: str, removal: Removal) -> None:
        self._app, self._removal = app, removal

    def scrubbed(self, exchanges: Sequence[Exchange]) -> Iterator[Exchange]:
        own = self._own_names(exchanges)
        for each in exchanges:
            method, path, body = each.request
            if body and isinstance(keys := body.get("value"), list):
                body = body | {"value": ["".join(keys)]}
            body = strings_changed(body, self._sent)
            yield replace(each, request=[method, path, body], reply=self._reply(each, own))

    def _own_names(self, exchanges: Sequence[Exchange]) -> set[str]:
        """A source gives its app's name but not its id, which the driver asks for next."""
        owners: dict[str, set[object]] = {}
        name = ""
        for each in exchanges:
            if _is_a_source(each):
                name = str(each.reply.get("name") or "").strip()
            elif name and each.request[1] == "/wda/activeAppInfo" and isinstance(each.reply, dict):
                owners.setdefault(name, set()).add(each.reply.get("bundleId", self._app))
        return {name for name, bundles in owners.items() if bundles == {self._app}}

    def _sent(self, key: str, text: str) -> str:
        return text if _PLAIN.fullmatch(key) else self._removal.typed(text)

    def _reply(self, exchange: Exchange, own: set[str]) -> Any:
        path, value = exchange.request[1], exchange.reply
        if _is_a_source(exchange):
            source = self._node(value, private=value.get("name") not in own)
            return self._removal.dump(json.dumps(source, ensure_ascii=False, indent=1), "json")
        if path == "/screenshot" and isinstance(value, str):
            return picture(value)
        return strings_changed(value, self._answered, "orientation" * (path == "~/orientation"))

    def _answered(self, key: str, text: str) -> str:
        if key == "message":
            return self._removal.message(text)
        return text if _PLAIN.fullmatch(key) else removed(text)

    def _node(self, node: dict[str, Any], *, private: bool, pressable: bool = False) -> Any:
        """Of a private part, only the words on the keys and on an alert's buttons stay."""
        kind, name = str(node.get("type")), str(node.get("name"))
        private = private or kind in _SYSTEMS or name in _SYSTEMS
        pressable = kind in ("Keyboard", "Alert") or (pressable and "Predictions" not in name)
        hidden = private and not (pressable and kind in ("Key", "Button"))
        kept = {key: value for key, value in node.items() if key != "children"}
        kept = strings_changed(kept, partial(self._attribute, node, hidden))
        if isinstance(children := node.get("children"), list):
            kept["children"] = [
                self._node(child, private=private, pressable=pressable)
                for child in children
                if isinstance(child, dict)
            ]
        return kept

    def _attribute(self, node: dict[str, Any], hidden: bool, key: str, text: str) -> str:
        if _STRUCTURE.fullmatch(key) or text in (*_SYSTEMS, "SpringBoard"):
            return text
        field = node.get("type") in FIELDS or node.get("placeholderValue")
        # Compose gives a field's text as its label, where it has no value.
        content = "value" if node.get("value") or node.get("type") != "TextView" else "label"
        if field and key == content and text != node.get("placeholderValue"):
            return self._removal.typed(text)
        return removed(text) if hidden else self._removal.text(text)


def _is_a_source(exchange: Exchange) -> bool:
    reply = exchange.reply
    return "/source" in exchange.request[1] and isinstance(reply, dict) and "rect" in reply
