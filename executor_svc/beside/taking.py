"""Takes a step beside the UI: a request, a command, a computed value or a change of network."""

from executor_svc.beside.network import change_network
from executor_svc.context import Attempt, Run
from executor_svc.errors import Blocked, Cause, StepFailure
from executor_svc.peers import call
from executor_svc.policy.secrets import misplaced_in_request
from trodden_core.beside.filling import filled_request
from trodden_core.beside.steps import (
    OF_THE_NETWORK,
    PLATFORM,
    NoValue,
    compute,
    seconds_for,
    take_reply,
)
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.texts import texts_in
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Beside, Reply
from trodden_core.v1.case_pb2 import Variable
from trodden_core.v1.device_pb2 import FetchRequest
from trodden_core.v1.executor_pb2 import GetCommandResponse


async def take_beside(run: Run, attempt: Attempt) -> None:
    step, kind = attempt.step.beside, attempt.step.beside.WhichOneof("kind")
    try:
        if kind in OF_THE_NETWORK:
            await change_network(run, attempt)
        elif kind in ("request", "command"):
            await _exchange(run, attempt, step)
        else:
            attempt.result.note = await compute(step, run.values)
    except NoValue as error:
        raise StepFailure(Cause.REPLY, str(error)) from None


async def _exchange(run: Run, attempt: Attempt, step: Beside) -> None:
    values = run.values
    reply = await (_request if step.HasField("request") else _command)(run, step)
    if reply.problem:
        raise Blocked(f"{values.shown(attempt.step.intent)}: {reply.problem}")
    attempt.result.note = take_reply(reply, step, attempt.checks, values)
    run.replies[:] = [(reply, run.app.history.action)]
    await run.app.look()


async def _request(run: Run, step: Beside) -> Reply:
    try:
        request = filled_request(step.request, run.values.real, run.job.app.id)
        why = misplaced_in_request(run, step.request, request.url)
    except ValueError:
        why = "its address is malformed"
    if why:
        raise StepFailure(Cause.REPLY, why)
    seconds, secrets = seconds_for(step), run.app.untold_secrets()
    fetch = FetchRequest(
        session=run.app.session, request=request, timeout_ms=round(seconds * 1000), secrets=secrets
    )
    return (await call(run.peers.device.Fetch, fetch, seconds)).reply


async def _command(run: Run, step: Beside) -> Reply:
    if run.peers.caller is None:
        raise Blocked("a command runs where `trodden run` runs, and this run has no such caller")
    names = dict.fromkeys(name for text in texts_in(step.command) for name in templates.names(text))
    variables = [Variable(name=n, value=run.values.real(templates.placeholder(n))) for n in names]
    variables.append(Variable(name=PLATFORM, value=PLATFORMS.word(run.app.screen.platform)))
    return await run.peers.caller.ask(GetCommandResponse(step=step, variables=variables))
