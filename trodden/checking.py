"""`trodden check`: finds the mistakes in a project's files, with no device and no model."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from trodden.errors import Problems
from trodden.files.cases import CaseFile
from trodden.files.generators import NAMES
from trodden.files.nodes import Node
from trodden.files.steps import StepReader
from trodden.files.variables import Data
from trodden.hosting.in_process import InProcess
from trodden.suites.loading import Entry, Suite, load_cases, outline_suite
from trodden.suites.options import RunOptions
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Options, ValidateRequest

_CASES_WORTH_A_PROCESS = 100
_MOST_PROCESSES = 8


@dataclass
class CheckReport:
    cases: int
    notes: list[str]
    problems: Problems
    used_flows: set[str]
    unused_flows: int = 0


def check_project(options: RunOptions) -> CheckReport:
    """All that the options name, and the sub-flows among it. A large suite uses every core."""
    suite = outline_suite(options)

    def check(part: list[CaseFile]) -> CheckReport:
        with suite.problems.caught():
            load_cases(suite, part, options, need_device=False)
            gc.freeze()  # What has been read stays to the end, so the collector may leave it alone.
            check_suite(suite, options)
        flows = suite.shared.flows.real_paths()
        return CheckReport(len(suite.entries), suite.notes, suite.problems, flows)

    found, *others = _in_parallel(check, suite.chosen, may_fork=not options.server)
    for other in others:
        found.cases += other.cases
        found.notes += other.notes
        found.used_flows |= other.used_flows
        with found.problems.caught():
            other.problems.raise_any()
    if unused := _unused_flows(suite, found.used_flows):
        found.unused_flows = len(unused)
        with found.problems.caught():
            check_suite(Suite(unused, found.notes, Problems()), options)
    return found


def check_suite(suite: Suite, options: RunOptions) -> None:
    """Raises InputError with every problem, or `Unreachable` for a server. No model is asked."""
    if options.server:
        from trodden.running.suite_run import connect

        with connect(suite, options, stack=None):
            return

    with InProcess(options.model_url, options.model_name) as services:
        for entry in suite.entries:
            with suite.problems.caught():
                request = ValidateRequest(jobs=[entry.job(options.seed, options.mode)])
                reply = services.executor.Validate(request)
                suite.problems.add(entry.errors(reply.problems))
                suite.notes += [f"{entry.script_path}: {each.message}" for each in reply.warnings]
    suite.problems.raise_any()


def _in_parallel(
    check: Callable[[list[CaseFile]], CheckReport], cases: list[CaseFile], *, may_fork: bool
) -> list[CheckReport]:
    """A fork inherits what has been read, but is only safe where no other thread runs."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    count = min(len(cases) // _CASES_WORTH_A_PROCESS, cores, _MOST_PROCESSES)
    if count < 2 or not may_fork or threading.active_count() > 1:
        return [check(cases)]
    from multiprocessing import get_context

    context, size = get_context("fork"), -(-len(cases) // count)
    answers = []
    for start in range(size, len(cases), size):
        answer, pipe = context.Pipe(duplex=False)
        part = cases[start : start + size]
        context.Process(
            target=lambda to, its: to.send(check(its)), args=(pipe, part), daemon=True
        ).start()
        pipe.close()
        answers.append(answer)
    return [check(cases[:size]), *(answer.recv() for answer in answers)]


class _AnyData(Data):
    """Stands for whatever parameters and data a caller might have."""

    def _use(self, name: str, node: Node) -> None:
        drawn = name.startswith("fake.") or name.partition(":")[0] in NAMES
        if not drawn and name not in self._read and name not in self._templates:
            self.assign(name, "1")
        super()._use(name, node)


def _unused_flows(suite: Suite, used: set[str]) -> list[Entry]:
    """Each as a case of its own. What is wrong with one goes into the suite's problems."""
    entries, flows = [], suite.shared.flows
    for path in (path for path in suite.flows if os.path.realpath(path) not in used):
        with suite.problems.caught():
            data, flow = _AnyData({}, {}), flows.at(path)
            case = Case(name=flow.name, steps=StepReader(data, flows).flow(flow, {}))
            file = CaseFile(path, case, data)
            entries.append(Entry(file, ("web://",), "web", App(), Options(), Path()))
    return entries
