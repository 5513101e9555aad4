"""Loads the tokens and TLS certificates that the environment names, again when they change."""

import hashlib
import hmac
import json
import logging
import os
import re
import secrets
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

Value = TypeVar("Value")

MIN_TOKEN_LENGTH = 16
RELOAD_SECONDS = 1.0
_MAX_FILE_BYTES = 1024 * 1024
_log = logging.getLogger(__name__)

remote_caller = ContextVar("remote_caller", default=False)
"""Whether the present call came to a deployed service, and not from the user's own process."""


class SettingError(ValueError):
    """A setting that cannot be used. The message names it."""


class Renewed(Generic[Value]):
    """What some files hold now. While they are broken or half replaced, what they last held."""

    def __init__(self, read: Callable[[], Value]) -> None:
        self._read, self._value, self._read_at = read, read(), time.monotonic()
        self._problem = ""

    def __call__(self) -> Value:
        if time.monotonic() - self._read_at >= RELOAD_SECONDS:
            self._read_at = time.monotonic()
            try:
                self._value, self._problem = self._read(), ""
            except SettingError as error:
                if str(error) != self._problem:
                    _log.warning("%s; what was read before stays in use", error)
                self._problem = str(error)
        return self._value


@dataclass(frozen=True)
class Certificates:
    """PEM texts. Each is empty if it is not set."""

    chain: bytes = b""
    key: bytes = field(default=b"", repr=False)
    ca: bytes = b""
    """Vouches for the services that this process calls."""
    client_ca: bytes = b""
    """Vouches for those who call this process."""


class Security:
    def __init__(self, settings: Mapping[str, str] = os.environ) -> None:
        given = {name: value for name, value in settings.items() if name.startswith("TRODDEN_")}
        self.tokens = Renewed(lambda: _own_tokens(given))
        """A service accepts them all, and a caller sends the first."""
        self._user_tokens = Renewed(lambda: _tokens(given, "TRODDEN_USER_TOKEN"))
        for_users = given.get("TRODDEN_USER_TOKEN") or given.get("TRODDEN_USER_TOKEN_FILE")
        if for_users and not self.tokens():
            raise SettingError(
                "TRODDEN_USER_TOKEN needs TRODDEN_TOKEN, for the services themselves"
            )
        self.certificates = Renewed(lambda: _certificates(given))
        self.server_name = given.get("TRODDEN_TLS_SERVER_NAME", "")

    @property
    def authenticates(self) -> bool:
        return bool(self.tokens() or self.certificates().client_ca)

    def objection(self, authorization: str, *, for_users: bool) -> str:
        """Why a call with this header is refused, or nothing."""
        if not (tokens := self.tokens()):
            return ""
        scheme, _, token = authorization.partition(" ")
        if not authorization:
            return "it needs a token, and none was sent; set TRODDEN_TOKEN"
        if scheme.lower() != "bearer":
            return 'the authorization header must read "Bearer TOKEN"'
        ours, a_users = _is_among(token, tokens), _is_among(token, self._user_tokens())
        if ours or (a_users and for_users):
            return ""
        return (
            "a user's token is not enough" if a_users else "the token is wrong; check TRODDEN_TOKEN"
        )


EMBEDDED = {"TRODDEN_TOKEN": secrets.token_hex(32)}
"""The settings of this process's own services, whose loopback ports any user could reach."""


def _is_among(token: str, tokens: tuple[str, ...]) -> bool:
    """In constant time. Digests have one length, so it tells nothing of a token's length either."""
    given = _digest(token.strip())
    return sum(hmac.compare_digest(given, _digest(each)) for each in tokens) > 0


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _own_tokens(given: Mapping[str, str]) -> tuple[str, ...]:
    """An emptied file must not turn authentication off. An emptied file of users shuts them out."""
    tokens = _tokens(given, "TRODDEN_TOKEN")
    if not tokens and (path := given.get("TRODDEN_TOKEN_FILE")):
        raise SettingError(f"TRODDEN_TOKEN_FILE: {path} holds no token")
    return tokens


def _tokens(given: Mapping[str, str], name: str) -> tuple[str, ...]:
    token, path = given.get(name), given.get(f"{name}_FILE")
    if token and path:
        raise SettingError(f"set {name} or {name}_FILE, not both")
    if not path:
        return (_checked(token.strip(), name),) if token else ()
    lines = _read(given, f"{name}_FILE").splitlines()
    return tuple(
        _checked(line, f"{name}_FILE: {path}:{number}")
        for number, line in enumerate(map(str.strip, lines), start=1)
        if line and not line.startswith("#")
    )


def _checked(token: str, where: str) -> str:
    if len(token) < MIN_TOKEN_LENGTH or not re.fullmatch("[!-~]+", token):
        raise SettingError(
            f"{where}: a token has at least {MIN_TOKEN_LENGTH} ASCII characters and no space; "
            "`openssl rand -hex 32` makes one"
        )
    return token


def _certificates(given: Mapping[str, str]) -> Certificates:
    names = [f"TRODDEN_TLS_{part}" for part in ("CERT", "KEY", "CA", "CLIENT_CA")]
    texts = {name: _read(given, name).encode() for name in names if given.get(name)}
    for name, text in texts.items():
        if problem := _problem_with(text, is_key=name.endswith("KEY")):
            raise SettingError(f"{name}: {given[name]} {problem}")
    found = Certificates(*(texts.get(name, b"") for name in names))
    if bool(found.chain) != bool(found.key):
        raise SettingError("TRODDEN_TLS_CERT and TRODDEN_TLS_KEY go together; one is missing")
    if found.chain and not _belong_together(found.chain, found.key):
        raise SettingError(f"{names[1]}: {given[names[1]]} is not the key of {given[names[0]]}")
    return found


def _read(given: Mapping[str, str], name: str) -> str:
    try:
        with Path(given[name]).open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        # The value may be the secret itself, given where its file's name belongs.
        raise SettingError(f"{name} must name a file that can be read: {error.strerror}") from None
    if len(data) > _MAX_FILE_BYTES:
        raise SettingError(f"{name}: {given[name]} is over 1 MiB")
    return data.decode(json.detect_encoding(data), errors="replace")


# gRPC would only say that it cannot listen, or that a socket closed. These two checks are cached,
# since they take milliseconds and every channel looks at the files every second.
@lru_cache(maxsize=8)
def _problem_with(pem: bytes, *, is_key: bool) -> str:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_pem_private_key
    from cryptography.x509 import load_pem_x509_certificates

    try:
        _ = load_pem_private_key(pem, None) if is_key else load_pem_x509_certificates(pem)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return f"holds no {'unencrypted key' if is_key else 'certificate'} in PEM form"
    return ""


@lru_cache(maxsize=2)
def _belong_together(chain: bytes, key: bytes) -> bool:
    from cryptography.hazmat.primitives.serialization import load_pem_private_key
    from cryptography.x509 import load_pem_x509_certificate

    public = load_pem_private_key(key, None).public_key()
    return load_pem_x509_certificate(chain).public_key() == public
