"""Values that an intent means without giving them, found among the case's variables by name."""

from collections.abc import Sequence

from planner_svc.rules.acting.turn import Turn
from planner_svc.rules.finding.matching import holds
from planner_svc.rules.reading.entries import Entry
from planner_svc.rules.reading.references import readings
from trodden_core.text.templates import names, placeholder
from trodden_core.v1.case_pb2 import Variable

_IDENTITIES = ("username", "user", "account", "email", "phone")


def value_for(turn: Turn, entry: Entry) -> str:
    """The placeholder that "enter the email" means, else ""."""
    parts = filter(None, (entry.also, entry.field))
    said = (r.name for part in parts for r in readings(turn.wording, part) if r.name)
    return next(filter(None, (variable_for(name, turn.request.variables) for name in said)), "")


def spread(turn: Turn, entries: Sequence[Entry]) -> list[Entry]:
    """An entry whose value is a whole map stands for each of the map's values."""
    found = []
    for entry in entries:
        prefix = next(iter(names(entry.value)), "") + "."
        parts = [v.name for v in turn.request.variables if v.name.startswith(prefix)]
        keyed = [Entry(turn.wording.quote(p.removeprefix(prefix)), placeholder(p)) for p in parts]
        found += keyed or [entry]
    return found


def credentials(turn: Turn, given: Sequence[Entry]) -> list[Entry]:
    """What logging in still needs besides the given entries, unless earlier steps typed it."""
    password = variable_for("password", turn.request.variables)
    begun = any(e.input_type == "password" and e.value for e in turn.screen.elements)
    ours = any(move.action.input_text.text == password for move in turn.history)
    if not password or (begun and not ours) or len(given) > 1:
        return []
    if given:
        return [Entry("password", password)] if given[0].value != password else []
    for key in _IDENTITIES:
        if identity := variable_for(key, turn.request.variables):
            return [Entry(key, identity), Entry("password", password)]
    return []


def variable_for(description: str, variables: Sequence[Variable]) -> str:
    """The placeholder of the one variable whose name says what the description says."""
    fits = {
        v.name: max(holds(name, description) for name in (v.name, v.name.rpartition(".")[2]))
        for v in variables
        if not v.name.startswith("secret:")
    }
    best = [name for name, fit in fits.items() if fit >= 0.9 and fit == max(fits.values())]
    return placeholder(best[0]) if len(best) == 1 else ""
