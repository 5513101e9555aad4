"""Finds the backend for a device URL. Each platform's libraries load on first use."""

from pkgutil import resolve_name

from device_agent.driver import Backend

_BACKENDS = {
    "web": "device_agent.web.backend:WebBackend",
    "android": "device_agent.android.backend:AndroidBackend",
    "ios": "device_agent.ios.backend:IosBackend",
}
SCHEMES = tuple(_BACKENDS)


class Backends:
    def __init__(self) -> None:
        self._loaded: dict[str, Backend] = {}

    def of(self, url: str) -> Backend:
        scheme, separator, _ = url.partition("://")
        if not separator or scheme not in SCHEMES:
            raise ValueError(
                f'"{url}" is no device: use web://, android://SERIAL or ios://HOST:PORT'
            )
        if scheme not in self._loaded:
            self._loaded[scheme] = resolve_name(_BACKENDS[scheme])()
        return self._loaded[scheme]

    async def close(self) -> None:
        while self._loaded:
            await self._loaded.popitem()[1].close()
