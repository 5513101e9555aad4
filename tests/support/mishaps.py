"""Steps in before each change that this process makes under a folder, whatever code makes it."""

import os
import sys
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_WRITING = os.O_WRONLY | os.O_RDWR
# The events of Python's audit hooks, with the place of the path among their arguments.
_CHANGES = {"open": 0, "os.mkdir": 0, "os.remove": 0, "os.rename": 1, "sqlite3.connect": 0}
_hooks = []


@cache
def _listen():
    sys.addaudithook(lambda *event: [hook(*event) for hook in _hooks] if _hooks else None)


@contextmanager
def before_each_change(folder, intervene):
    """`intervene` is given the path, and whether it is about to be emptied. It may raise."""
    turn, inside = threading.RLock(), set()

    def hook(event, arguments):
        if event not in _CHANGES or (event == "open" and not arguments[2] & _WRITING):
            return
        named = arguments[_CHANGES[event]]
        if not isinstance(named, str | os.PathLike) or not Path(named).is_relative_to(folder):
            return
        if event == "os.mkdir" and Path(named).exists():
            return
        with turn:
            if not inside:
                inside.add(event)
                try:
                    intervene(Path(named), event == "open" and bool(arguments[2] & os.O_TRUNC))
                finally:
                    inside.clear()

    _listen()
    _hooks.append(hook)
    try:
        yield
    finally:
        _hooks.remove(hook)
