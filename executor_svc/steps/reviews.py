"""Has a model propose a check where the case gives nothing to compare. A person must accept it."""

from executor_svc.context import Attempt, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.peers import PLANNING_SECONDS, call
from executor_svc.steps.environment import screens
from trodden_core.cases.checks import describe_check, kind_of
from trodden_core.screens.state import unreadable
from trodden_core.v1.planner_pb2 import SuggestRequest


async def propose_checks(run: Run, attempt: Attempt) -> None:
    """Adds them to the step's checks. Raises `StepFailure` if the model sees no evidence."""
    if not attempt.task.unchecked:
        return
    async for _ in screens(run, attempt, Deadline(run.limits.timeout)):
        if not (run.app.pending or unreadable(run.app.screen)):
            break
    screen, old = run.app.screen, set(attempt.start.screen.lines)
    for sentence, why in attempt.task.unchecked.items():
        request = SuggestRequest(
            intent=run.values.redactor.text(attempt.task.source),
            sentence=run.values.shown(sentence),
            new_lines=[line for line in screen.lines if line not in old],
            screen=screen,
        )
        reply = await call(run.peers.planner.Suggest, request, PLANNING_SECONDS)
        attempt.spend(reply.usage)
        soft = any(each.soft and each.sentence == sentence for each in attempt.step.assertions)
        if not reply.checks and soft:
            attempt.warn(f"{why}, and the model finds nothing on the screen to expect")
            continue
        if not reply.checks:
            message = f"{why}, and the model finds nothing on the screen to expect: {reply.reason}"
            raise StepFailure(Cause.CHECK, message)
        for check in reply.checks:
            kind_of(check).change_texts(run.values.template)
            check.sentence, check.soft = sentence, soft
        attempt.checks += reply.checks
        proposed = run.values.shown(" and ".join(map(describe_check, reply.checks)))
        attempt.reviews.append(f"{why}; a model proposes that {proposed}")
