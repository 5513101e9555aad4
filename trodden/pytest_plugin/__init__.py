"""Collects case files as pytest tests, and offers the `trodden_app` fixture.

pytest loads this wherever Trodden is installed, so it imports only the settings until it is used.
"""

import re
from collections.abc import Generator, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from trodden.settings import SETTINGS

if TYPE_CHECKING:
    from trodden.pytest_plugin.fixture import AppUnderTest

_NOT_A_CASE = re.compile(r"^\.|\.(script|flow)\.ya?ml$|^trodden\.ya?ml$", re.I)
_APP: "pytest.StashKey[AppUnderTest]" = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("trodden", "Trodden cases")
    group.addoption("--trodden-project", metavar="FILE", help="The project file, or none.")
    group.addoption("--trodden-env", metavar="NAME", help="One of the project file's environments.")
    for name, setting in SETTINGS.items():
        if setting.in_pytest:
            kind = (
                {"action": "store_true"} if setting.type is bool else {"metavar": setting.metavar}
            )
            flag = f"--trodden-{setting.flag[2:]}"
            group.addoption(flag, dest=f"trodden_{name}", help=setting.description, **kind)


def pytest_configure(config: pytest.Config) -> None:
    meaning = "a Trodden case with its priority and tags, or the settings of trodden_app"
    config.addinivalue_line("markers", f"trodden(priority, tag, app, data, ...): {meaning}")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".yaml", ".yml") or _NOT_A_CASE.search(file_path.name):
        return None
    plainly = _is_plainly_a_case(file_path)
    if not (plainly or parent.config.option.trodden_project or _in_a_project(file_path.parent)):
        return None
    from trodden.pytest_plugin.cases import CaseCollector

    collector = CaseCollector.from_parent(parent, path=file_path)
    collector.plainly_a_case = plainly
    return collector


@pytest.fixture
def trodden_app(request: pytest.FixtureRequest) -> Iterator["AppUnderTest"]:
    """One session of the app, in which intents and Python checks take turns."""
    from trodden.pytest_plugin.fixture import AppUnderTest

    app = request.node.stash[_APP] = AppUnderTest(request.node)
    yield app
    app.abandon()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """The verdict on a session belongs to its test, and only a test that passed keeps a script."""
    yield
    if app := item.stash.get(_APP, None):
        app.finish()


@cache
def _in_a_project(folder: Path) -> bool:
    if any((folder / name).is_file() for name in ("trodden.yaml", "trodden.yml")):
        return True
    return folder.parent != folder and _in_a_project(folder.parent)


def _is_plainly_a_case(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            content = file.read(1 << 16).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    except OSError:
        return False
    named = re.search(rb"(^|[\r\n])[{\"']*case[\"']? *:", content, re.I)
    return bool(named and re.search(rb"\b(intent|goal|use)[\"']? *:", content, re.I))
