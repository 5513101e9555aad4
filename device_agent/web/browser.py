"""Starts Chromium, and keeps it running."""

import logging
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from playwright.async_api import (
    Browser,
    BrowserContext,
    Error,
    HttpCredentials,
    Playwright,
    async_playwright,
)

from device_agent.driver import Unreachable
from device_agent.web import executables
from device_agent.web.options import Login, Options
from device_agent.web.scripts import page_script, script

_OLDEST = 134
"""Earlier ones do not say when a navigation starts."""
_DISPLAY_REMEDY = "A window needs a display; leave out headed=1."
_SANDBOX_REMEDY = (
    "Allow this user to make user namespaces, or install the system's own Chromium or Chrome "
    "with its sandbox (on Debian, the package chromium-sandbox)."
)
_NO_SANDBOX = re.compile(
    "sandboxing failed|No usable sandbox|SUID sandbox|move to new namespace|credentials.cc"
    "|zygote_host_impl_linux"
)
_CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv", "/run/systemd/container")
_log = logging.getLogger(__name__)
_DISABLED_FEATURES = (
    # The address bar's pop-ups are web pages, loaded for every window at great cost.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PreloadTopChromeWebUI",
    # A navigation then keeps its frame and compositor.
    "RenderDocument",
    # This list replaces Playwright's, so these are those of its entries that bear on tests.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "Translate",
    "msEdgeUpdateLaunchServicesPreferredVersion",
    "msForceBrowserSignIn",
)
_FLAGS = (
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    # Every frame of a tab then lives in one process, and one DevTools session reaches them all.
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    # A swipe must not turn into the browser's own back or reload.
    "--overscroll-history-navigation=0",
    "--disable-pull-to-refresh-effect",
)
_PHONE_USER_AGENT = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/{} Mobile Safari/537.36"
)


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


class Chromium:
    """One browser for all cases, and one more if some ask for a window."""

    def __init__(self, flags: Sequence[str] = ()) -> None:
        self._flags = [*_FLAGS, *flags]
        self._playwright: Playwright | None = None
        self._browsers: dict[bool, Browser] = {}

    async def executable(self) -> str:
        return (await self._executables())[0]

    async def _executables(self) -> list[str]:
        if named := executables.named():
            return [named]
        return executables.installed((await self._started()).chromium.executable_path)

    async def new_context(self, options: Options) -> BrowserContext:
        """A profile with nothing in it."""
        try:
            return await self._new_context(options)
        except Error:  # The browser has died, and word of it may not have come yet.
            with suppress(Error):
                await self._browsers.pop(options.headed).close()
            if not self._browsers:  # Or Playwright's own process has, which is started anew too.
                await self.close()
            return await self._new_context(options)

    async def _new_context(self, options: Options) -> BrowserContext:
        headed = options.headed
        browser = self._browsers.get(headed)
        if browser is None or not browser.is_connected():
            browser = self._browsers[headed] = await self._first_that_works(headed)
        context = await browser.new_context(
            viewport={"width": options.width, "height": options.height},
            device_scale_factor=options.scale,
            is_mobile=options.touch,
            has_touch=options.touch,
            locale=options.locale,
            user_agent=_PHONE_USER_AGENT.format(browser.version) if options.touch else None,
            http_credentials=_credentials(options.login) if options.login else None,
        )
        await context.add_init_script(script("conceal_hooks"))
        await context.add_init_script(page_script(options.watch))
        return context

    async def close(self) -> None:
        for browser in self._browsers.values():
            with suppress(Error):
                await browser.close()
        self._browsers.clear()
        if playwright := self._playwright:
            self._playwright = None
            await playwright.stop()

    async def _started(self) -> Playwright:
        if self._playwright is None:
            self._playwright = await async_playwright().start()
        return self._playwright

    async def _first_that_works(self, headed: bool) -> Browser:
        """Playwright's own may lack its libraries or its sandbox, where the system's has both."""
        problems = []
        for executable in await self._executables():
            try:
                browser = await self._launch(executable, headed, sandbox=not _is_root())
            except Unreachable as problem:
                problems.append(problem)
                continue
            if int(browser.version.partition(".")[0]) >= _OLDEST:
                if problems:
                    _log.warning("%s is used, since %s", executable, problems[0])
                return browser
            await browser.close()
            age = f"{executable} is version {browser.version}, and {_OLDEST} or later is needed"
            problems.append(Unreachable(f"{age}. {executables.REMEDY}"))
        raise problems[0]

    async def _launch(self, executable: str, headed: bool, sandbox: bool) -> Browser:
        try:
            # Ctrl-C is the command's to handle: it still needs the browser for its report.
            return await (await self._started()).chromium.launch(
                executable_path=executable,
                headless=not headed,
                args=self._flags,
                handle_sigint=False,
                chromium_sandbox=sandbox,
            )
        except Error as error:
            if not (sandbox and _NO_SANDBOX.search(str(error))):
                remedy = _DISPLAY_REMEDY if headed else executables.REMEDY
                problem = f"{executable} did not start: {first_line(error)}. {remedy}"
                raise Unreachable(problem) from error
            if not _is_in_a_container():
                problem = f"{executable} cannot start its sandbox. {_SANDBOX_REMEDY}"
                raise Unreachable(problem) from error
        _log.warning("this container cannot give Chromium its sandbox, so it runs without")
        return await self._launch(executable, headed, sandbox=False)


def _is_root() -> bool:
    """Chromium refuses to sandbox itself then."""
    return sys.platform == "linux" and os.geteuid() == 0


def _is_in_a_container() -> bool:
    named = any(map(os.environ.get, ("container", "KUBERNETES_SERVICE_HOST")))
    return named or any(Path(mark).exists() for mark in _CONTAINER_MARKS)


def _credentials(login: Login) -> HttpCredentials:
    return {"origin": login.origin, "username": login.username, "password": login.password}
