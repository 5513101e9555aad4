"""Keeps Python's garbage collector out of work that makes many objects and keeps them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Searching the same objects again and again takes up to a third of such work's time.

    Only the thread that paused it resumes it, so work that overlaps cannot keep it paused.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
