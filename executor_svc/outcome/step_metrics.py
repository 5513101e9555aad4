"""Records a step's trace span and metrics, without its text, which may hold data."""

from collections.abc import Iterator
from contextlib import contextmanager

from trodden_core.datamodel.enums import RUNGS, STATUSES
from trodden_core.rpc.telemetry import HEALS, STEP_PHASE_SECONDS, span, trace_ids
from trodden_core.v1.result_pb2 import STATUS_HEALED, StepResult


@contextmanager
def measured(step: StepResult, number: int) -> Iterator[None]:
    with span("executor", "step") as current:
        step.span_id = trace_ids()[1]
        current.set_attribute("trodden.step", number)
        yield
        current.set_attributes(
            {
                "trodden.status": STATUSES.word(step.status),
                "trodden.rungs": [RUNGS.word(action.rung) for action in step.actions],
                "trodden.model_calls": step.usage.model_calls,
            }
        )
    for phase, milliseconds in step.phases.items():
        STEP_PHASE_SECONDS.labels(phase).observe(milliseconds / 1000)
    if step.status == STATUS_HEALED:
        HEALS.inc()
