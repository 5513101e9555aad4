"""Tells why a planned step has not got there: a loop, a dead control, an error or a question."""

from itertools import takewhile

from executor_svc.context import Attempt, Performed, Run
from executor_svc.policy.proposed_action import ProposedAction
from trodden_core.cases.checks import describe_check, kind_of
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import BUTTONS
from trodden_core.identity import Clause
from trodden_core.identity.implied import YES
from trodden_core.lexicon import lexicon
from trodden_core.screens.state import signature
from trodden_core.text import has_phrase, shorten
from trodden_core.v1 import action_pb2
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.screen_pb2 import Element

_MOST_DETOURS = 5
_LOOP_WINDOW, _LOOP_REPEATS = 8, 3


def repetition(run: Run, attempt: Attempt, proposed: ProposedAction) -> str | None:
    """Why an action that the step has taken before must not be taken again."""
    app, action, element = run.app, proposed.action, proposed.element or Element()
    kind, here = action.WhichOneof("kind"), signature(app.screen, True)
    alike = [
        performed
        for performed in attempt.performed[-_LOOP_WINDOW:]
        if kind and performed.move.action.WhichOneof("kind") == kind
        if getattr(performed.move.action, kind) == getattr(action, kind)
        if performed.move.element.id == element.id
    ]
    allowed = 1 if proposed.judged else _LOOP_REPEATS - 1
    if sum(signature(p.before.screen, True) == here for p in alike) >= allowed:
        return "the plan goes round in a loop"
    if has_trait(action, Trait.TAPS) and alike:
        if alike[-1].move.effect.change == action_pb2.CHANGE_NONE:
            return f"{describe_element(element)} did nothing, so it is not tapped again"
        if app.incidents[alike[-1].before.incidents :] and lexicon().commits(element.label):
            return f"{describe_element(element)} met an error and may have taken effect"
    return None


def awaits_confirmation(run: Run, attempt: Attempt, last: Performed) -> bool:
    """Whether "Delete Fern" has only brought a question, where the case expects Fern to go."""
    screen, step = run.app.screen, Clause.of(attempt.step.intent)
    if last.move.effect.change != action_pb2.CHANGE_DIALOG or not screen.HasField("dialog"):
        return False
    if not (step.verb and step.verb.is_verb and lexicon().destructive(step.verb.text)):
        return False
    kinds = [kind_of(check) for check in attempt.checks]
    about_it = any(Clause.of(describe_check(check)).says("dialog") for check in attempt.checks)
    said = (run.values.shown(text) for kind in kinds for text in kind.expected if not kind.negative)
    quoted = any(has_phrase(line, text) for text in said for line in screen.dialog.lines if text)
    following = Clause.of(next((each.step.intent for each in attempt.ahead), ""))
    answered = following.says("dialog") or following.means(YES | {"cancel", "close"})
    answered |= any(following.tokens_of(e.label) for e in screen.elements if e.interactive)
    return any(kind.negative for kind in kinds) and not (about_it or quoted or answered)


def dead_end(run: Run, attempt: Attempt, proposed: ProposedAction) -> str | None:
    """Why a model may not go on. Another way round a fault would hide it."""
    done = attempt.performed
    for incident in run.app.incidents[attempt.start.incidents :] if done else ():
        if incident.page or (incident.write and incident.kind != Incident.KIND_PAGE_REFUSED):
            return f"the step met an error, which is not worked round: {shorten(incident.detail)}"
    for move in (each.move for each in done[-1:] if each.move.action.HasField("tap")):
        element, words = move.element, run.values.shown(attempt.step.intent)
        idle = move.effect.change == action_pb2.CHANGE_NONE and not element.state.selected
        needed = not move.reveals or (element.label and has_phrase(words, element.label))
        if idle and needed and element.role in BUTTONS:
            return f"{describe_element(element)} did nothing, and is not worked round"
    looking = takewhile(lambda each: each.move.reveals, reversed(done))
    taps = sum(bool(each.guess) and each.move.action.HasField("tap") for each in looking)
    if proposed.reveals and taps >= _MOST_DETOURS:
        return f"{taps} actions have brought the step no closer"
    return None
