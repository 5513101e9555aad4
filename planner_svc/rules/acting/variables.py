"""Finds by name the variables that an intent implies, such as the credentials for "Log in"."""

import re
from collections.abc import Sequence

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.locating.scoring import text_score
from planner_svc.rules.parsing.field_values import FieldValue
from trodden_core.identity.labels import spelt
from trodden_core.identity.words import KINDS, VERBS
from trodden_core.text.templates import names, placeholder
from trodden_core.v1.case_pb2 import Variable

_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_")
_IDENTITIES = ("username", "user", "account", "email", "phone")


def keyed_value(key: str, value: str) -> FieldValue:
    """A key says what a field means, so its capitals and underscores say nothing."""
    spaced = key.replace("_", " ") if " " in key else _HUMP.sub(" ", key)
    return FieldValue(" ".join(re.findall(r"\w+(?:-\w+)*", spaced)).lower(), value)


def value_for(step: StepContext, entry: FieldValue) -> str:
    """The placeholder that "enter the email" means, else ""."""
    parts = filter(None, (entry.also, entry.field))
    grammar = KINDS | VERBS - {"set"} | {"filler", "article", "qualifier"}
    words = (step.naming(part).clause.words for part in parts)
    said = (spelt([word for word in each if word.lists.isdisjoint(grammar)]) for each in words)
    return next(filter(None, (variable_for(name, step.request.variables) for name in said)), "")


def spread(step: StepContext, entries: Sequence[FieldValue]) -> list[FieldValue]:
    """An entry whose value is a whole map stands for each of the map's values."""
    found = []
    for entry in entries:
        prefix = next(iter(names(entry.value)), "") + "."
        parts = [v.name for v in step.request.variables if v.name.startswith(prefix)]
        keyed = [keyed_value(p.removeprefix(prefix), placeholder(p)) for p in parts]
        found += keyed or [entry]
    return found


def credentials(step: StepContext, given: Sequence[FieldValue]) -> list[FieldValue]:
    """What logging in still needs besides the given entries, unless earlier steps typed it."""
    password = variable_for("password", step.request.variables)
    begun = any(e.input_type == "password" and e.value for e in step.screen.elements)
    ours = any(move.action.input_text.text == password for move in step.history)
    if not password or (begun and not ours) or len(given) > 1:
        return []
    if given:
        return [FieldValue("password", password)] if given[0].value != password else []
    for key in _IDENTITIES:
        if identity := variable_for(key, step.request.variables):
            return [FieldValue(key, identity), FieldValue("password", password)]
    return []


def variable_for(description: str, variables: Sequence[Variable]) -> str:
    """The placeholder of the one variable whose name says what the description says."""
    fits = {
        v.name: max(text_score(name, description) for name in (v.name, v.name.rpartition(".")[2]))
        for v in variables
        if not v.name.startswith("secret:")
    }
    best = [name for name, fit in fits.items() if fit >= 0.9 and fit == max(fits.values())]
    return placeholder(best[0]) if len(best) == 1 else ""
