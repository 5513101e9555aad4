import pytest

import trodden
from benchmarks.speed import chromium
from tests.support.lab import Lab
from trodden.hosting import services


@pytest.mark.slow
def test_a_suite_starts_the_browser_and_the_services_once(tmp_path, monkeypatch):
    starts, wrapper = tmp_path / "starts", tmp_path / "browser"
    wrapper.write_text(f'#!/bin/sh\necho started >> "{starts}"\nexec "{chromium()}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("TRODDEN_BROWSER", str(wrapper))
    built, build = [], services.build
    monkeypatch.setattr(services, "build", lambda *a: built.append(a[0]) or build(*a))
    lab = Lab(tmp_path, None)
    lab.pages["/"] = "<button onclick=\"say('Rung')\">Ring</button>"
    for name in "abc":
        steps = 'steps: [{intent: Tap Ring, assert: page contains "Rung"}]'
        (tmp_path / f"{name}.yaml").write_text(f"case: Bell {name}\n{steps}")

    try:
        result = trodden.Runner(tmp_path, app=lab.url, verify=True).run()
    finally:
        lab.close()

    assert [case.status for case in result.cases] == ["passed"] * 3
    assert starts.read_text() == "started\n"
    assert sorted(built) == ["executor", "perception", "planner"]
