"""Builds a script step from the actions and checks of a step that passed."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from executor_svc.context import Attempt, Performed
from executor_svc.steps.performing import shows_an_effect
from trodden_core.cases import digests
from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.screens.state import signature
from trodden_core.text import contains
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


def record(
    attempt: Attempt, done: Sequence[ScriptAction | Performed], screen: Screen, values: Values
) -> ScriptStep:
    task = attempt.task
    step = ScriptStep(intent=attempt.step.intent, checks=attempt.checks)
    for check in step.checks:
        kind_of(check).change_texts(values.hidden)
    step.actions.extend(_script_actions(_without_detours(done)))
    step.pixels = any(result.pixels for result in attempt.result.checks)
    for entry in (entry for entry in step.actions if entry.effect.pixels):
        step.pixels, entry.effect.pixels = True, False
    if task.digest:
        step.digest = digests.sealed(task.digest, attempt.step, step.actions, values)
    if task.recorded is not None and task.recorded.actions:
        step.errors.extend(task.recorded.errors)
        step.errors_recorded = task.recorded.errors_recorded
    else:
        step.errors_recorded = bool(step.digest and step.actions)
    if task.recorded is None:
        of_a_goal = task.source != task.step.intent and not task.step.actions
        compiled = ScriptStep(checks=[c for c in step.checks if c.sentence or of_a_goal])
        values.redactor.message(compiled)
        step.digest = digests.with_expectations(step.digest, compiled.checks)
        if not attempt.checks and attempt.performed:
            step.suggestions.extend(_suggest(attempt, screen, values))
    else:
        step.digest += "".join(task.recorded.digest.partition("+")[1:])
        step.line, step.intent = task.recorded.line, task.recorded.intent
        step.file = task.recorded.file
        step.pixels |= task.recorded.pixels
        step.suggestions.extend(task.recorded.suggestions)
    return step


def _without_detours(done: Sequence[ScriptAction | Performed]) -> list[ScriptAction | Performed]:
    """Drops each stretch of looking around that ended on the screen where it began."""
    kept: list[ScriptAction | Performed] = []
    for entry in done:
        if isinstance(entry, Performed):
            here = signature(entry.before.screen, with_places=True)
            for start in range(len(kept) - 1, -1, -1):
                earlier = kept[start]
                if not (isinstance(earlier, Performed) and earlier.move.reveals):
                    break
                if signature(earlier.before.screen, with_places=True) == here:
                    del kept[start:]
        kept.append(entry)
    return kept


def _script_actions(done: Sequence[ScriptAction | Performed]) -> Iterator[ScriptAction]:
    scrolled = None
    for entry in done:
        if isinstance(entry, ScriptAction):
            yield entry
            continue
        move = entry.move
        if move.reveals and move.action.HasField("scroll"):
            if move.effect.change != action_pb2.CHANGE_NONE:
                scrolled = Action.ScrollTo(direction=move.action.scroll.direction)
            continue
        action = deepcopy(move.action)
        # How far to scroll depends on the device, so the script says only what to look for.
        if scrolled is not None and action.HasField("scroll_to"):
            action.scroll_to.CopyFrom(scrolled)
        elif scrolled is not None and action.HasField("target"):
            yield ScriptAction(
                action=Action(scroll_to=scrolled, target=action.target), reveals=True
            )
        scrolled = None
        # A scroll that moved this screen may have nothing to move on a taller one.
        steady = shows_an_effect(action) and not has_trait(action, Trait.SCROLLS)
        yield ScriptAction(
            action=action, effect=move.effect if steady else None, reveals=move.reveals
        )


def _suggest(attempt: Attempt, screen: Screen, values: Values) -> Iterator[Check]:
    """An assertion for a step that has none, where the screen changed markedly."""
    before, last = attempt.start.screen, attempt.performed[-1].move
    if last.effect.change < action_pb2.CHANGE_DIALOG or last.action.target.selector.item:
        return
    is_new = [] if screen.HasField("dialog") else list(screen.titles)
    headings = [e.label for e in screen.elements if e.role == tree_pb2.ROLE_HEADING]
    for text in filter(None, [screen.dialog.title, *is_new, *headings]):
        title = text in is_new
        steady = not any(character.isdigit() for character in values.template(text))
        if steady and not contains(" ".join(before.titles if title else before.lines), text):
            yield Check(text=Check.Text(value=values.template(text), title=title))
            return
