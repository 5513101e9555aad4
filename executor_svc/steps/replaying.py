"""Carries out a recorded step, climbing the healing ladder where it no longer fits."""

import time
from collections.abc import Sequence

from executor_svc.checks.reading import cover, unreadable
from executor_svc.context import Attempt, Doubt, Performed, Run, note_heal
from executor_svc.dialogs.library import sounds_wrong
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy import healing
from executor_svc.scripts.effects import as_recorded, describe_effect
from executor_svc.steps import guard
from executor_svc.steps.awaiting import effects
from executor_svc.steps.environment import hide_keyboard, outside_the_app, screens
from executor_svc.steps.performing import Order, Stale, perform
from executor_svc.steps.planning import Planning
from executor_svc.steps.scrolling import scroll_until_found
from trodden_core import templates
from trodden_core.describe import describe_action, describe_element
from trodden_core.selectors import format_selector
from trodden_core.v1 import action_pb2, planner_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element, Target
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep


class Replay:
    def __init__(self, run: Run, attempt: Attempt, recorded: ScriptStep) -> None:
        self._run, self._attempt, self._recorded = run, attempt, recorded
        self._pending = list(recorded.actions)
        self._rung = planner_pb2.RUNG_SCRIPT
        self._obstacle = StepFailure(Cause.TARGET_GONE, "")
        self.kept: list[ScriptAction | Performed] = []
        """The step as it ran: recorded actions that still fit, and those that replace others."""

    async def carry_out(self) -> None:
        while self._pending:
            await self._next()

    async def _next(self) -> None:
        """Perform the first pending action, or change what is pending."""
        run, attempt, entry = self._run, self._attempt, self._pending[0]
        if entry.action.HasField("scroll_to") and await scroll_until_found(run, attempt, entry):
            self.kept.append(self._pending.pop(0))
            return
        planning = Planning(run, attempt, self._pending)
        deadline, may_hide_keyboard = Deadline(run.limits.timeout), True
        async for _ in screens(run, attempt, deadline):
            order = await self._exact(entry)
            if order is None and may_hide_keyboard and run.scene.screen.keyboard:
                may_hide_keyboard = False
                await hide_keyboard(run)
                order = await self._exact(entry)
            if order is None and self._may_look_closer():
                await run.scene.see()
                order = await self._exact(entry)
            if order is None and self._may_heal():
                if self._adopt_known_heal() or await self._skip_needless_reveal():
                    return
                if self._is_calm() or deadline.passed:
                    order = await self._relocated(entry)
                    if order is None and await self._hand_over(planning):
                        return
            if order is not None:
                try:
                    await self._perform(entry, order)
                    return
                except Stale as stale:
                    message = f"cannot {describe_action(entry.action)}: {stale}"
                    self._obstacle = StepFailure(Cause.TARGET_UNUSABLE, message)
        raise self._obstacle

    async def _exact(self, entry: ScriptAction) -> Order | None:
        action, elements = entry.action, []
        targets = [action.target, action.drag.to] if action.HasField("drag") else [action.target]
        for target in targets if action.HasField("target") else []:
            if (element := await self._only_match(target)) is None:
                return None
            elements.append(element)
        if elements and (why := outside_the_app(self._run)):
            self._obstacle = StepFailure(Cause.LEFT_THE_APP, why)
            return None
        if elements and (why := guard.unusable(action, elements[0])):
            self._obstacle = StepFailure(Cause.TARGET_UNUSABLE, why)
            return None
        reason = (
            "as recorded" if self._rung == planner_pb2.RUNG_SCRIPT else "as another case healed it"
        )
        element, to = [*elements, None, None][:2]
        last = len(self._pending) == 1
        return Order(_copy(action), self._rung, reason, element, to, entry.reveals, last)

    async def _only_match(self, target: Target) -> Element | None:
        scene = self._run.scene
        found = await scene.find(target)
        if len(found.elements) == 1:
            return scene.screen.elements[found.elements[0]]
        name = format_selector(self._run.values.shown_target(target).selector)
        if found.elements:
            twins = [describe_element(scene.screen.elements[index]) for index in found.elements]
            self._obstacle = StepFailure(
                Cause.TARGET_GONE, f"{name} fits {len(twins)} elements", twins
            )
        elif found.covered_elements:
            message = f"{name} lies behind {cover(scene.screen)}"
            self._obstacle = StepFailure(Cause.TARGET_UNUSABLE, message)
        elif why := outside_the_app(self._run):
            self._obstacle = StepFailure(Cause.LEFT_THE_APP, why)
        else:
            why = unreadable(scene.screen)
            self._obstacle = StepFailure(
                Cause.TARGET_GONE, f"{name} was not found" + (f": {why}" if why else "")
            )
        return None

    def _may_heal(self) -> bool:
        """A target that is there but disabled or covered is waited for, never replaced."""
        gone = self._obstacle.cause is Cause.TARGET_GONE
        return self._run.may_plan and gone and not unreadable(self._run.scene.screen)

    def _may_look_closer(self) -> bool:
        """Healing is planning, and reads the pixels as planning does."""
        gone = self._obstacle.cause is Cause.TARGET_GONE and self._is_calm()
        return self._run.may_plan and gone and not self._run.scene.sight.on

    def _is_calm(self) -> bool:
        return time.monotonic() - self._run.scene.acted_at >= self._run.limits.calm

    def _adopt_known_heal(self) -> bool:
        done = len(self._recorded.actions) - len(self._pending)
        ours = _bare(self._recorded.actions)
        for heal in self._run.job.known_heals if not self._attempt.heals else ():
            theirs = _bare(heal.after.actions)
            same_step = (
                heal.before.intent == self._recorded.intent and _bare(heal.before.actions) == ours
            )
            # A heal that spells out the other case's data would act on the wrong thing here.
            for_any_data = _placeholders(ours) <= _placeholders(theirs)
            if same_step and for_any_data and theirs != ours and theirs[:done] == ours[:done]:
                note_heal(self._run, self._attempt, heal.reason)
                self._pending, self._rung = list(heal.after.actions[done:]), planner_pb2.RUNG_CACHE
                return True
        return False

    async def _skip_needless_reveal(self) -> bool:
        """The menu may be gone because what it held is now in plain view."""
        wanted = next((entry for entry in self._pending if not entry.reveals), None)
        if wanted is None or wanted is self._pending[0] or not wanted.action.HasField("target"):
            return False
        if len((await self._run.scene.find(wanted.action.target)).elements) != 1:
            return False
        skipped = describe_action(self._pending.pop(0).action)
        note_heal(self._run, self._attempt, f"{skipped} is no longer needed")
        return True

    async def _relocated(self, entry: ScriptAction) -> Order | None:
        run, scene = self._run, self._run.scene
        if entry.action.HasField("drag"):
            return None
        found = await scene.relocate(entry.action.target)
        if not found.HasField("element"):
            return None
        element = scene.screen.elements[found.element]
        recorded = run.values.shown_target(entry.action.target)
        if healing.changes_meaning(recorded, element) or guard.unusable(entry.action, element):
            return None
        action = _copy(entry.action)
        data = templates.names(format_selector(entry.action.target.selector))
        mentioned = [self._attempt.step.intent, *map(templates.placeholder, data)]
        positional = bool(recorded.selector.item)
        action.target.CopyFrom(
            await scene.describe(scene.screen, found.element, mentioned, positional)
        )
        return Order(
            action, planner_pb2.RUNG_RELOCATED, found.reason, element, reveals=entry.reveals
        )

    async def _hand_over(self, planning: Planning) -> bool:
        run, attempt, gone = self._run, self._attempt, self._obstacle
        if not attempt.step.intent:
            return False
        planning.takeover = str(gone)
        if await planning.decide() is None:
            self._obstacle = _and_then(gone, planning.obstacle)
            return False
        note_heal(run, attempt, f"{gone}, so the step was planned again")
        done = len(attempt.performed)
        try:
            await planning.carry_out()
        except StepFailure as failure:
            raise (
                _and_then(gone, failure) if failure.cause is Cause.NOT_PLANNED else failure
            ) from None
        self.kept += attempt.performed[done:]
        replaced = [entry for entry in self._pending if not _written_by_a_person(entry)]
        self._pending = [entry for entry in self._pending[1:] if _written_by_a_person(entry)]
        if replaced and attempt.performed[done:]:
            await self._await_effect(replaced[-1], attempt.performed[-1])
        return True

    async def _perform(self, entry: ScriptAction, order: Order) -> None:
        relocated = order.rung == planner_pb2.RUNG_RELOCATED
        if relocated:
            old, new = (format_selector(a.target.selector) for a in (entry.action, order.action))
            reason = f"{old} is now {new}: {order.reason}"
            if reason not in self._attempt.heals:
                note_heal(self._run, self._attempt, reason)
        performed = await perform(self._run, self._attempt, order)
        self._pending.pop(0)
        same_effect = await self._await_effect(entry, performed)
        self.kept.append(entry if same_effect and not relocated else performed)

    async def _await_effect(self, entry: ScriptAction, performed: Performed) -> bool:
        """Wait for what the action did when it was recorded. Returns whether that came."""
        run, attempt, scene = self._run, self._attempt, self._run.scene
        attempt.acting = bool(self._pending)
        seen, patience = performed.move.effect, Deadline(run.limits.patience)
        async for seen in effects(run, attempt, performed):
            if as_recorded(entry.effect, seen, scene.screen):
                return True
            # The last round of a loop often ends on another screen than the first.
            changed = seen.change != action_pb2.CHANGE_NONE and not unreadable(scene.screen)
            if attempt.task.looped and changed:
                if seen.change > action_pb2.CHANGE_CONTENT:
                    attempt.doubts.append(Doubt(_story(entry, performed), astray=True))
                return True
            arrived = seen.change > action_pb2.CHANGE_CONTENT and self._is_calm()
            waited = seen.change == action_pb2.CHANGE_CONTENT and patience.passed
            if run.may_plan and (arrived or waited) and not unreadable(scene.screen):
                break
        story = _story(entry, performed)
        if seen.change == action_pb2.CHANGE_NONE:
            raise StepFailure(Cause.NO_EFFECT, story)
        if why := unreadable(scene.screen):
            raise StepFailure(Cause.OTHER_EFFECT, f"after {describe_action(entry.action)}, {why}")
        if not run.may_plan or (scene.screen.HasField("dialog") and sounds_wrong(scene.screen)):
            raise StepFailure(Cause.OTHER_EFFECT, story)
        note_heal(run, attempt, story)
        attempt.doubts.append(Doubt(story, astray=True))
        return False


def _story(entry: ScriptAction, performed: Performed) -> str:
    what = f"{describe_action(performed.move.action)} {describe_effect(performed.move.effect)}"
    return f"{what}; when recorded, it {describe_effect(entry.effect)}"


def _and_then(gone: StepFailure, planning: StepFailure) -> StepFailure:
    message = f"{gone}, and nothing could safely take its place: {planning}"
    return StepFailure(Cause.TARGET_GONE, message, planning.candidates or gone.candidates)


def _written_by_a_person(entry: ScriptAction) -> bool:
    planned = entry.reveals or entry.effect.change or entry.action.target.HasField("fingerprint")
    return not planned


def _bare(entries: Sequence[ScriptAction]) -> list[tuple[str, int, str]]:
    return [(describe_action(e.action), e.effect.change, e.effect.title) for e in entries]


def _placeholders(bare: Sequence[tuple[str, int, str]]) -> set[str]:
    return {name for action, _, _ in bare for name in templates.names(action)}


def _copy(action: Action) -> Action:
    copy = Action()
    copy.CopyFrom(action)
    return copy
