"""Finds the Chromium browsers that are installed."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from device_agent.driver import Unreachable

REMEDY = (
    "Install Chromium with your system's package manager or `python -m playwright install "
    "chromium`, or set TRODDEN_BROWSER to a Chromium or Chrome executable."
)
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
_ON_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")


def named() -> str | None:
    """The one that the user has chosen."""
    name = os.environ.get("TRODDEN_BROWSER")
    if name and not shutil.which(name):
        raise Unreachable(f"TRODDEN_BROWSER is {name}, which is no executable. {REMEDY}")
    return shutil.which(name) if name else None


def installed(playwrights: str) -> list[str]:
    """Playwright's comes first, since it changes only when the project upgrades Playwright."""
    found = filter(None, map(shutil.which, (playwrights, *_NAMES, *map(str, _usual_places()))))
    if paths := list(dict.fromkeys(found)):
        return paths
    raise Unreachable(f"No browser was found. {REMEDY}")


def _usual_places() -> Iterator[Path]:
    for name in _ON_MACOS:
        for root in ("/", os.path.expanduser("~")):  # noqa: PTH111 - Path.home() may raise.
            yield Path(root, "Applications", f"{name}.app", "Contents", "MacOS", name)
    for path in _ON_WINDOWS:
        for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
            if folder := os.environ.get(variable):
                yield Path(folder, path)
