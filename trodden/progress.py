"""What a run tells of itself while it goes."""

from trodden.results import CaseRun
from trodden_core.v1.executor_pb2 import RunResponse


class Progress:
    """Ignores everything; override what you want to hear."""

    def note(self, text: str) -> None:
        """Something beside the steps, such as a skipped file or a retry."""

    def case_started(self, name: str, number: int, total: int) -> None: ...

    def event(self, event: RunResponse) -> None: ...

    def case_finished(self, run: CaseRun) -> None: ...
