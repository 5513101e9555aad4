"""The ticket by which only a run's submitter can ask for a command and answer it."""

import hmac


def ticket_of(caller_key: bytes, nonce: bytes) -> bytes:
    return hmac.digest(caller_key, nonce, "sha256")
