"""One run's use of the plan cache: a model's answers are kept only if they led to a pass."""

import asyncio
import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from google.protobuf.message import DecodeError, Message

from trodden_core.datamodel.outcomes import GREEN
from trodden_core.rpc.telemetry import PLAN_CACHE
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1 import result_pb2
from trodden_core.v1.planner_pb2 import ModelPlan
from trodden_core.v1.screen_pb2 import Screen

if TYPE_CHECKING:
    from executor_svc.store.plans import PlanCache

Answer = TypeVar("Answer", bound=Message)


def key_of(*question: object) -> str:
    return hashlib.sha256(json.dumps(question).encode()).hexdigest()


class CachedPlans:
    def __init__(self, cache: Callable[[], "PlanCache"] | None) -> None:
        self._cache = cache
        self._followed: dict[str, Message] = {}
        self._failed: set[str] = set()
        self._proved: set[str] = set()

    async def get(self, key: str, kind: type[Answer]) -> Answer | None:
        answer = None if key in self._failed else await self.peek(key, kind)
        if self._cache:
            PLAN_CACHE.labels("miss" if answer is None else "hit").inc()
        return answer

    async def peek(self, key: str, kind: type[Answer]) -> Answer | None:
        """For what is kept beside the plans, and counts as neither a hit nor a miss."""
        if (cache := self._cache) is None:
            return None
        if kept := await asyncio.to_thread(lambda: cache().get(key)):
            with suppress(DecodeError):
                return kind.FromString(kept)
        return None

    def add(self, key: str, answer: Message) -> None:
        copy = self._followed[key] = type(answer)()
        copy.CopyFrom(answer)
        if hasattr(copy, "usage"):
            copy.ClearField("usage")

    def confirm(self) -> None:
        """The actions so far have led to a strict assertion, whatever comes after it."""
        followed = self._followed.items()
        self._proved.update(key for key, answer in followed if isinstance(answer, ModelPlan))

    def reject(self, key: str) -> None:
        self._followed.pop(key, None)
        self._failed.add(key)

    async def save(self, status: result_pb2.Status.ValueType, redactor: Redactor) -> None:
        if status == result_pb2.STATUS_FAILED:
            plans = {key for key, kept in self._followed.items() if not isinstance(kept, Screen)}
            self._failed.update(plans - self._proved)
        keep = {
            key: answer.SerializeToString()
            for key, answer in self._followed.items()
            if (status in GREEN or key in self._proved) and not redactor.message(answer)
        }
        if (cache := self._cache) and (keep or self._failed):
            await asyncio.to_thread(lambda: cache().change(keep, self._failed))
