"""Web addresses: their credentials, their origin and their site."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_START = re.compile(r"(\w+://)[^/?#]*@")


def without_credentials(address: str) -> str:
    return _START.sub(r"\1", address)


def credentials_in(address: str) -> dict[str, str]:
    """As a `Redactor` takes them: the address's start, by what stands for it."""
    return {found[1]: found[0] for found in _START.finditer(address)}


def origin_of(url: str) -> str:
    """The scheme, host and port of a web address. Empty for any other, such as about:blank."""
    found = re.match(r"(?:blob:)?(https?://)(?:[^/?#\\]*@)?([^/?#\\]+)", url, re.IGNORECASE)
    return (found[1] + found[2]).lower() if found else ""


def same_site(host: str, other: str) -> bool:
    """As browsers decide it: app.example.com and login.example.com are, two on github.io not."""
    return host == other or _site_of(host) == _site_of(other)


def _site_of(host: str) -> str:
    if ":" in host or host.replace(".", "").isdigit() or "." not in host:
        return host
    return _public_suffixes().privatesuffix(host) or host


@cache
def _public_suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
