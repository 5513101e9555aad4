"""Tells the addresses of the app under test from those of other sites."""

from urllib.parse import SplitResult, unquote, urlsplit

from device_agent.web.options import Login
from trodden_core.allowed_hosts import AllowedHosts
from trodden_core.rpc.security import remote_caller
from trodden_core.text.urls import same_site, without_credentials


def _origin_of(parts: SplitResult) -> str:
    """As the browser writes it."""
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower().removesuffix(default_port)}"


class Site:
    """The app's address, with its sibling hosts such as `api.` and `login.`."""

    def __init__(self, address: str, allowed_hosts: AllowedHosts | None = None) -> None:
        parts = urlsplit(address)
        if parts.scheme != "file" and not (parts.scheme in ("http", "https") and parts.hostname):
            raise ValueError(f"{address!r} is no web address; give one such as http://host/path")
        if parts.scheme == "file" and remote_caller.get():
            raise ValueError(
                "a device agent that runs as a service opens no file: address; serve the page "
                "over HTTP, or run without --server"
            )
        # A page whose own address holds credentials may not fetch a relative one.
        self.address = without_credentials(address)
        self.allowed_hosts = allowed_hosts or AllowedHosts()
        self._host = parts.hostname or ""
        self._origin = _origin_of(parts)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        self.login = Login(self._origin, user, password) if user or password else None

    def foreign_host(self, url: str) -> str:
        """The host if it is another site's, else nothing."""
        parts = urlsplit(url)
        host = parts.hostname or ""
        return host if parts.scheme in ("http", "https") and not same_site(host, self._host) else ""

    def shorten(self, url: str) -> str:
        """The address without the app's own origin."""
        return url[len(self._origin) :] if url.startswith(f"{self._origin}/") else url

    def moved_to(self, url: str) -> None:
        """Follow a redirect of the start page within the site, such as to HTTPS or `www.`."""
        parts = urlsplit(url)
        schemes = ("https",) if self._origin.startswith("https:") else ("http", "https")
        if parts.scheme in schemes and not self.foreign_host(url):
            self._origin = _origin_of(parts)
