"""Makes a secret of a step's value for a password field, before any planner sees it."""

import re
from collections.abc import Iterator

from executor_svc.context import Attempt, Run
from executor_svc.secrecy.field_names import clauses, names_field
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.secrecy.passwords import may_type
from trodden_core.text import contains, templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen

_BARE = re.compile(r"(?=[!-~]*\d)[!-~]{4,}")


def conceal_passwords(run: Run, attempt: Attempt) -> None:
    """Makes a secret of each value that the step has for a password field on the screen."""
    screen, step, values = run.app.screen, attempt.step, run.values
    if not any(element.input_type == "password" for element in screen.elements):
        return
    for datum in step.data:
        if _names_only_passwords(datum.key or step.intent, screen):
            values.conceal(datum.value)
    # A later step may show that a value of this one is a password.
    intents = filter(may_type, [step.intent, *(task.step.intent for task in attempt.ahead)])
    for clause in (each for intent in intents for each in clauses(intent)):
        for value in (each for each in _values_in(clause, screen) if each in step.intent):
            if _names_only_passwords(clause.replace(value, " "), screen):
                step.intent = step.intent.replace(value, values.conceal(value))


def _names_only_passwords(words: str, screen: Screen) -> bool:
    fields = (each for each in screen.elements if each.role == tree_pb2.ROLE_FIELD)
    return {each.input_type for each in fields if names_field(words, each, screen)} == {"password"}


def _values_in(clause: str, screen: Screen) -> Iterator[str]:
    """Its one quotation, variable or word with a digit that is no label of the screen."""
    quoted = [found["text"] for found in QUOTED.finditer(clause)]
    rest = QUOTED.sub(" ", clause)
    named = list(map(templates.placeholder, templates.names(rest)))
    bare = _BARE.findall(templates.PLACEHOLDER.sub(" ", rest))
    for texts in (quoted + named, bare):
        unseen = [t for t in texts if not any(contains(e.label, t) for e in screen.elements)]
        if unseen:
            yield from unseen if len(unseen) == 1 else ()
            return
