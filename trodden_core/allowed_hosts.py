"""Keeps the browser and a case's requests to the hosts that TRODDEN_ALLOWED_HOSTS names.

Chromium is given a proxy that does not exist, and the allowed hosts as the exceptions to it. Its
network stack then holds every request to the list, whichever page, frame or worker makes it.
"""

import os
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from trodden_core.rpc.security import SettingError

REFUSED = "ERR_PROXY_CONNECTION_FAILED"
"""How Chromium reports a request to a host that is not allowed."""
_NOWHERE = "fence.invalid"
_ENTRY = re.compile(r"(?P<host>(\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:(?P<port>\d{1,5}))?")
_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443}


@dataclass(frozen=True)
class AllowedHosts:
    hosts: tuple[tuple[str, int | None], ...] = ()
    """Each with its port, if only one is allowed. With none, every host is allowed."""

    @classmethod
    def parse(cls, text: str) -> "AllowedHosts":
        hosts = []
        for entry in re.findall(r"[^\s,]+", text.lower()) or text.split():
            match = _ENTRY.fullmatch(entry)
            port = int(match["port"]) if match and match["port"] else None
            if (
                not match
                or not _ascii(match["host"])
                or (port is not None and not 0 < port < 65536)
            ):
                raise SettingError(
                    "TRODDEN_ALLOWED_HOSTS lists hosts as shop.example.com, *.example.com or "
                    f'example.com:8443, not "{entry}"'
                )
            hosts.append((_ascii(match["host"]), port))
        return cls(tuple(hosts))

    @classmethod
    def from_environment(cls) -> "AllowedHosts":
        return cls.parse(os.environ.get("TRODDEN_ALLOWED_HOSTS", ""))

    def flags(self) -> list[str]:
        if not self.hosts:
            return []
        allowed = [f"{host}:{port}" if port else host for host, port in self.hosts]
        return [
            f"--proxy-server=http://{_NOWHERE}",
            f"--host-resolver-rules=MAP {_NOWHERE} ~NOTFOUND",
            # Without the first rule, loopback and link-local addresses pass by any proxy.
            f"--proxy-bypass-list={';'.join(['<-loopback>', *allowed])}",
            # Chrome and its headless shell spell this differently.
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        ]

    def refusal(self, url: str) -> str:
        """Why the browser will not fetch this, or nothing."""
        parts = urlsplit(url)
        if not self.hosts or parts.scheme not in _PORTS:
            return ""
        name, port = _ascii(parts.hostname or ""), parts.port or _PORTS[parts.scheme]
        name = f"[{name}]" if ":" in name else name
        for host, only_port in self.hosts:
            same = name.endswith(host[1:]) if host.startswith("*") else name == host
            if same and only_port in (None, port):
                return ""
        return f"{name}:{port} is not among the device agent's TRODDEN_ALLOWED_HOSTS"


def _ascii(host: str) -> str:
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return ""
