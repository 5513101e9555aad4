"""Tells which steps and cases say everything themselves, so that nothing has to be planned."""

from collections.abc import Iterator
from contextlib import suppress

from trodden_core.cases.checks import with_alternatives
from trodden_core.cases.flow import walk
from trodden_core.datamodel.selectors import SelectorError, is_selector, selectors_in, targets_in
from trodden_core.v1.case_pb2 import Case, Step
from trodden_core.v1.screen_pb2 import Selector


def needs_no_script(case: Case) -> bool:
    steps = list(walk(case))
    return not case.goal and any(map(_is_written_out, steps)) and all(map(is_exact, steps))


def is_exact(step: Step) -> bool:
    """Its actions are written out, its assertions are mappings, and their targets selectors."""
    checks = with_alternatives(assertion.check for assertion in step.assertions)
    return (
        (_is_written_out(step) or not step.intent)
        and all(assertion.HasField("check") for assertion in step.assertions)
        and all(not check.subject or is_selector(check.subject) for check in checks)
    )


def _is_written_out(step: Step) -> bool:
    return bool(step.actions) or step.HasField("beside")


def written_selectors(step: Step) -> Iterator[Selector]:
    """Those of its actions and its assertions that can be read."""
    yield from (target.selector for entry in step.actions for target in targets_in(entry.action))
    subjects = (check.subject for check in with_alternatives(a.check for a in step.assertions))
    for words in (*subjects, *(assertion.sentence for assertion in step.assertions)):
        with suppress(SelectorError):
            yield from (selector for _, selector in selectors_in(words))
