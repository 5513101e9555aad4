"""Finds a suite's mistakes as an executor would, with no service started."""

import asyncio
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from executor_svc.agenda import draw_up
from trodden.files.cases import CaseFile
from trodden.files.data import Data
from trodden.files.generators import NAMES
from trodden.files.nodes import Node
from trodden.files.steps import StepReader
from trodden.suites.loading import Entry, Suite
from trodden.suites.options import RunOptions
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Options
from trodden_core.v1.planner_pb2 import (
    CompileRequest,
    CompileResponse,
    SplitGoalRequest,
    SplitGoalResponse,
)

if TYPE_CHECKING:
    from executor_svc.peers import Peers
    from planner_svc.service import PlannerService


def check_suite(suite: Suite, options: RunOptions) -> None:
    """Raises InputError with every problem. No model is asked."""

    async def check() -> None:
        peers = cast("Peers", _OnlyAPlanner(options))
        for entry in suite.entries:
            with suite.problems.caught():
                agenda = await draw_up(entry.job(options.seed, options.mode), peers)
                suite.problems.add(entry.errors(agenda.problems))
                suite.notes += [f"{entry.script_path}: {note}" for note in agenda.warnings]

    asyncio.run(check())
    suite.problems.raise_any()


class _OnlyAPlanner:
    """It is not even loaded for cases whose scripts hold all their checks."""

    def __init__(self, options: RunOptions) -> None:
        self._options, self.planner = options, self

    @cached_property
    def _service(self) -> "PlannerService":
        from trodden.suites.visit import planner_for

        return planner_for(self._options)

    async def Compile(self, request: CompileRequest, timeout: float) -> CompileResponse:
        return await self._service.Compile(request, None)

    async def SplitGoal(self, request: SplitGoalRequest, timeout: float) -> SplitGoalResponse:
        return await self._service.SplitGoal(request, None)


class _AnyData(Data):
    """Stands for whatever parameters and data a caller might have."""

    def _use(self, name: str, node: Node) -> None:
        drawn = name.startswith("fake.") or name.partition(":")[0] in NAMES
        if not drawn and name not in self._read and name not in self._templates:
            self.assign(name, "1")
        super()._use(name, node)


def spare_flows(suite: Suite) -> list[Entry]:
    """Each sub-flow that no case uses, as a case. What is wrong goes into the suite's problems."""
    entries, flows = [], suite.shared.flows
    for path in [path for path in suite.flows if not flows.has_read(path)]:
        with suite.problems.caught():
            data, flow = _AnyData({}, {}), flows.at(path)
            case = Case(name=flow.name, steps=StepReader(data, flows).flow(flow, {}))
            file = CaseFile(path, case, data)
            entries.append(Entry(file, ("web://",), "web", App(), Options(), Path()))
    return entries
