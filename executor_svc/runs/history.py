"""Copies an embedded executor's ended runs to the home folder, where `trodden runs` finds them."""

import asyncio
import logging
from pathlib import Path

from executor_svc.store.access import Store
from executor_svc.store.artifacts import Artifacts, Folder, evidence_of
from executor_svc.store.models import Change, StoreError
from trodden_core.datamodel.outcomes import ENDED, blobs_in
from trodden_core.v1.result_pb2 import CaseResult

DATABASE = "store.db"
ARTIFACTS = "artifacts"
KEPT_RUNS = 200

_log = logging.getLogger(__name__)


class History:
    """A home folder that is read-only or full does not fail the run."""

    def __init__(self, home: Path, artifacts: Artifacts) -> None:
        self.store = Store(home / DATABASE)
        self._source, self._folder = artifacts, Folder(home / ARTIFACTS)
        self._copies: set[asyncio.Task[None]] = set()

    def note(self, change: Change) -> None:
        if change.info.state in ENDED:
            self._copies.add(copy := asyncio.create_task(self._copy(change)))
            copy.add_done_callback(self._copies.discard)

    async def close(self) -> None:
        await asyncio.gather(*self._copies)
        await self.store.close()

    async def _copy(self, change: Change) -> None:
        info, result = change.info, change.result or CaseResult()
        try:
            old = await self.store.write(lambda r: r.runs.add_embedded(info, result, KEPT_RUNS))
            await asyncio.to_thread(self._copy_evidence, info.id, result, old)
        except StoreError as error:
            _log.info("run %s is not kept, since %s", info.id, error)

    def _copy_evidence(self, run: str, result: CaseResult, old: list[str]) -> None:
        for each in old:
            self._folder.remove(evidence_of(each))
        for digest in {blob.sha256 for blob in blobs_in(result)}:
            if content := self._source.get(evidence_of(run), digest):
                with content:
                    self._folder.put(evidence_of(run), digest, content)
