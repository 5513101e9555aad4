"""Loads the JavaScript in `page/`, which the driver injects into every document."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from trodden_core.secrecy.secret_parts import SecretParts

# They share one scope, and each may use at load time only what those before it define.
_PARTS = (
    "channel causes dom listeners timers responses requests changes settle activity visibility "
    "semantics text_flow walk layers messages covers appeared snapshot queries tap_point press "
    "editing scrolling lists popups options calendar sliders editors widgets hover flutter "
    "rest api"
)


@cache
def script(name: str) -> str:
    return (files("device_agent.web") / "page" / f"{name}.js").read_text(encoding="utf-8")


@cache
def page_script(watch: bool = False) -> str:
    """Runs in every document before the app's own code, and defines `__trodden`."""
    body = "\n".join(script(name) for name in _PARTS.split() + ["gestures"] * watch)
    again = "if (window.__trodden) return window.__trodden.watchDocument();"
    return f'(() => {{\n"use strict";\n{again}\n{body}\n}})();'


def conceal_script(secrets: Sequence[str]) -> str:
    known = [{"text": secret, "words": sorted(SecretParts(secret).words)} for secret in secrets]
    return f"{script('conceal')}\nconceal({json.dumps(known)});"
