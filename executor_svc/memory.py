"""One run's use of the plan cache: a model's answers are kept only if the run passes."""

import asyncio
import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from google.protobuf.message import DecodeError, Message

from trodden_core.redaction import Redactor
from trodden_core.telemetry import PLAN_CACHE
from trodden_core.v1 import result_pb2

if TYPE_CHECKING:
    from executor_svc.store.plans import PlanCache

Answer = TypeVar("Answer", bound=Message)


def key_of(*question: object) -> str:
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()


class Memory:
    def __init__(self, cache: Callable[[], "PlanCache"]) -> None:
        self._cache = cache
        self._followed: dict[str, Message] = {}
        self._failed: set[str] = set()

    async def recall(self, key: str, kind: type[Answer]) -> Answer | None:
        if key not in self._failed and (
            kept := await asyncio.to_thread(lambda: self._cache().get(key))
        ):
            with suppress(DecodeError):
                answer = kind.FromString(kept)
                PLAN_CACHE.labels("hit").inc()
                return answer
        PLAN_CACHE.labels("miss").inc()
        return None

    def follow(self, key: str, answer: Message) -> None:
        copy = self._followed[key] = type(answer)()
        copy.CopyFrom(answer)
        copy.ClearField("usage")

    def regret(self, key: str) -> None:
        self._followed.pop(key, None)
        self._failed.add(key)

    async def settle(self, status: result_pb2.Status.ValueType, redactor: Redactor) -> None:
        keep: dict[str, bytes] = {}
        if status == result_pb2.STATUS_FAILED:
            self._failed.update(self._followed)
        elif status != result_pb2.STATUS_BLOCKED:
            for key, answer in self._followed.items():
                if not redactor.finds_any(answer):
                    keep[key] = answer.SerializeToString()
        if keep or self._failed:
            await asyncio.to_thread(lambda: self._cache().change(keep, self._failed))
