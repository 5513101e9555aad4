"""The web backend: keeps Chromium running, and gives each case a fresh browser profile."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from device_agent.driver import Driver, Launch, Unreachable
from device_agent.web.browser import Chromium
from device_agent.web.driver import WebDriver
from device_agent.web.options import Options
from device_agent.web.profile import Profile
from device_agent.web.site import Site
from trodden_core.allowed_hosts import REFUSED, AllowedHosts
from trodden_core.datamodel.device_state import locale_in
from trodden_core.v1.device_pb2 import Device
from trodden_core.v1.tree_pb2 import PLATFORM_WEB


class WebBackend:
    def __init__(self) -> None:
        self._allowed_hosts = AllowedHosts.from_environment()
        self._chromium = Chromium(self._allowed_hosts.flags())
        self._spares: dict[Options, Profile] = {}
        self._lock = asyncio.Lock()

    async def devices(self) -> Sequence[Device]:
        device = Device(url="web://", platform=PLATFORM_WEB, name="Chromium")
        try:
            async with self._lock:
                device.name = f"Chromium ({await self._chromium.executable()})"
        except Unreachable as error:
            device.problem = str(error)
        return [device]

    async def prepare(self, url: str) -> None:
        options = Options.parse(url)
        async with self._lock:
            self._spares[options] = await self._fresh_profile(options)

    async def launch(self, url: str, launch: Launch) -> Driver:
        options, site = Options.parse(url), Site(launch.app.id, self._allowed_hosts)
        if refusal := self._allowed_hosts.refusal(site.address):
            raise Unreachable(refusal)
        options = replace(options, locale=locale_in(launch.app.locale or options.locale))
        async with self._lock:
            profile = await self._fresh_profile(replace(options, login=site.login))
        driver = WebDriver(profile, site, launch)
        try:
            await driver.open()
        except BaseException as error:
            await driver.close()
            if self._allowed_hosts.hosts and REFUSED in str(error):
                raise Unreachable(
                    f"{site.address} redirects to a host that is not among the device agent's "
                    "TRODDEN_ALLOWED_HOSTS"
                ) from None
            raise
        return driver

    async def close(self) -> None:
        async with self._lock:
            self._spares.clear()
            await self._chromium.close()

    async def _fresh_profile(self, options: Options) -> Profile:
        spare = self._spares.pop(options, None)
        return spare if spare and spare.alive else await Profile.open(self._chromium, options)
