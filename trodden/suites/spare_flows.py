"""Lets `trodden check` look into the sub-flows that none of its cases uses."""

from pathlib import Path

from trodden.files.cases import CaseFile
from trodden.files.data import Data
from trodden.files.generators import NAMES
from trodden.files.nodes import Node
from trodden.files.steps import StepReader
from trodden.suites.loading import Entry, Suite
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Options


class _AnyData(Data):
    """Stands for whatever parameters and data a caller might have."""

    def _use(self, name: str, node: Node) -> None:
        drawn = name.startswith("fake.") or name.partition(":")[0] in NAMES
        if not drawn and name not in self._read and name not in self._templates:
            self.assign(name, "1")
        super()._use(name, node)


def spare_flows(suite: Suite) -> list[Entry]:
    """Each as a case of its own. What is wrong with one goes into the suite's problems."""
    entries, flows = [], suite.shared.flows
    for path in [path for path in suite.flows if not flows.has_read(path)]:
        with suite.problems.caught():
            data, flow = _AnyData({}, {}), flows.at(path)
            case = Case(name=flow.name, steps=StepReader(data, flows).flow(flow, {}))
            file = CaseFile(path, case, data)
            entries.append(Entry(file, ("web://",), "web", App(), Options(), Path()))
    return entries
