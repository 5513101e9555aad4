"""Checks the hosts and web addresses that users give."""

import re
from urllib.parse import urlsplit

from trodden.files.nodes import Node

# A wildcard needs two labels after it: *.com would be everyone's.
_HOST = re.compile(
    r"(?:(?:\*\.[\w-]+\.)?[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
)


def read_host(node: Node, what: str) -> str:
    text = node.words(what)
    if not ascii_host(text):
        bare = ascii_host(text.partition("://")[2].partition("/")[0])
        raise node.error(
            f"{what} takes a host, such as login.example.com, *.example.com or localhost:8443, "
            f'not "{text}"' + (f"; write {bare}" if bare else "")
        )
    return text


def ascii_host(text: str) -> str:
    """The host and any port as a browser spells them, or nothing if the text is not that."""
    match = _HOST.fullmatch(text.strip().lower())
    if not match or not 0 < int(match["port"] or 1) < 65536:
        return ""
    host = match[0].removesuffix(f":{match['port']}")
    try:
        return host.encode("idna").decode() + (f":{int(match['port'])}" if match["port"] else "")
    except UnicodeError:
        return ""


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
