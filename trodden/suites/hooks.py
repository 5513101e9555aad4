"""Reads a project's `before_all` and `after_all`, and offers the cases what the first will save."""

from trodden.errors import InputError
from trodden.files.cases import Hooks, Shared
from trodden.files.project import HOOKS
from trodden.files.steps import StepReader
from trodden.files.variables import Data, Saved
from trodden.suites.options import RunOptions
from trodden_core.beside.steps import OF_THE_NETWORK, is_javascript, is_secret
from trodden_core.cases.checks import kind_of
from trodden_core.cases.reply_checks import OfAReply
from trodden_core.cases.values import Values
from trodden_core.v1.case_pb2 import Step, Variable

_ONLY = 'has no app open, so it takes only "request", "run", "call", "calculate" and "totp" steps'


def read_hooks(options: RunOptions, shared: Shared) -> Hooks | None:
    """Adds the names that `before_all` saves to the shared data."""
    project = options.project
    if not (project.hooks and project.path):
        return None
    data, app = (
        Data({}, shared.overrides, shared.data),
        shared.apps.get("web") or shared.apps.get(""),
    )
    address = options.app or (data.template(app, '"app"') if app else "")
    hooks = Hooks(project.path, project.environment, data, address)
    for key in HOOKS:
        node = project.hooks.get(key)
        hooks.steps[key] = StepReader(data, shared.flows).steps(node, f'"{key}"') if node else []
    values = Values(data.draw(""))
    for key, steps in hooks.steps.items():
        for step in steps:
            for save in step.beside.saves:
                values.learn(save.name, f"[{save.name}]")
            if problem := _problem(key, step, values):
                raise InputError(problem, step.file or project.path, step.line)
    for step in hooks.steps[HOOKS[0]]:
        for save in step.beside.saves:
            variable = Variable(name=save.name, value="[unknown]", secret=is_secret(save))
            hooks.saved.append(variable)
            shared.data = shared.data | {
                save.name: Saved(project.path, step.line, variable=variable)
            }
    return hooks


def _problem(key: str, step: Step, values: Values) -> str | None:
    if step.beside.WhichOneof("kind") in (None, *OF_THE_NETWORK) or is_javascript(step.beside):
        return f'"{key}" {_ONLY}'
    for kind in (kind_of(each.check) for each in step.assertions):
        if not isinstance(kind, OfAReply):
            return f'"{key}" has no app open, so it checks only a "status" or a "reply"'
        if step.beside.WhichOneof("kind") not in ("request", "command"):
            return "a computed value has no reply to check; put that on the request or command"
        if problem := kind.problem(values):
            return problem
    return None
