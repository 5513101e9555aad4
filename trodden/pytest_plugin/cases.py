"""A case file as a pytest collector, with a test for each of its rows."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from trodden.errors import InputError, Unreachable
from trodden.files.cases import CaseSource
from trodden.files.discovery import find_cases
from trodden.pytest_plugin.worker import (
    flags_of,
    keep_prepared,
    printable,
    report_result,
    stack_for,
)
from trodden.runner import run_suite
from trodden.running.terminal_progress import TerminalProgress
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions, resolve_options
from trodden_core.cases.priorities import USUAL


class CaseCollector(pytest.File):
    plainly_a_case = False
    options: RunOptions

    def collect(self) -> Iterator[pytest.Item]:
        """Data, secrets and sub-flows are read only when the test runs."""
        try:
            self.options = resolve_options(cases=(self.path,), **flags_of(self.config))
            project, encoding = self.options.project, self.options.encoding
            if not self.plainly_a_case and os.path.realpath(self.path) not in _cases_in(
                tuple(path.absolute() for path in project.cases), tuple(project.files), encoding
            ):
                return
            source = CaseSource(self.path, encoding)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for case in (source.outline(row).case for row in source.rows):
            item = CaseItem.from_parent(self, name=case.name)
            item.add_marker(pytest.mark.trodden(priority=case.priority or USUAL))
            for tag in case.tags:
                item.add_marker(pytest.mark.trodden(tag=tag))
            yield item


@cache
def _cases_in(folders: tuple[Path, ...], others: tuple[Path, ...], encoding: str) -> set[str]:
    """By the command's own rule, so that a broken case is an error and never goes unnoticed."""
    try:
        return set(map(os.path.realpath, find_cases(folders, others, encoding).cases))
    except InputError:  # A project may have only tests that are written in Python.
        return set()


class CaseItem(pytest.Item):
    parent: CaseCollector

    def runtest(self) -> None:
        options = self.parent.options
        only = replace(options, names=(self.name,), out=None, workers=1)
        try:
            suite = load_suite(only)
            suite.entries[:] = [e for e in suite.entries if e.file.case.name == self.name]
            stack = stack_for(self.config, options, options.server)
            keep_prepared(self.config, options)
            red = report_result(self, run_suite(suite, only, stack, TerminalProgress()), options)
        except (InputError, Unreachable) as error:
            red = printable(str(error))
        if red:
            pytest.fail(red, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
