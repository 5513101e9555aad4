"""The page scripts, put together for the browser."""

from functools import cache
from importlib.resources import files

# They share one scope, and each may use at load time only what those before it define.
_PARTS = (
    "channel causes dom listeners timers answers requests changes settle activity visibility "
    "semantics walk layers signals covers appeared snapshot aim press editing scrolling lists api"
)


def _read(name: str) -> str:
    return (files("device_agent.web") / "page" / f"{name}.js").read_text(encoding="utf-8")


@cache
def page_script() -> str:
    """Runs in every document before the app's own code, and defines `__trodden`."""
    body = "\n".join(_read(name) for name in _PARTS.split())
    again = "if (window.__trodden) return window.__trodden.watchDocument();"
    return f'(() => {{\n"use strict";\n{again}\n{body}\n}})();'
