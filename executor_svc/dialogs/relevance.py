"""Tells whether a case is about the open dialog, which is then no interruption."""

import re
from collections.abc import Sequence
from contextlib import suppress

from executor_svc.dialogs.library import Interruption
from executor_svc.tasks import Task
from trodden_core import text
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.cases.values import Values
from trodden_core.datamodel.queries import queries_of
from trodden_core.datamodel.selectors import is_node, names_a_dialog
from trodden_core.language.phrases import says, speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.text import templates
from trodden_core.text.negation import states
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Screen, Selector, Target


def is_about(
    tasks: Sequence[Task], screen: Screen, interruption: Interruption, values: Values
) -> bool:
    """`tasks` are the present step and those that will meet the screen that it leaves."""
    buttons = [element.label for element in screen.elements if element.interactive]
    behind = {text.normalize(element.label) for element in screen.covered_elements}
    names = [*interruption.phrases, *lexicon().grammar.get(f"about_{interruption.name}", ())]
    labels = [label for label in buttons if len(label) > 1 and text.normalize(label) not in behind]
    for task in tasks:
        if any(_reads(check, screen, values) for check in with_alternatives(task.checks)):
            return True
        written = [each.selector for each in task.written_targets]
        if any(_may_be_in_it(each, labels, screen, values) for each in written):
            return True
        if task.recorded is not None or task.step.actions:
            selectors = [entry.action.target.selector for entry in task.actions]
            selectors += [check.target.selector for check in task.checks]
            in_dialog = [values.shown(selector.name) for selector in selectors if selector.dialog]
            if any(text.same(name, e.label) for name in in_dialog for e in screen.elements):
                return True
            continue
        words = text.normalize(" ".join([task.step.intent, *(c.subject for c in task.checks)]))
        if speaks_of(words, "about_dialog") or any(says(words, name) for name in (*names, *labels)):
            return True
    return False


def _may_be_in_it(selector: Selector, labels: list[str], screen: Screen, values: Values) -> bool:
    """For a selector that the case gives, which may lack its [dialog]."""
    shown = values.shown_target(Target(selector=selector)).selector
    if is_node(shown):
        return _node_may_be_in_it(shown, screen)
    if css := queries_of(shown):
        return any(query.elements for query in screen.queries if query.css in css)
    if shown.name and shown.region != "dialog":
        return any(text.same(shown.name, label) for label in labels)
    return names_a_dialog(shown)


def _node_may_be_in_it(selector: Selector, screen: Screen) -> bool:
    said = [*screen.dialog.lines, *(each.label for each in screen.elements)]
    keys = [each.key for each in screen.elements if each.key]
    if selector.text or selector.key:
        wanted, own = (selector.text, said) if selector.text else (selector.key, keys)
        return any(text.same(wanted, each) for each in own)
    for pattern in selector.patterns:
        source = pattern.value if pattern.regex else re.escape(pattern.value)
        with suppress(ValueError, TimeoutError):
            compiled = compile_pattern(templates.escape(source), str)
            return search(compiled, keys if pattern.attribute == "id" else said) is not None
    return False


def _reads(check: Check, screen: Screen, values: Values) -> bool:
    """Whether dismissing the dialog could change the outcome of a check."""
    if check.HasField("dialog") and check.negated:
        return True
    value = values.shown(kind_of(check).expected_text)
    if not value or not text.contains(" ".join(screen.dialog.lines), value):
        return False
    absent = check.text.mode == check_pb2.TEXT_MODE_ABSENT
    return absent or not states("\n".join(screen.covered_lines), value)
