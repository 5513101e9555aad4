"""A step fails before its timeout only where nothing can still bring what it waits for."""

import pytest

from executor_svc.steps.environment import CUT_SHORT

pytestmark = pytest.mark.slow

STILL = "<h1>Harbour</h1><button onclick=\"say('Moored')\">Moor</button>"
LATE = """<h1>Harbour</h1><script>setTimeout(() => document.body.insertAdjacentHTML("beforeend",
    `<button onclick="setTimeout(say, 3000, 'Sailed')">Sail</button>`), 3000)</script>"""


def failure(case):
    assert case["status"] == "failed"
    return next(step for step in case["steps"] if step["status"] == "failed")


@pytest.mark.parametrize(
    "step", ["{intent: Tap Sail}", "{intent: Tap Moor, assert: Sailed is shown}"]
)
def test_a_page_at_rest_fails_early(lab, step):
    assert CUT_SHORT in failure(lab.run(STILL, f"steps: [{step}]", timeout=10))["warnings"]


def test_a_late_target_and_a_late_text_are_found(lab):
    case = lab.run(LATE, "steps: [{intent: Tap Sail, assert: Sailed is shown}]", timeout=10)
    assert case["status"] == "passed", case["error"]


def test_the_timeout_of_a_step_is_waited_out(lab):
    case = lab.run(STILL, "steps: [{assert: Sailed is shown, timeout: 3.5}]", timeout=10)
    assert CUT_SHORT not in failure(case)["warnings"]
