"""Encrypts a job for as long as it waits or runs, since its data and its words hold secrets."""

import hmac
import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

MIN_KEY_LENGTH = 32
_VERSION = b"\x01"
_NONCE_BYTES = 12


class WrongKey(Exception):
    pass


class JobCipher:
    """AES-256-GCM, bound to the run's id. The first key encrypts, and any of them decrypts."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = [key.encode() for key in keys]

    def close(self, data: bytes, run: str) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        nonce = os.urandom(_NONCE_BYTES)
        cipher = AESGCM(_derived(self._keys[0], "seal"))
        return _VERSION + nonce + cipher.encrypt(nonce, data, run.encode())

    def open(self, sealed: bytes, run: str) -> bytes:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        body = sealed.removeprefix(_VERSION)
        nonce, data = body[:_NONCE_BYTES], body[_NONCE_BYTES:]
        for key in self._keys:
            with suppress(InvalidTag):
                return AESGCM(_derived(key, "seal")).decrypt(nonce, data, run.encode())
        raise WrongKey(
            "The run's job cannot be decrypted; every executor needs the same TRODDEN_STORE_KEY"
        )

    def digests(self, data: bytes) -> list[str]:
        """Keyed, or whoever reads the store could test guesses at a password."""
        return [hmac.digest(_derived(key, "digest"), data, "sha256").hex() for key in self._keys]


def new_key() -> str:
    return secrets.token_urlsafe(32)


def key_in(path: Path) -> str:
    """The key in a file that only its owner can read. The first caller makes it."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(new_key())
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    if len(key := path.read_text().strip()) < MIN_KEY_LENGTH:
        raise OSError(f"{path} holds no key; delete it, or set TRODDEN_STORE_KEY")
    return key


def _derived(key: bytes, purpose: str) -> bytes:
    return hmac.digest(key, f"trodden {purpose}".encode(), "sha256")
