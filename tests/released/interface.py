"""Lists the flags and Python names that exist, in the form of interface.txt.

interface.txt holds those that a release's user docs showed. `python -m tests.released.interface`
prints the others; at a release, add the ones that the docs now show.
"""

import inspect
from dataclasses import fields, is_dataclass
from pathlib import Path

from typer.main import get_command

import trodden
from trodden.cli import application

RELEASED = Path(__file__).with_name("interface.txt")
WITH_METHODS = ("CaseRun", "LiveApp", "Progress", "RunResult", "Runner")


def commands(command, words="trodden"):
    yield words
    for parameter in command.params:
        flags = [*parameter.opts, *parameter.secondary_opts]
        yield from (f"{words} {flag}" for flag in flags if flag.startswith("-"))
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, f"{words} {name}")


def callable_as(name, thing):
    """A parameter that may be given by position keeps its place, and an optional one stays so."""
    yield name
    for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
        where = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        optional = "" if parameter.default is parameter.empty else ", optional"
        if parameter.name != "self" and parameter.kind is not parameter.VAR_KEYWORD:
            yield f"{name}({parameter.name}{where}{optional})"


def python():
    for name in trodden.__all__:
        thing = getattr(trodden, name)
        if is_dataclass(thing):  # A result, which programs read and do not make.
            yield from (f"trodden.{name}.{field.name}" for field in fields(thing))
        elif isinstance(thing, type) and issubclass(thing, Exception):
            yield f"trodden.{name}"
        else:
            yield from callable_as(f"trodden.{name}", thing)
        for member, value in vars(thing).items() if name in WITH_METHODS else ():
            if not member.startswith("_") and inspect.isfunction(value):
                yield from callable_as(f"trodden.{name}.{member}", value)
            elif not member.startswith("_") and isinstance(value, property):
                yield f"trodden.{name}.{member}"


def present():
    return {*commands(get_command(application())), *python()}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    print(*sorted(present() - released()), sep="\n")
