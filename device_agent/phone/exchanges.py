"""Notes what the drivers ask of a phone and what it answers, while `trodden doctor` records."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["wda", "rpc", "shell", "log"]


@dataclass
class Exchange:
    kind: Kind
    request: Any
    reply: Any = None
    error: str = ""
    """The class of the exception that it ended with."""
    ms: int = 0


_recordings: dict[object, list[Exchange]] = {}


@contextmanager
def recording() -> Iterator[list[Exchange]]:
    """Those of every phone in this process. They stay in memory, since they hold typed text."""
    key = object()
    try:
        yield _recordings.setdefault(key, [])
    finally:
        del _recordings[key]


@contextmanager
def noted(kind: Kind, request: object) -> Iterator[Exchange]:
    """The caller fills in the reply."""
    exchange, started = Exchange(kind, request), time.monotonic()
    try:
        yield exchange
    except Exception as error:
        exchange.error = type(error).__name__
        raise
    finally:
        exchange.ms = round((time.monotonic() - started) * 1000)
        for exchanges in list(_recordings.values()):
            exchanges.append(exchange)
