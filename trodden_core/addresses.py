"""Keeps the user and the password in an app's address out of what is stored or shown."""

import re

_START = re.compile(r"(\w+://)[^/?#]*@")


def without_credentials(address: str) -> str:
    return _START.sub(r"\1", address)


def credentials_in(address: str) -> dict[str, str]:
    """As a `Redactor` takes them: the address's start, by what stands for it."""
    return {found[1]: found[0] for found in _START.finditer(address)}
