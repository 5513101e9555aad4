"""Passes a command to the run's submitter, and its outcome back, through any replica.

Both wait in the evidence store, encrypted, under a ticket that only the submitter can work out.
"""

import asyncio
import hashlib
import io
import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from executor_svc.errors import Blocked
from executor_svc.limits import Deadline
from executor_svc.store.artifacts import Artifacts, evidence_of
from executor_svc.store.encryption import JobCipher
from executor_svc.store.models import StoreError
from trodden_core.beside.steps import seconds_for
from trodden_core.beside.tickets import ticket_of
from trodden_core.v1.beside_pb2 import Reply
from trodden_core.v1.executor_pb2 import CommandWanted, GetCommandResponse, RunEvent

QUESTION, ANSWER = b"question", b"answer"
_GRACE_SECONDS = 60
_LONGEST_PAUSE = 0.25


class Mailbox:
    """Of one command of one run."""

    def __init__(self, artifacts: Artifacts, keys: Sequence[str], run: str, ticket: bytes) -> None:
        self._artifacts, self._cipher = artifacts, JobCipher(keys)
        self._run, self._ticket = run, ticket

    async def put(self, part: bytes, data: bytes) -> None:
        sealed = io.BytesIO(self._cipher.close(data, self._run))
        await asyncio.to_thread(self._artifacts.put, *self._place(part), sealed)

    async def get(self, part: bytes) -> bytes | None:
        def read() -> bytes | None:
            if (content := self._artifacts.get(*self._place(part))) is None:
                return None
            with content:
                return self._cipher.open(content.read(), self._run)

        return await asyncio.to_thread(read)

    async def empty(self) -> None:
        for part in (QUESTION, ANSWER):
            await asyncio.to_thread(self._artifacts.remove, *self._place(part))

    def _place(self, part: bytes) -> tuple[str, str]:
        return evidence_of(self._run), hashlib.sha256(part + self._ticket).hexdigest()


@dataclass(frozen=True)
class Caller:
    """The submitter of a run, who has offered to run its commands."""

    run: str
    key: bytes
    artifacts: Artifacts
    store_keys: Sequence[str]
    confirm_lease: Callable[[], Awaitable[None]]
    send: Callable[[RunEvent], None]

    async def ask(self, question: GetCommandResponse) -> Reply:
        await self.confirm_lease()
        nonce = os.urandom(16)
        mailbox = Mailbox(self.artifacts, self.store_keys, self.run, ticket_of(self.key, nonce))
        deadline, pause = Deadline(seconds_for(question.step) + _GRACE_SECONDS), 0.01
        try:
            try:
                await mailbox.put(QUESTION, question.SerializeToString())
                self.send(RunEvent(command=CommandWanted(run_id=self.run, nonce=nonce)))
                while (answer := await mailbox.get(ANSWER)) is None:
                    if deadline.passed:
                        raise Blocked("the caller that should run the command has not answered")
                    await asyncio.sleep(pause := min(1.3 * pause, _LONGEST_PAUSE))
            finally:
                await mailbox.empty()
        except StoreError as error:
            raise Blocked(str(error)) from None
        return Reply.FromString(answer)
