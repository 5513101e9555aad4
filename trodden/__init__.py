"""UI testing for Android, iOS and the web, driven by intent."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trodden.errors import InputError, ModelUnavailable, Unreachable
    from trodden.hosting.stack import Stack
    from trodden.live import LiveApp
    from trodden.reports.run_result import RunResult
    from trodden.results import CaseRun
    from trodden.runner import Runner
    from trodden.running.progress import Progress
    from trodden.screens import locate, read_screen, relocate

__all__ = [
    "CaseRun",
    "InputError",
    "LiveApp",
    "ModelUnavailable",
    "Progress",
    "RunResult",
    "Runner",
    "Stack",
    "Unreachable",
    "locate",
    "read_screen",
    "relocate",
]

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


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'trodden' has no attribute {name!r}")
    return getattr(import_module(f"trodden.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
