"""Time-based one-time passwords, as RFC 6238 and authenticator apps make them."""

import asyncio
import base64
import re
import time
from urllib.parse import parse_qsl, urlsplit

_TIME_TO_ENTER = 5


async def fresh_code(key: str) -> str:
    """Waits for the next one if the present one is about to expire."""
    code, left = code_at(key, time.time())
    if left < _TIME_TO_ENTER:
        await asyncio.sleep(left + 0.05)
        code, _ = code_at(key, time.time())
    return code


def code_at(key: str, moment: float) -> tuple[str, float]:
    """With the seconds for which it stays valid. Raises `ValueError`."""
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.twofactor.totp import TOTP

    algorithms: dict[str, hashes.SHA1 | hashes.SHA256 | hashes.SHA512]
    algorithms = {"SHA1": hashes.SHA1(), "SHA256": hashes.SHA256(), "SHA512": hashes.SHA512()}
    try:
        given = dict(parse_qsl(urlsplit(key).query)) if "://" in key else {"secret": key}
        letters, period = re.sub(r"[\s=-]", "", given["secret"]), int(given.get("period", 30))
        secret = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
        algorithm = algorithms[given.get("algorithm", "SHA1").upper()]
        totp = TOTP(
            secret, int(given.get("digits", 6)), algorithm, period, enforce_key_length=False
        )
        if secret:
            return totp.generate(int(moment)).decode(), period - moment % period
    except (ValueError, KeyError, ArithmeticError):
        pass
    raise ValueError("the key is neither base 32 nor an otpauth://totp/ address")
