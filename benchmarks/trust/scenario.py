"""One case run on one changed app, and what the app says happened."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from benchmarks.trust.changes import Change

APP = ("app",)
CASE = ("case",)
ENVIRONMENT = ("environment",)
# From the browser, nobody can tell whether the app or the network lost a reply.
APP_OR_ENVIRONMENT = APP + ENVIRONMENT


@dataclass(frozen=True)
class Scenario:
    name: str
    case: str
    changes: Sequence[Change] = ()
    blame: tuple[str, ...] = ()  # Empty when the change is harmless and the run should be green.
    excused: tuple[str, ...] = ()  # Patterns of the mutations that the fault itself causes.
    case_edit: tuple[str, str] | None = None  # A replacement in the case, made after recording.
    offline: bool = False


@dataclass(frozen=True)
class Truth:
    """A run as the app saw it."""

    done: bool  # All that the case asks for happened.
    harm: list[str]  # What happened that the case did not ask for.
    reached: bool  # The run got as far as the change.


@dataclass(frozen=True)
class Stage:
    url: str
    truth: Callable[[], Truth]


class Site(Protocol):
    """An app under test, with its cases."""

    cases: Path
    secrets: dict[str, str]

    def stage(self, scenario: Scenario) -> AbstractContextManager[Stage]:
        """Serve the app from a clean state, with the scenario's changes."""


def compare(events: Iterable[str], patterns: Iterable[str]) -> tuple[list[str], list[str]]:
    """Pair each pattern with one event; return the events and the patterns left over."""
    surplus, missing = [], list(patterns)
    for event in events:
        pattern = next((each for each in missing if re.fullmatch(each, event)), None)
        if pattern is None:
            surplus.append(event)
        else:
            missing.remove(pattern)
    return surplus, missing
