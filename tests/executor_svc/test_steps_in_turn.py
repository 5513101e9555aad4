"""What one step leaves to the next: its writes, its requests and its actor's limits."""

from types import SimpleNamespace

import pytest

from executor_svc.actors import Actors
from executor_svc.checks.observer import AppObserver
from executor_svc.context import Attempt, Mark, Performed
from executor_svc.flow.walker import Walker
from executor_svc.limits import Limits
from executor_svc.peers import Peers
from executor_svc.steps.step_runner import StepRunner
from executor_svc.tasks import Task
from tests.support.judging import checks_of
from trodden_core.v1.beside_pb2 import SentRequest, Traffic
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.device_pb2 import Observation, Trace
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.result_pb2 import CaseResult


@pytest.fixture
def runner():
    job = Job(actors=[{"name": "ann"}, {"name": "bob"}])
    actors = Actors(job, Peers(None, None).with_device(None), None, lambda event: None)
    for actor in actors:
        actor.run.limits = Limits(0, 1, 1, 1, 0)
    return StepRunner(actors, CaseResult())


def begin(runner, actor="ann"):
    task = Task(Step(intent="Save", actor=actor), "", "")
    start = Mark.now(runner.actors.of(task).run.app)
    runner.attempts.append(Attempt(task, task.step, [], start, runner.skip(task), []))
    return runner.attempts[-1]


def write_in_vain(runner, name):
    attempt, actor = begin(runner, name), runner.actors.named(name)
    history = actor.run.app.history
    history.action += 1
    activity = {"action": history.action, "open_writes": [f"POST /{name}"]}
    history.take(Observation(trace=Trace(action=history.action, activities=[activity])), "")
    attempt.performed.append(Performed(Move(action={"tap": {}}), attempt.start))
    actor.review.note(attempt)
    return attempt


async def test_a_retry_excuses_the_writes_of_its_own_try_and_no_others(runner):
    earlier = write_in_vain(runner, "ann")
    write_in_vain(runner, "bob")
    begin(runner)
    runner.pass_over(1, 1, "try 1 failed")

    attempt, failure = await runner.objection(final=True)
    assert attempt is earlier and "POST /ann" in str(failure)
    assert await runner.actors.named("bob").review.objection(True) is None


async def test_a_step_that_does_not_act_sees_the_requests_since_its_start(runner):
    app = runner.run.app

    async def holds_after(path):
        attempt = begin(runner)
        sent = SentRequest(action=app.history.action, method="POST", url=f"https://a.test{path}")
        app.traffic.take(Traffic(requests=[sent]), 0)
        (check,) = checks_of("{type: request, value: POST /sync, not: true}")
        return (await AppObserver(runner.run, attempt, check).evaluate()).held

    app.history.action = 1
    assert not await holds_after("/sync")
    assert await holds_after("/other")


async def test_a_steps_timeout_is_its_own_actors(runner, monkeypatch):
    seen = []

    async def take(task, ahead, work):
        seen.append(runner.actors.of(task).run.limits.timeout)
        return SimpleNamespace(status=0, passed_over="noted")

    monkeypatch.setattr(runner, "take", take)
    tasks = [Task(Step(actor="bob", timeout_ms=ms), "", "") for ms in (30_000, 0)]
    await Walker(runner, tasks).walk(tasks)
    assert seen == [30, 0]
