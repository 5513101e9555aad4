"""Finds the backend for a device URL. Each platform's libraries load on first use."""

from device_agent.driver import Backend

SCHEMES = ("web", "android", "ios")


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
            self._loaded[scheme] = _load(scheme)
        return self._loaded[scheme]

    async def close(self) -> None:
        while self._loaded:
            await self._loaded.popitem()[1].close()


def _load(scheme: str) -> Backend:
    if scheme == "android":
        from device_agent.android.backend import AndroidBackend

        return AndroidBackend()
    if scheme == "ios":
        from device_agent.ios.backend import IosBackend

        return IosBackend()
    from device_agent.web.backend import WebBackend

    return WebBackend()
