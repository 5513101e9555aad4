"""What a step beside the UI is called, how long it may take, and the values that it gives."""

import re
from collections.abc import Iterable
from typing import Protocol

from trodden_core.beside.arithmetic import calculate
from trodden_core.beside.one_time_passwords import fresh_code
from trodden_core.beside.replies import Missing, as_text, outcome, part_of, succeeded
from trodden_core.secrecy.passwords import names_a_password
from trodden_core.secrecy.redaction import REDACTED, Redactor
from trodden_core.text import shorten, templates, tidy
from trodden_core.text.urls import without_credentials
from trodden_core.v1.beside_pb2 import Beside, Reply
from trodden_core.v1.check_pb2 import Check

OF_THE_NETWORK = ("stub", "unstub", "offline")
"""The kinds of step that need a browser."""
ALL_STUBS = "all"
PLATFORM = "the platform"
"""The variable in which a command's caller is told it."""
_REQUEST_SECONDS, _COMMAND_SECONDS = 30, 60
_LONGEST_VALUE = 10_000
_OF_A_SECRET = re.compile(r"token|secret|api_?key|session|cookie|jwt|authori[sz]ation|令牌", re.I)
_NO_SECRETS = ("", "true", "false", "null", "undefined", "0")
_PARTS_OF_A_SECRET = ("id", "key", "value", "access", "refresh")


class NoValue(Exception):
    """A step did not give what the case needs of it."""


class Memory(Protocol):
    """The part of a run's `Values` that these steps need."""

    redactor: Redactor

    def real(self, template: str, /) -> str: ...
    def shown(self, template: str, /) -> str: ...
    def learn(self, name: str, value: str, /, *, secret: bool = False) -> None: ...


def is_javascript(step: Beside) -> bool:
    return bool(step.command.javascript or step.command.javascript_file)


def title_of(step: Beside) -> str:
    """A template."""
    stub, name = step.stub, "".join(save.name for save in step.saves[:1])
    match step.WhichOneof("kind"):
        case "request":
            return f"request {step.request.method} {without_credentials(step.request.url)}"
        case "command" if step.command.function:
            return f"call {step.command.function}"
        case "command" if is_javascript(step):
            code = shorten(tidy(step.command.javascript))
            return f"javascript {step.command.javascript_file or code}"
        case "command":
            return f"run {' '.join(step.command.words)}"
        case "calculate":
            return f"calculate {step.calculate} as {name}"
        case "totp":
            return f"make a one-time password as {name}"
        case "stub":
            does = ["fail"] if stub.fails else [f"answer {stub.status}"] * bool(stub.status)
            does = [f"wait {stub.delay_ms / 1000:g} s"] * bool(stub.delay_ms) + does
            return f"stub {stub.pattern}: {', '.join(does)}"
        case "unstub":
            return f"unstub {step.unstub}"
    return "go offline" if step.offline else "go online"


def seconds_for(step: Beside) -> float:
    usual = _COMMAND_SECONDS if step.HasField("command") else _REQUEST_SECONDS
    return step.timeout_ms / 1000 or usual


async def compute(step: Beside, memory: Memory) -> str:
    """Takes a `calculate` or a `totp` step, and gives what a report may say of it."""
    name = step.saves[0].name
    try:
        if step.HasField("totp"):
            memory.learn(name, await fresh_code(memory.real(step.totp)))
            return ""
        memory.learn(name, value := calculate(step.calculate, memory.shown))
    except ValueError as error:
        raise NoValue(f"{name} cannot be worked out: {error}") from None
    return value


def take_reply(reply: Reply, step: Beside, checks: Iterable[Check], memory: Memory) -> str:
    """Saves the step's values and redacts the reply. Gives what a report may say of it."""
    computed = reply.text
    memory.redactor.message(reply)
    says_status = any(each.HasField("status") for c in checks for each in (c, *c.any.checks))
    if not (succeeded(reply) or says_status):
        raise NoValue(f'it gave {outcome(reply)}; if that is expected, give the step "status"')
    for save in step.saves:
        if is_javascript(step) and not (save.path or save.pattern or save.header):
            # Code may well give nothing, or make a link of a token.
            secret = (is_secret(save) or computed != reply.text) and computed not in _NO_SECRETS
            memory.learn(save.name, computed, secret=secret)
            continue
        try:
            value = _value(reply, save, memory)
        except Missing as missing:
            raise NoValue(f"{save.name} cannot be saved: {missing} ({outcome(reply)})") from None
        memory.learn(save.name, value, secret=is_secret(save))
    memory.redactor.message(reply)  # Of what has just become a secret.
    shown = (save.name for save in step.saves if not is_secret(save))
    saved = [f"{name} = {shorten(memory.shown(templates.placeholder(name)))}" for name in shown]
    return "; ".join([outcome(reply).partition(":")[0], *saved])


def is_secret(save: Beside.Save) -> bool:
    keys = re.findall(r"[^\W\d]\w*", re.sub(r"\[[^\[\]]*\]", " ", save.path))
    # "session.id" and "token.value" are named by the key before, and "session.user" is not.
    last = keys[-2:] if keys and keys[-1].lower() in _PARTS_OF_A_SECRET else keys[-1:]
    names = (save.name, save.header, save.pattern, *last)
    return save.secret or any(_OF_A_SECRET.search(n) or names_a_password(n) for n in names if n)


def _value(reply: Reply, save: Beside.Save, memory: Memory) -> str:
    from trodden_core.text.patterns import MATCH_SECONDS, compile_pattern

    value = as_text(part_of(reply, save.path, save.header, memory.shown))
    if save.pattern:
        pattern = compile_pattern(save.pattern, memory.shown)
        try:
            matches = pattern.finditer(value, timeout=MATCH_SECONDS)
            found = {match[min(1, pattern.groups)] or "" for match in matches}
        except TimeoutError:
            raise Missing("the regular expression took too long") from None
        if len(found) != 1:
            raise Missing(f"{len(found)} different texts fit the pattern")
        value = found.pop()
    if not value.strip() or len(value) > _LONGEST_VALUE:
        raise Missing(f"it is empty, or longer than the limit of {_LONGEST_VALUE:,} characters")
    own = templates.placeholder(save.name)
    if REDACTED.fullmatch(value) and value == memory.shown(own) != memory.real(own):
        return memory.real(own)  # The same token as last time.
    if REDACTED.search(value):
        raise Missing("it holds a secret or one of the page's cookies")
    return value
