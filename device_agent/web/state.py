"""Starts and stops a web app, and changes what its browser says of the place, time and theme."""

import json
from contextlib import suppress
from typing import Any

from playwright.async_api import Error, Page

from device_agent.driver import Refused
from device_agent.web.browser import first_line
from device_agent.web.profile import Profile
from device_agent.web.site import Site
from device_agent.web.tab import Interrupted
from trodden_core.datamodel.device_state import permission_in, place_in, time_in, zone_in
from trodden_core.text.urls import origin_of
from trodden_core.v1.action_pb2 import Action

_ALL = ("geolocation", "notifications", "camera", "microphone", "clipboard-read", "clipboard-write")
# Playwright's own clock replaces the timers too, which tell when a page has settled.
_CLOCK = """(time => {
  const key = Symbol.for("trodden.clock"), Real = Date, first = !(key in Real);
  Real[key] = time;
  if (!first) return;
  const now = () => new Real(Real[key]).getTime();
  Real.now = now;
  globalThis.Date = Real.prototype.constructor = new Proxy(Real, {
    construct: (_, given, kind) => Reflect.construct(Real, given.length ? given : [now()], kind),
    apply: () => new Real(now()).toString(),
  });
})(%s)"""
_KNOWS_ZONE = '!!new Intl.DateTimeFormat("en", {timeZone: %s})'
_COPY = """(text => {
  const fill = event => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", fill, true);
  try { return document.execCommand("copy"); } finally { removeEventListener("copy", fill, true); }
})(%s)"""


class BrowserState:
    """It all ends with the profile, apart from the clipboard, which `close` overwrites."""

    def __init__(self, profile: Profile, site: Site) -> None:
        self._profile, self._site = profile, site
        self._allowed: set[str] = set()
        self._copied = False
        self._scratch: Page | None = None

    async def change(self, action: Action) -> None:
        try:
            await self._change(action)
        except (ValueError, Interrupted) as error:
            raise Refused(str(error)) from error
        except Error as error:
            raise Refused(first_line(error)) from error

    async def close(self) -> None:
        if self._copied and self._profile.alive:
            with suppress(Refused, Interrupted):
                await self._copy(" ")
        if self._scratch:
            with suppress(Error):
                await self._scratch.close()

    async def read_clipboard(self) -> str:
        """By pasting it in another profile, so the app sees no event and gets no permission."""
        self._copied, browser = True, self._profile.context.browser
        assert browser
        try:
            if self._scratch is None:
                self._scratch = await browser.new_page()
                await self._scratch.set_content("<textarea></textarea>")
            await self._scratch.fill("textarea", "")
            await self._scratch.keyboard.press("ControlOrMeta+v")
            return await self._scratch.input_value("textarea")
        except Error as error:
            raise Refused(first_line(error)) from error

    async def _change(self, action: Action) -> None:
        profile, context = self._profile, self._profile.context
        match action.WhichOneof("kind"):
            case "launch_app":
                await self._launch(action.launch_app)
            case "stop_app":
                await self._stop(clear_data=action.stop_app.clear_data)
            case "set_permissions":
                await self._answer(action.set_permissions.answer, *action.set_permissions.only)
            case "set_location":
                latitude, longitude = place_in(action.set_location.place)
                await context.set_geolocation({"latitude": latitude, "longitude": longitude})
                await self._answer("allow", "location")
            case "set_time_zone":
                zone = zone_in(action.set_time_zone.zone)
                if await self._evaluate(_KNOWS_ZONE % json.dumps(zone)) is not True:
                    raise Refused(f"the browser knows no time zone {zone}")
                await profile.emulate("Emulation.setTimezoneOverride", timezoneId=zone)
            case "set_appearance":
                await profile.emulate_scheme("dark" if action.set_appearance.dark else "light")
            case "set_clipboard":
                await self._copy(action.set_clipboard.content)
                await self._answer("allow", "clipboard-read", "clipboard-write")
            case "set_clock":
                time = time_in(action.set_clock.time).isoformat(timespec="milliseconds")
                await context.add_init_script(script := _CLOCK % json.dumps(time))
                for frame in (frame for tab in profile.tabs for frame in tab.page.frames):
                    await profile.tab.answer(frame.evaluate(script))
            case other:
                raise Refused(f"a browser cannot {other}")

    async def _launch(self, launch: Action.LaunchApp) -> None:
        if launch.arguments:
            raise Refused("a web app takes no arguments; put them into its address")
        if launch.restart or launch.clear_data:
            await self._stop(clear_data=launch.clear_data)
        if launch.grant_all:
            await self._answer("allow")
        if self._profile.tab.page.url == "about:blank":
            self._profile.tab.navigate("Page.navigate", url=self._site.address)

    async def _stop(self, *, clear_data: bool) -> None:
        """As closing its tabs would."""
        profile = self._profile
        origins = {origin_of(self._site.address), *(origin_of(t.page.url) for t in profile.tabs)}
        for tab in profile.tabs[:0:-1]:
            await tab.page.close()
        tab = profile.tab
        await self._evaluate("try { sessionStorage.clear() } catch {}")
        await tab.answer(tab.page.goto("about:blank"))
        if tab.has_mouse:  # Or it would hover over whatever comes to lie under it.
            await tab.answer(tab.page.mouse.move(-1, -1))
        if clear_data:
            await profile.context.clear_cookies()
            for origin in (each for each in origins if each.startswith("http")):
                await tab.send("Storage.clearDataForOrigin", origin=origin, storageTypes="all")

    async def _answer(self, answer: str, *names: str) -> None:
        """Once any is allowed, the browser denies the others without asking."""
        named = {"geolocation" if n == "location" else permission_in(n) for n in names or _ALL}
        allowed = self._allowed | named if answer == "allow" else self._allowed - named
        if answer != "allow":
            await self._profile.context.clear_permissions()
        if allowed or answer == "deny":
            await self._profile.context.grant_permissions(sorted(allowed))
        self._allowed = allowed

    async def _copy(self, text: str) -> None:
        """`navigator.clipboard` is missing on a page that is served without HTTPS."""
        self._copied = True
        if not await self._evaluate(_COPY % json.dumps(text)):
            raise Refused("the page does not let the browser copy")

    async def _evaluate(self, script: str) -> Any:
        reply = await self._profile.tab.send(
            "Runtime.evaluate", expression=script, userGesture=True
        )
        return reply["result"].get("value")
