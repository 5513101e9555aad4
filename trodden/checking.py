"""`trodden check`: finds the mistakes in a project's files, with no device and no model."""

import gc
import os
from dataclasses import dataclass, replace
from pathlib import Path

from trodden.errors import Problems
from trodden.files.cases import CaseFile
from trodden.files.nodes import Node
from trodden.files.steps import StepReader
from trodden.files.variables import Data
from trodden.hosting.in_process import InProcess
from trodden.suites.loading import Entry, Suite, load_cases, outline_suite
from trodden.suites.options import RunOptions
from trodden_core.cases.generators import NAMES
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Job, Options, ValidateRequest


@dataclass
class CheckReport:
    cases: int
    notes: list[str]
    problems: Problems
    unused_flows: int


def check_project(options: RunOptions) -> CheckReport:
    """All that the options name, and the sub-flows among it that no case uses."""
    suite = outline_suite(options)
    with suite.problems.caught():
        load_cases(suite, suite.chosen, options, need_device=False)
        gc.freeze()  # What has been read stays to the end, so the collector may leave it alone.
        check_suite(suite, options)
    if unused := _unused_flows(suite):
        with suite.problems.caught():
            check_suite(Suite(unused, suite.notes, Problems()), options)
    return CheckReport(len(suite.entries), suite.notes, suite.problems, len(unused))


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
                if jobs := [] if reply.problems else _on_other_platforms(entry, options):
                    reply = services.executor.Validate(ValidateRequest(jobs=jobs))
                    suite.problems.add(entry.errors(reply.problems))
    suite.problems.raise_any()


def _on_other_platforms(entry: Entry, options: RunOptions) -> list[Job]:
    """With no device given, a case must suit every platform for which it names an app."""
    others = () if options.devices or options.app else entry.file.apps.keys() - {"", entry.platform}
    places = (replace(entry, devices=(f"{platform}://",)) for platform in sorted(others))
    return [each.job(options.seed, "agent") for each in places]


class _AnyData(Data):
    """Stands for whatever parameters and data a caller might have."""

    def _use(self, name: str, node: Node) -> None:
        drawn = name.startswith("fake.") or name.partition(":")[0] in NAMES
        if not drawn and name not in self._read and name not in self._templates:
            self.assign(name, "1")
        super()._use(name, node)


def _unused_flows(suite: Suite) -> list[Entry]:
    """Each as a case of its own. What is wrong with one goes into the suite's problems."""
    entries, flows = [], suite.shared.flows
    used = flows.real_paths()
    for path in (path for path in suite.flows if os.path.realpath(path) not in used):
        with suite.problems.caught():
            data, flow = _AnyData({}, {}), flows.at(path)
            case = Case(name=flow.name, steps=StepReader(data, flows).flow(flow, {}))
            file = CaseFile(path, case, data)
            entries.append(Entry(file, ("web://",), "web", App(), Options(), Path()))
    return entries
