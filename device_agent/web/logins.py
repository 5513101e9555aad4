"""Takes a profile's cookies and storage, and gives them to a fresh one."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from playwright.async_api import Error

from device_agent.driver import DeviceError
from device_agent.web.browser import first_line
from device_agent.web.profile import Profile
from device_agent.web.tab import Interrupted
from trodden_core.secrecy.redaction import is_weak
from trodden_core.v1.device_pb2 import Login

_TOKEN_NAME = re.compile(r"sess|token|auth|jwt|secret|credential|remember|sid$|key$", re.I)
_TOKEN = re.compile(r"(?:Bearer )?(\S{8,4096})")
_OPAQUE = re.compile(r"(?=.*[a-zA-Z])(?=.*[0-9])[\w+/=.-]{24,4096}", re.ASCII)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_READ_TAB = "[location.origin, Object.entries(sessionStorage)]"
_FILL_TAB = """(([origin, entries]) => {{
  if (location.origin === origin) for (const [k, v] of entries) sessionStorage.setItem(k, v);
}})({})"""


async def save(profile: Profile, timeout: float) -> Login:
    try:
        state = await profile.context.storage_state(indexed_db=True)
        read = await profile.tab.send(
            "Runtime.evaluate", timeout, expression=_READ_TAB, returnByValue=True
        )
    except (Error, Interrupted) as error:
        raise DeviceError(f"The browser's storage was not read: {first_line(error)}") from None
    tab = read["result"].get("value") or ["", []]
    tokens = [*_tokens([state, dict(tab[1])], "")]
    tokens += [each["value"] for each in state["cookies"] if each.get("httpOnly")]
    secrets = sorted({token for token in tokens if not is_weak(token)})
    return Login(state=json.dumps([state, tab]).encode(), secrets=secrets)


async def restore(profile: Profile, login: Login) -> str:
    """Returns the id of the script that fills the tab's own storage, if it has any."""
    try:
        state, tab = json.loads(login.state)
        if state["origins"]:
            await profile.context.set_storage_state(state)
        else:
            await profile.context.add_cookies(state["cookies"])
        if not tab[1]:
            return ""
        source = _FILL_TAB.format(json.dumps(tab))
        added = await profile.tab.send("Page.addScriptToEvaluateOnNewDocument", source=source)
    except (Error, Interrupted, ValueError, TypeError, LookupError):
        # The browser's own words may quote a cookie.
        raise DeviceError("The browser did not take the kept log-in.") from None
    return str(added["identifier"])


async def stop_filling(profile: Profile, script: str) -> None:
    """Or each new page would undo a log-out."""
    with suppress(Interrupted):
        await profile.tabs[0].send("Page.removeScriptToEvaluateOnNewDocument", identifier=script)


def _tokens(value: Any, name: str) -> Iterator[str]:
    """Storage also holds names and settings that the app shows, which must stay readable."""
    if isinstance(value, dict) and {"name", "value"} <= value.keys():
        yield from _tokens(value["value"], str(value["name"]))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _tokens(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from _tokens(each, name)
    elif isinstance(value, str) and value[:1] in ("{", "[", '"'):
        with suppress(ValueError):
            yield from _tokens(json.loads(value), name)
    elif isinstance(value, str):
        if _TOKEN_NAME.search(name) and (token := _TOKEN.fullmatch(value)):
            yield from [token[1]] if re.search("[0-9]", value) or len(value) >= 20 else []
        elif _OPAQUE.fullmatch(value) and not _UUID.fullmatch(value) and name != "domain":
            yield value
