"""Takes a project's `before_all` and `after_all` steps, on this computer and with no device."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import Unreachable
from trodden.files.cases import Hooks
from trodden.files.project import HOOKS
from trodden.running.commands import run_command
from trodden_core.allowed_hosts import AllowedHosts
from trodden_core.beside.filling import filled_request
from trodden_core.beside.http import fetch, send_plainly
from trodden_core.beside.steps import NoValue, compute, seconds_for, take_reply, title_of
from trodden_core.cases.checks import kind_of
from trodden_core.cases.reply_checks import OfAReply
from trodden_core.cases.values import Values
from trodden_core.datamodel.texts import texts_in
from trodden_core.rpc.security import SettingError
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Reply
from trodden_core.v1.case_pb2 import Step

BEFORE, AFTER = HOOKS
Say = Callable[[str], None]


@dataclass
class _Prepared:
    values: Values
    users: int = 0
    failure: str = ""
    lock: threading.Lock = field(default_factory=threading.Lock)
    begun: bool = False


_prepared: dict[tuple[Path, str, str], _Prepared] = {}
_counting = threading.Lock()


@contextmanager
def prepared(hooks: Hooks | None, seed: int, say: Say, on_failure: Say) -> Iterator[None]:
    """Raises `Unreachable` if `before_all` fails, and tells `on_failure` if `after_all` does.

    Runs and sessions of one project that overlap in this process share one preparation.
    """
    if hooks is None:
        yield
        return
    key = hooks.path.resolve(), hooks.environment, hooks.app
    with _counting:
        state = _prepared.setdefault(key, _Prepared(Values(hooks.data.draw(f"{seed}/{BEFORE}"))))
        state.users += 1
    try:
        with state.lock:
            if not state.begun:
                state.begun, state.failure = True, f"{BEFORE} was interrupted"
                state.failure = next(_failures(hooks, BEFORE, state.values, say), "")
        if state.failure:
            raise Unreachable(state.failure)
        for variable in hooks.saved:
            variable.value = state.values.real(templates.placeholder(variable.name))
        yield
    finally:
        with _counting:
            state.users -= 1
            last = not state.users and _prepared.pop(key)
        # One that fails must not keep the others from cleaning up.
        if last and (failures := list(_failures(hooks, AFTER, state.values, say))):
            on_failure("\n".join(failures))


def _failures(hooks: Hooks, key: str, values: Values, say: Say) -> Iterator[str]:
    for step in hooks.steps[key]:
        title = values.enter(step, step.intent).intent or title_of(step.beside)
        if unsaved := values.undefined(" ".join(texts_in(step.beside))):
            say(f"{key}: passed over line {step.line}, since {unsaved[0]} was never saved")
            continue
        try:
            note = _take(hooks, step, values, say)
        except (NoValue, SettingError, ValueError) as error:
            place = f"{step.file or hooks.path}:{step.line}"
            yield values.redactor.text(f"{key} failed at {place}, {values.shown(title)}: {error}")
        else:
            say(values.redactor.text(f"{key}: {values.shown(title)}{f': {note}' * bool(note)}"))


def _take(hooks: Hooks, step: Step, values: Values, say: Say) -> str:
    beside = step.beside
    # The caller's thread may have an event loop of its own.
    with ThreadPoolExecutor(1) as thread:
        if beside.HasField("command"):
            reply = run_command(beside, values.real, hooks.path.parent)
        elif beside.HasField("request"):
            request = filled_request(beside.request, values.real, values.real(hooks.app))
            refusal = AllowedHosts.from_environment().refusal
            sending = fetch(request, seconds_for(beside), send_plainly, refusal)
            reply = thread.submit(asyncio.run, sending).result()
        else:
            return thread.submit(asyncio.run, compute(beside, values)).result()
    if reply.problem:
        raise NoValue(reply.problem)
    note = take_reply(reply, beside, [each.check for each in step.assertions], values)
    _verify(step, reply, values, say)
    return note


def _verify(step: Step, reply: Reply, values: Values, say: Say) -> None:
    for assertion in step.assertions:
        kind = kind_of(assertion.check)
        assert isinstance(kind, OfAReply)
        if not (reading := kind.signed(kind.read_reply(reply, values))).held:
            why = f"expected that {values.shown(kind.describe())}, but {reading.actual}"
            if not assertion.soft:
                raise NoValue(why)
            say(values.redactor.text(why))
