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
from trodden_core.text.urls import origin_of
from trodden_core.v1.device_pb2 import Login

_TOKEN_NAME = re.compile(r"sess|token|auth|jwt|secret|credential|remember|sid$|key$", re.I)
_TOKEN = re.compile(r"(?:Bearer )?(\S{8,4096})")
_OPAQUE = re.compile(r"(?=.*[a-zA-Z])(?=.*[0-9])[\w+/=.-]{24,4096}", re.ASCII)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_READ_TAB = "[location.origin, Object.entries(sessionStorage)]"
_FILL = """(([origin, ofTab, local]) => {{
  if (location.origin !== origin) return;
  for (const [name, value] of ofTab) sessionStorage.setItem(name, value);
  if (local.length && !localStorage.length)
    for (const {{name, value}} of local) localStorage.setItem(name, value);
}})({})"""


async def save(profile: Profile, timeout: float, *, untouched: bool) -> Login:
    """`untouched` says that no step has changed the browser's own state."""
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
    # A new launch would lose the tab's storage, and keep workers and keys that no copy has.
    more = tab[1] or profile.context.service_workers or _has_databases(state)
    content = json.dumps([state, tab]).encode()
    return Login(state=content, secrets=secrets, launch_is_enough=untouched and not more)


async def restore(profile: Profile, login: Login, address: str) -> str:
    """Returns the id of the script that fills the first page's storage, if it has any."""
    try:
        state, (origin, of_tab) = json.loads(login.state)
        origins, local = {each["origin"] for each in state["origins"]}, []
        if _has_databases(state) or (origins and {*origins, origin} != {origin_of(address)}):
            # This opens a tab of its own, which takes as long as a new profile.
            await profile.context.set_storage_state(state)
        else:
            await profile.context.add_cookies(state["cookies"])
            local = [item for each in state["origins"] for item in each["localStorage"]]
        if not (of_tab or local):
            return ""
        source = _FILL.format(json.dumps([origin, of_tab, local]))
        added = await profile.tab.send("Page.addScriptToEvaluateOnNewDocument", source=source)
    except (Error, Interrupted, ValueError, TypeError, LookupError):
        # The browser's own words may quote a cookie.
        raise DeviceError("The browser did not take the kept log-in.") from None
    return str(added["identifier"])


def _has_databases(state: Any) -> bool:
    return any(each.get("indexedDB") for each in state["origins"])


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
