"""Remembers what was worked out from some pixels, by those pixels."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

import numpy as np

from perception_svc.pixels.screenshot import Pixels

Result = TypeVar("Result")

_KEPT = 2048


def digest(pixels: Pixels) -> str:
    whole = hashlib.sha256(str(pixels.shape).encode())
    whole.update(np.ascontiguousarray(pixels).data)
    return whole.hexdigest()[:32]


def by_pixels(work: Callable[[Pixels], Result]) -> Callable[[Pixels], Result]:
    results: OrderedDict[str, Result] = OrderedDict()
    lock = threading.Lock()

    @wraps(work)
    def remembering(pixels: Pixels) -> Result:
        key = digest(pixels)
        with lock:
            if key in results:
                results.move_to_end(key)
                return results[key]
        result = work(pixels)
        with lock:
            results[key] = result
            if len(results) > _KEPT:
                results.popitem(last=False)
        return result

    return remembering
