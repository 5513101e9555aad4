from trodden.audit import audit_suite
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions

PAGE = """<h1>Garden</h1>
<button onclick="say('Seeds sown')">Sow</button>
<button onclick="say('Beds watered')">Water</button>"""


def findings(lab, steps, skip_steps=False):
    lab.pages["/"] = PAGE
    lab.write(steps)
    options = RunOptions(cases=(lab.case_file,), app=lab.url, timeout=1.5)
    (audit,) = audit_suite(load_suite(options), options, skip_steps=skip_steps, stack=lab.stack)
    assert audit.run.green and not audit.unfinished and not lab.script_file.exists()
    return [(finding.line, finding.text) for finding in audit.findings]


def test_an_assertion_that_held_before_its_step_is_found(lab):
    weak, all_weak = findings(lab, "steps:\n- {intent: Tap Sow, assert: page contains 'Garden'}")
    assert weak[0] == 3 and "is weak" in weak[1]
    assert "every strict assertion is weak" in all_weak[1]


def test_a_case_with_only_soft_assertions_is_found(lab):
    steps = "steps:\n- {intent: Tap Sow, assert: {type: text, value: sown, soft: true}}"
    ((_, text),) = findings(lab, steps)
    assert "no strict assertion" in text


def test_only_a_step_that_no_assertion_needs_can_be_left_out(lab):
    steps = "steps:\n- intent: Tap Sow\n- {intent: Tap Water, assert: {type: text, value: watered}}"
    assert findings(lab, steps, skip_steps=True) == [
        (3, 'step 1, "Tap Sow", can be left out and the case stays green')
    ]
