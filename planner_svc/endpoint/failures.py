"""Tells from an endpoint's error reply what kind of failure it is.

Providers share no error codes, so this goes by the status and by their messages' words.
"""

import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from planner_svc.endpoint.errors import (
    ContextOverflow,
    ModelError,
    PicturesRefused,
    RequestRefused,
    Unavailable,
    UnusableAnswer,
)
from planner_svc.settings import Endpoint
from trodden_core.text import shorten

_KEY = re.compile(r"api[ _-]?key", re.IGNORECASE)
_OVERFLOW = re.compile(
    r"context[ _](length|size|window|limit)|maximum model length|(prompt|input) is too long"
    r"|input token count|range of input length|request too large",
    re.IGNORECASE,
)
_PICTURE = re.compile(r"image|\bvision|multi-?modal|item type in content", re.IGNORECASE)
_FILTER = re.compile(r"content_filter|data_?inspection_?failed", re.IGNORECASE)
_NO_CREDIT = re.compile(r"(?s)billing.*insufficient_quota|arrearage|credit balance", re.IGNORECASE)
_NO_MODEL = re.compile(r"model_not_found|model not exist|invalid model|not a valid model", re.I)
_UNSUPPORTED = re.compile(r"schema|grammar|response_format|system role|must alternate", re.I)
_RETRY_IN = re.compile(r"retry in (\d+(?:\.\d+)?)s")


def failure(
    endpoint: Endpoint, status: int, body: object, headers: Mapping[str, str], *, picture: bool
) -> ModelError:
    """`picture` says whether the request held one."""
    reason = _reason(body)
    if key := endpoint.key.get_secret_value():
        reason = reason.replace(key, "***")
    said = f"(HTTP {status}: {shorten(reason, 240)})" if reason else f"(HTTP {status})"
    model, variable = f"the model at {endpoint.host}", endpoint.variable
    if status in (401, 403) or (status == 400 and _KEY.search(reason)):
        problem = "refused the key" if key else "wants a key"
        return ModelError(f"{model} {problem} {said}; see {variable}_API_KEY")
    if status == 402 or _NO_CREDIT.search(reason):
        return ModelError(f"the account for {model} has no credit {said}")
    if _OVERFLOW.search(reason) or (status == 413 and not picture):
        return ContextOverflow(f"the prompt is too long for {model} {said}")
    if status == 429:
        return Unavailable(f"{model} is rate-limited {said}", _retry_after(headers, reason))
    if _FILTER.search(reason):
        return UnusableAnswer(f"{model} would not answer {said}")
    # A model's own name may say "vision".
    if picture and (status == 413 or _PICTURE.search(reason.replace(endpoint.name, ""))):
        return PicturesRefused(f"{model} does not take the picture {said}")
    if status == 404 or _NO_MODEL.search(reason):
        return ModelError(f"{model} was not found {said}; see {variable} and {variable}_URL")
    # llama.cpp and Ollama answer 500 to a schema or a role that they cannot use.
    if status in (400, 422) or (status in (500, 501) and _UNSUPPORTED.search(reason)):
        return RequestRefused(f"{model} refused the request {said}", reason)
    if status in (408, 409) or status >= 500:
        return Unavailable(f"{model} failed {said}", _retry_after(headers, reason))
    return ModelError(f"{model} refused the request {said}; see {variable}_URL")


def _reason(body: object) -> str:
    """The error's message and code, without the copy of the request that some servers add."""
    if isinstance(body, list):
        return "; ".join(map(_reason, body))
    if not isinstance(body, dict):
        return re.sub(r"(?s)'input': .*", "", str(body or ""))
    keys = ("error", "detail", "message", "msg", "loc", "param", "code", "metadata", "raw")
    parts = (body[key] for key in keys if isinstance(body.get(key), str | list | dict))
    return " ".join(filter(None, map(_reason, parts)))


def _retry_after(headers: Mapping[str, str], reason: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(count := float(headers[name])):
                return max(count * unit, 0)
    with suppress(KeyError, ValueError):
        return max(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(), 0)
    # Gemini gives it only in the message.
    return float(found[1]) if (found := _RETRY_IN.search(reason)) else None
