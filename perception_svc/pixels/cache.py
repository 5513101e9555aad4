"""Caches the results of OCR and icon recognition by a hash of their pixels."""

import hashlib
import threading
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from cachetools import LRUCache, cached

from perception_svc.pixels.screenshot import Pixels

Result = TypeVar("Result")

_KEPT = 2048


def digest(pixels: Pixels) -> str:
    whole = hashlib.sha256(str(pixels.shape).encode())
    whole.update(np.ascontiguousarray(pixels).data)
    return whole.hexdigest()[:32]


def by_pixels(work: Callable[[Pixels], Result]) -> Callable[[Pixels], Result]:
    return cached(LRUCache(_KEPT), key=digest, lock=threading.Lock())(work)
