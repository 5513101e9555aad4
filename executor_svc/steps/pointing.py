"""Carries out an intent by the actions that a person or a coding agent has pointed out."""

from copy import deepcopy
from dataclasses import replace

from executor_svc.checks.verifying import prepare_checks
from executor_svc.context import Attempt, Performed, Run
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy.judge import situation, still_to_do
from executor_svc.policy.plans import is_counted
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.secrecy.password_fields import conceal_passwords
from executor_svc.steps.environment import screens_until_rest
from executor_svc.steps.exact import await_any_effect, with_the_nearest
from executor_svc.steps.performing import Stale, perform
from executor_svc.steps.replaying import Replay
from executor_svc.steps.targeting import aim
from trodden_core.datamodel.actions import Trait, fill_text, has_trait, text_of, unsupported
from trodden_core.datamodel.describe import describe_action
from trodden_core.datamodel.selectors import targets_in
from trodden_core.text import templates
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.live_pb2 import Pointed
from trodden_core.v1.planner_pb2 import RUNG_POINTED
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


async def carry_out_pointed(run: Run, attempt: Attempt) -> list[ScriptAction | Performed]:
    """Gives all of the step's actions, with targets that later runs can find and heal."""
    # Whoever points says when the step is done, so no planner goes on with it.
    attempt.acting, resumes = not attempt.performed, False
    if not attempt.performed:
        await prepare_checks(run, attempt)
    await run.app.query(t for each in attempt.task.pointed for t in targets_in(each.action))
    for pointed in attempt.task.pointed:
        entry = ScriptAction(action=pointed.action)
        if mends := not pointed.action.WhichOneof("kind"):
            if not attempt.pending:
                raise StepFailure(Cause.NOT_PLANNED, "no recorded action is missing its target")
            entry, resumes = attempt.pending[0], True
        performed = await _perform(run, attempt, pointed, entry)
        attempt.acting, attempt.pending = False, attempt.pending[mends:]
        if not mends:
            attempt.performed = _without_vain_searches(attempt.performed)
        await await_any_effect(run, attempt, performed)
    done: list[ScriptAction | Performed] = list(attempt.performed)
    if resumes:
        rest = Replay(run, attempt, ScriptStep(actions=attempt.pending))
        await rest.carry_out()
        done += rest.kept
    if why := still_to_do(run, attempt):
        attempt.warn(why)
    return done


def _without_vain_searches(done: list[Performed]) -> list[Performed]:
    """Of the menus that a planner opened before it gave up, those that showed the next target."""
    kept = done[-1:]
    for each in reversed(done[:-1]):
        wanted = kept[0].move.element.id
        showed_it = wanted and all(element.id != wanted for element in each.before.screen.elements)
        if showed_it or not each.move.reveals:
            kept.insert(0, each)
    return kept


async def _perform(run: Run, attempt: Attempt, pointed: Pointed, entry: ScriptAction) -> Performed:
    if why := unsupported(entry.action, run.app.screen.platform):
        raise StepFailure(Cause.NOT_PLANNED, why)
    obstacle = StepFailure(Cause.TARGET_GONE, "")
    wait = run.limits.short_timeout if pointed.element else run.limits.timeout
    async for _ in screens_until_rest(run, attempt, Deadline(wait)):
        conceal_passwords(run, attempt)
        aimed = await _aim(run, attempt, pointed, entry)
        if isinstance(aimed, StepFailure):
            obstacle = aimed
            continue
        try:
            return await perform(run, attempt, await _described(run, attempt, pointed, aimed))
        except Stale as stale:
            message = f"cannot {describe_action(aimed.action)}: {stale}"
            obstacle = StepFailure(Cause.TARGET_UNUSABLE, message)
    if obstacle.cause is Cause.TARGET_GONE and targets_in(pointed.action):
        raise await with_the_nearest(run, pointed.action, obstacle)
    raise obstacle


async def _aim(
    run: Run, attempt: Attempt, pointed: Pointed, entry: ScriptAction
) -> ProposedAction | StepFailure:
    if not pointed.element:
        if has_trait(entry.action, Trait.NEEDS_TARGET) and not entry.action.HasField("target"):
            raise StepFailure(
                Cause.NOT_PLANNED, f'"{describe_action(entry.action)}" needs a target'
            )
        return await aim(run, attempt, entry, last=False)
    by_id = {element.id: element for element in run.app.screen.elements}
    element, to = by_id.get(pointed.element), by_id.get(pointed.to_element)
    if element is None or (entry.action.HasField("drag") and to is None):
        return StepFailure(Cause.TARGET_GONE, "what was pointed at is no longer on the screen")
    return ProposedAction(deepcopy(entry.action), RUNG_POINTED, "", element, to, entry.reveals)


async def _described(
    run: Run, attempt: Attempt, pointed: Pointed, aimed: ProposedAction
) -> ProposedAction:
    """With targets as a plan would record them, and text that follows the step's data."""
    action, screen, mentioned = aimed.action, run.app.screen, attempt.mentioned
    fill_text(action, lambda text: _as_the_step_gives_it(run, attempt, text))
    _require_a_known_text(run, action, aimed.element)
    if typed := action.input_text.text:
        mentioned = [text.replace(typed, "") for text in mentioned]
    elements = list(screen.elements)
    # A region, a point or a match of CSS is no element, and keeps the selector that found it.
    if aimed.element in elements and not action.target.selector.HasField("at"):
        assert aimed.element is not None
        by_place = is_counted(situation(run, attempt), aimed.element)
        index = elements.index(aimed.element)
        action.target.CopyFrom(await run.app.describe(screen, index, mentioned, by_place))
    if aimed.to is not None and aimed.to in elements:
        action.drag.to.CopyFrom(await run.app.describe(screen, elements.index(aimed.to), mentioned))
    held_to_the_words = not pointed.by_person
    return replace(
        aimed,
        rung=RUNG_POINTED,
        reason="as it was pointed out",
        planned=held_to_the_words,
        judged=held_to_the_words,
    )


def _as_the_step_gives_it(run: Run, attempt: Attempt, text: str) -> str:
    """The placeholder of the datum that it spells out. Of equal data, one that is still unused."""
    values, used = run.values, [text_of(done.move.action) for done in attempt.performed]
    data = [datum.value for datum in attempt.step.data]
    alike = [each for each in data if values.real(each) == values.real(text)]
    return text if text in data or not alike else min(alike, key=used.count)


def _require_a_known_text(run: Run, action: Action, element: Element | None) -> None:
    """A script would otherwise hold a name that no run defines, or spell out a password."""
    text = text_of(action)
    for name in run.values.undefined(text):
        raise StepFailure(Cause.NOT_PLANNED, f"{templates.placeholder(name)} is not in the step")
    is_a_password = element is not None and element.input_type == "password" and text
    if is_a_password and not templates.names(run.values.conceal(text)):
        raise StepFailure(Cause.NOT_PLANNED, "a password must come from the step's words or data")
