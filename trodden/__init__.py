"""UI testing for Android, iOS and the web, driven by intent."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trodden.errors import InputError as InputError
    from trodden.errors import ModelUnavailable as ModelUnavailable
    from trodden.errors import Unreachable as Unreachable
    from trodden.hosting.stack import Stack as Stack
    from trodden.live import LiveApp as LiveApp
    from trodden.reports.run_result import RunResult as RunResult
    from trodden.results import CaseRun as CaseRun
    from trodden.runner import Runner as Runner
    from trodden.running.progress import Progress as Progress
    from trodden.screens import locate as locate
    from trodden.screens import read_screen as read_screen
    from trodden.screens import relocate as relocate

# Loaded on first use, so that `import trodden` and `trodden --help` stay quick.
_MODULES = {
    "CaseRun": "results",
    "InputError": "errors",
    "LiveApp": "live",
    "ModelUnavailable": "errors",
    "RunResult": "reports.run_result",
    "Runner": "runner",
    "Progress": "running.progress",
    "Stack": "hosting.stack",
    "Unreachable": "errors",
    "locate": "screens",
    "read_screen": "screens",
    "relocate": "screens",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'trodden' has no attribute {name!r}")
    return getattr(import_module(f"trodden.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
