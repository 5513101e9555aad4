"""Whether a value comes from the case, and goes into the field that the case means."""

from collections.abc import Iterator

from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity import Clause
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import normalize, same, templates
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element


def invented(step: StepWords, action: Action, element: Element | None) -> str | None:
    """Why a value is neither a datum of the step, nor its words, nor a variable that it means."""
    value, request = text_of(action), step.request
    known = {variable.name for variable in request.variables}
    if undefined := set(templates.names(value)) - known:
        return f"the plan uses {templates.placeholder(min(undefined))}, which is not defined"
    given = [datum.value for datum in request.data]
    if not value or any(same(step.fill(value), step.fill(datum)) for datum in given):
        return None
    # The clause has a datum as a piece apart, so it lacks an address such as /issues/${id}/edit.
    if action.HasField("open_link") and value in request.intent.split():
        return None
    if _stands_in(step.whole, step.fill(value)) or _is_meant(step, value, element):
        return None
    return "the plan enters text that is neither in the step's data nor in its intent"


def wrong_field(step: StepWords, action: Action, element: Element) -> str | None:
    value, objections = step.fill(text_of(action)), []
    for clause in _about(step, value):
        naming = step.naming(clause)
        why = naming.wrong_field(element, value) or (_outdone(step, clause, element, value))
        if why is None:
            return None
        objections.append(why)
    return next(iter(objections), None)


def _stands_in(clause: Clause, value: str) -> bool:
    """Whole words, or a whole quotation. Chinese may run into a value, as in 把名称改成A-1款."""
    unquoted = "".join(piece.text for piece in clause.pieces if not piece.quotation)
    runs_in = not value.isascii() and "".join(normalize(value).split()) in unquoted
    return bool(clause.find(tokenize(value))) or runs_in or not tokenize(value)


def _is_meant(step: StepWords, value: str, element: Element | None) -> bool:
    """A variable's own name says what it is for, as `email` does for "Enter the email"."""
    whole = templates.PLACEHOLDER.fullmatch(value)
    if not (whole and whole[1]):
        return False
    known, name = lexicon(), whole[1]
    if name.rpartition(".")[0] in templates.names(step.request.intent):
        return True
    own = known.terms(name.rpartition(".")[2])
    logs_in = step.whole.means(frozenset({"log_in"}))
    if logs_in and any(t.concepts & (known.trait("identity") | {"password"}) for t in own):
        return True
    said = known.terms(step.fill(step.request.intent))
    return any(term.same(other) or term.stem == other.stem for term in own for other in said)


def _about(step: StepWords, value: str) -> Iterator[Clause]:
    """The words that say where this value goes: its key, or the clauses that hold it."""
    keys = [d.key for d in step.request.data if d.key and same(step.fill(d.value), value)]
    parts = list(step.whole.parts())
    yield from map(step.key, keys)
    yield from [part for part in parts if part.find(tokenize(value))] or ([] if keys else parts)


def _outdone(step: StepWords, clause: Clause, element: Element, value: str) -> str | None:
    """The field that is named as written wins over one that is not."""
    naming = step.naming(clause)
    filled = {move.element.id for move in step.history}
    if naming.has_words_of(element):
        return None
    for other in step.screen.elements:
        free = other.role in INPUTS and other.id not in filled and other.id != element.id
        spans = clause.find(tokenize(other.label)) if free else []
        if any(not _has_its_own_value(clause, span, value) for span in spans):
            return f"the step names {describe_element(other)}, not {describe_element(element)}"
    return None


def _has_its_own_value(clause: Clause, label: range, value: str) -> bool:
    after = next((word for word in clause.words if word.span.start >= label.stop), None)
    ours = {at for span in clause.find(tokenize(value)) for at in span}
    return after is not None and clause.is_name(after) and after.span.start not in ours
