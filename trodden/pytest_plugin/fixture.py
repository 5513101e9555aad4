"""The `trodden_app` fixture: a live session in which a red step fails the test."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import pytest

from trodden.errors import InputError, Unreachable
from trodden.files.actions import exact_step
from trodden.files.scripts import SUFFIX
from trodden.live import Assertion, LiveApp
from trodden.pytest_plugin.worker import (
    file_name,
    flags_of,
    keep_prepared,
    printable,
    report_result,
    stack_for,
)
from trodden.reports.run_result import RunResult
from trodden.suites.options import RunOptions, resolve_options
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.screen_pb2 import Screen

Result = TypeVar("Result")


class AppUnderTest:
    """The app opens at the first step, unless `open` comes before it."""

    def __init__(self, item: pytest.Item) -> None:
        self._item = item
        self._live: LiveApp | None = None
        self._ended = False
        self._flags = {"cases": (item.path,), **flags_of(item.config)}
        self._options: RunOptions

    def open(self, app: str | None = None, **settings: Any) -> None:
        """Takes the keywords of `LiveApp`, over those of the test's `trodden` marks."""
        __tracebackhide__ = True
        if self._ended:
            pytest.fail(
                "the session ended with its test; clean up in the test, with try and finally"
            )
        if self._live:
            pytest.fail("the app is open already; a test has one session")
        marks = reversed(list(self._item.iter_markers("trodden")))
        marked = {key: value for mark in marks for key, value in mark.kwargs.items()}
        own = {key: value for key, value in marked.items() if key not in ("priority", "tag")}
        own |= settings | ({"app": app} if app else {})
        flags = {("overrides" if k == "data" else k): value for k, value in self._flags.items()}
        self._live = self._calling(self._open, own | flags)

    def do(self, intent: str = "", data: object = None, **keys: Any) -> StepResult:
        """One step, as `LiveApp.step` takes it."""
        __tracebackhide__ = True
        return self._require(self._calling(self.live.step, intent, data, **keys))

    def check(self, *assertions: Assertion, timeout: float | None = None) -> StepResult:
        __tracebackhide__ = True
        return self.do(expect=assertions, timeout=timeout)

    def read(self, description: str, pattern: str | None = None, *, name: str = "") -> str:
        __tracebackhide__ = True
        return self._require(self._calling(self.live.read, description, pattern, name=name)).note

    def define(self, **values: object) -> None:
        self.live.define(**values)

    @property
    def screen(self) -> Screen:
        """As it is now."""
        __tracebackhide__ = True
        return self._calling(self.live.look)

    @property
    def live(self) -> LiveApp:
        __tracebackhide__ = True
        if self._live is None:
            self.open()
        assert self._live is not None
        return self._live

    def finish(self) -> None:
        """After a test that passed: a step in doubt, or a failure that it caught, fails it yet."""
        if red := self._close(keep=True):
            pytest.fail(red, pytrace=False)

    def abandon(self) -> None:
        if red := self._close(keep=False):
            self._item.add_report_section("teardown", "trodden", red)

    def _open(self, settings: dict[str, Any]) -> LiveApp:
        """The test's own settings may name another model, or another place for its script."""
        given = {"project", "env", "model_name", "scripts", "out"} & settings.keys()
        own = {name: settings[name] for name in given} | {"model_url": settings.get("model")}
        self._options = resolve_options(**own | self._flags)
        stack = stack_for(self._item.config, self._options, settings.get("server") or None)
        keep_prepared(self._item.config, self._options)
        defaults: dict[str, Any]
        defaults = {"name": self._item.name, "script": self._script(), "stack": stack}
        return LiveApp(**defaults | settings).__enter__()

    def _calling(self, call: Callable[..., Result], /, *arguments: Any, **keys: Any) -> Result:
        """pytest prints the arguments in a traceback, and those inside Trodden hold secrets."""
        __tracebackhide__ = True
        try:
            return call(*arguments, **keys)
        except InputError as error:
            why = str(error)
        except Unreachable as error:
            why = f"blocked: {error}"
        pytest.fail(printable(why))

    def _close(self, *, keep: bool) -> str:
        live, self._live, self._ended = self._live, None, True
        if live is None:
            return ""
        run = live.close(keep=keep)
        if not run.result.steps:
            return ""
        return report_result(self._item, RunResult([run], live.evidence), self._options)

    def _require(self, step: StepResult) -> StepResult:
        __tracebackhide__ = True
        if step.error:
            nearest = "".join(f"\n  nearest: {candidate}" for candidate in step.candidates)
            if exact := "\n".join(map(exact_step, step.exact_steps)):
                nearest += f"\nexact steps that may fit:\n{exact}"
            pytest.fail(printable(f"{step.intent or 'check'}: {step.error}{nearest}"))
        return step

    def _script(self) -> Path:
        module, *names = self._item.nodeid.split("::")
        path = self._options.scripts / module if self._options.scripts else self._item.path
        return path.with_suffix(".scripts") / (file_name(".".join(names)) + SUFFIX)
