"""Evaluates checks on given screens as a run does, with the real rules and selectors."""

from types import SimpleNamespace

import yaml

from executor_svc.checks.verifying import verify
from executor_svc.context import Attempt, Mark, Run
from executor_svc.errors import StepFailure
from executor_svc.limits import Limits
from executor_svc.observation.app_session import AppSession
from executor_svc.peers import Peers
from executor_svc.tasks import Task
from perception_svc.service import PerceptionService
from planner_svc.rules import compile_sentence
from planner_svc.service import PlannerService
from trodden.files.checks import KEYS, read_check
from trodden.files.nodes import node_of
from trodden.files.scripts import _read_check, _write_check
from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values
from trodden_core.v1 import executor_pb2
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.planner_pb2 import CompileRequest
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.script_pb2 import ScriptStep

APP = "https://garden.example"


class Direct:
    """Calls a service as its stub would."""

    def __init__(self, service):
        self._service = service

    def __getattr__(self, name):
        return lambda request, timeout: getattr(self._service, name)(request, None)


def checks_of(written):
    """A sentence, or a mapping in YAML."""
    if not written.startswith("{"):
        compiled = compile_sentence(CompileRequest(sentence=written))
        assert compiled.checks, compiled.problem
        return list(compiled.checks)
    fields = node_of(yaml.load(written, yaml.BaseLoader)).fields("a check", KEYS)
    return [read_check(fields, lambda node, what: node.text(what))]


def as_scripted(check):
    return _read_check(node_of(_write_check(check)))


async def evaluate(check, screen, before=None, mode="agent", planner=None):
    """The step's result. `mode` is "agent", "auto" for a recorded check, or "replay"."""
    job = executor_pb2.Job(mode=f"MODE_{mode.upper()}", app={"id": APP})
    peers = Peers(Direct(PerceptionService()), Direct(planner or PlannerService()))
    values, limits = Values([]), Limits(0, 1, 1, 1, 0)
    assert kind_of(check).problem(values) is None
    app = AppSession(peers, values, limits)
    app.screen = app.plain = screen
    app.earlier.extend([before] if before else [])
    evidence = SimpleNamespace(picture=lambda *_: None)
    run = Run(job, peers, values, limits, app, evidence, lambda event: None, None)
    task = Task(Step(), "", "", None if mode == "agent" else ScriptStep())
    start = Mark(before or screen, 0, 0, 0)
    attempt = Attempt(task, task.step, [], start, StepResult(), [check], continues=bool(before))
    try:
        await verify(run, attempt)
    except StepFailure:
        assert not attempt.result.checks[0].held
    return attempt.result


async def record(written, screen, before=None, planner=None):
    """The one check that is written, as its script would hold it."""
    (check,) = checks_of(written)
    (result,) = (await evaluate(check, screen, before, planner=planner)).checks
    assert result.held, result.actual
    return as_scripted(check)


async def judge(written, screen, before=None):
    """The first result that does not hold, else the last. What holds must hold on replay too."""
    for check in checks_of(written):
        (result,) = (await evaluate(check, screen, before)).checks
        if not result.held:
            return result
        (again,) = (await evaluate(as_scripted(check), screen, before, "replay")).checks
        assert again.held, f"{written} does not replay as {_write_check(check)}: {again.actual}"
    return result


async def wrong(screen, holding="", failing="", before=None):
    """The checks, one a line, that are not judged as they are listed."""
    found = {
        written: result.actual
        for lines, held in ((holding, True), (failing, False))
        for written in map(str.strip, lines.strip().splitlines())
        if (result := await judge(written, screen, before)).held != held
    }
    return "\n".join(f"{written}: {actual}" for written, actual in found.items())
