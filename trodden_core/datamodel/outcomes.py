"""Helpers for a run's final status, and the result of a run that was cut short."""

from collections.abc import Iterable, Iterator

from google.protobuf.message import Message

from trodden_core.v1 import result_pb2, run_pb2
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.executor_pb2 import RunEvent
from trodden_core.v1.result_pb2 import CaseResult, StepResult, Triage

GREEN = (result_pb2.STATUS_PASSED, result_pb2.STATUS_HEALED)
ENDED = (run_pb2.RUN_STATE_FINISHED, run_pb2.RUN_STATE_CANCELLED)


def cut_short(outline: CaseResult, error: str, events: Iterable[RunEvent] = ()) -> CaseResult:
    """A blocked result. The outline is the case's with every step skipped."""
    steps = steps_told(events)
    result = CaseResult(
        name=outline.name,
        platform=outline.platform,
        draft=outline.draft,
        status=result_pb2.STATUS_BLOCKED,
        error=error,
        steps=[*steps, *_not_reached(outline, steps)],
        duration_ms=sum(step.duration_ms for step in steps),
        triage=Triage(blame=result_pb2.BLAME_ENVIRONMENT, reason=error),
    )
    result.usage.model_calls = sum(step.usage.model_calls for step in steps)
    for step in result.steps:
        if not step.status:
            step.status, step.error = result_pb2.STATUS_BLOCKED, error
    return result


def blobs_in(message: Message) -> Iterator[Blob]:
    """Every picture and video that a result names."""
    for field, value in message.ListFields():
        kind = field.message_type
        if kind is not None and not kind.GetOptions().map_entry:
            for part in value if field.is_repeated else [value]:
                if not isinstance(part, Blob):
                    yield from blobs_in(part)
                elif part.sha256:
                    yield part


def steps_told(events: Iterable[RunEvent]) -> list[StepResult]:
    """Those of the last start. One that has not ended has no status."""
    steps: list[StepResult] = []
    for event in events:
        match event.WhichOneof("event"):
            case "run" if event.run.state == run_pb2.RUN_STATE_QUEUED:
                steps = []
            case "step_started":
                steps.append(StepResult(intent=event.step_started.intent))
            case "action" if steps and not steps[-1].status:
                steps[-1].actions.append(event.action)
            case "check" if steps and not steps[-1].status:
                steps[-1].checks.append(event.check)
            case "step" if steps and not steps[-1].status:
                steps[-1] = event.step
            case "step":  # The verdict has turned a step red after it had ended.
                places = [(step.script_step, step.within) for step in steps]
                place = event.step.script_step, event.step.within
                at = places.index(place) if place in places else len(steps)
                steps[at : at + 1] = [event.step]
    return steps


def _not_reached(outline: CaseResult, steps: list[StepResult]) -> list[StepResult]:
    ended = [step for step in steps if step.status]
    rest = outline.steps[max((step.script_step for step in ended), default=0) or len(ended) :]
    if len(steps) == len(ended):
        return rest
    return rest[
        next((n for n, step in enumerate(rest) if step.intent == steps[-1].intent), 0) + 1 :
    ]
