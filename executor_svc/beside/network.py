"""Sets and lifts a browser's stubs, and reports those that no request has hit."""

from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.observation.traffic import PlacedStub
from executor_svc.peers import call
from trodden_core.beside.filling import filled_stub
from trodden_core.beside.patterns import split_method
from trodden_core.beside.steps import ALL_STUBS
from trodden_core.v1.device_pb2 import InterceptRequest


async def change_network(run: Run, attempt: Attempt) -> None:
    step, log = attempt.step.beside, run.app.traffic
    if step.HasField("stub"):
        stub = filled_stub(step.stub, run.values.real)
        log.placed.append(PlacedStub(stub, attempt.result))
        stub.id = len(log.placed)
        log.active.append(stub)
    elif step.HasField("offline"):
        log.offline = step.offline
    else:
        lifted = split_method(run.values.real(step.unstub))
        kept = [s for s in log.active if lifted not in (("", ALL_STUBS), split_method(s.pattern))]
        if kept == log.active and step.unstub != ALL_STUBS:
            raise StepFailure(Cause.REPLY, "no stub has this very pattern")
        log.active = kept
    await _send(run)


async def restore_network(run: Run) -> None:
    log = run.app.traffic
    if log.active or log.offline:
        log.active, log.offline = [], False
        await _send(run)


def unused_stubs(run: Run) -> list[str]:
    """Also notes each at its step."""
    unused = [each for each in run.app.traffic.placed if not each.hit]
    for each in unused:
        each.step.warnings.append("no request hit this stub")
    return [
        f"no request hit the stub {each.stub.pattern} (line {each.step.line})" for each in unused
    ]


async def _send(run: Run) -> None:
    log = run.app.traffic
    request = InterceptRequest(session=run.app.session, stubs=log.active, offline=log.offline)
    await call(run.peers.device.Intercept, request)
    await run.app.look()
