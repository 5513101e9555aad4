"""Which of the installed browsers is used."""

import shutil
from pathlib import Path

import pytest

from device_agent.driver import Unreachable
from device_agent.web import browser, executables
from device_agent.web.options import Options


def test_playwrights_browser_comes_first_and_chrome_need_not_be_on_the_path(monkeypatch, tmp_path):
    places = ("playwright/chrome", "bin/chromium", "Google/Chrome/Application/chrome.exe")
    paths = [tmp_path / place for place in places]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    found = map(Path, executables.installed(str(paths[0])))
    assert [path for path in found if path.is_relative_to(tmp_path)] == paths


@pytest.mark.slow
async def test_a_browser_that_does_not_start_or_is_too_old_is_passed_over(monkeypatch):
    launcher = browser.Chromium()
    try:
        real = await launcher.executable()
        monkeypatch.delenv("TRODDEN_BROWSER", raising=False)
        monkeypatch.setattr(executables, "installed", lambda _: [shutil.which("false"), real])
        await launcher.new_context(Options.parse("web://"))
        await launcher.close()
        monkeypatch.setenv("TRODDEN_BROWSER", real)
        monkeypatch.setattr(browser, "_OLDEST", 9999)
        with pytest.raises(Unreachable, match="9999 or later is needed"):
            await launcher.new_context(Options.parse("web://"))
    finally:
        await launcher.close()
