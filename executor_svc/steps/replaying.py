"""Replays a recorded step, and heals it where a target no longer matches."""

import time
from collections.abc import Sequence
from copy import deepcopy
from itertools import dropwhile

from executor_svc.context import Attempt, Performed, Run, note_heal
from executor_svc.errors import Cause, StepFailure
from executor_svc.limits import Deadline
from executor_svc.policy import healing
from executor_svc.policy.judge import refusal
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.policy.usability import unusable
from executor_svc.steps.environment import hide_keyboard, screens_until_rest
from executor_svc.steps.performing import Stale, perform
from executor_svc.steps.planning import Planning
from executor_svc.steps.recorded_effects import await_recorded_effect
from executor_svc.steps.scrolling import scroll_until_found
from executor_svc.steps.successors import (
    Candidate,
    candidate_in,
    described_again,
    propose_for_an_action,
    refused_candidate,
)
from executor_svc.steps.targeting import aim
from executor_svc.written_selectors import selector_in_words
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.datamodel.selectors import format_selector, targets_in
from trodden_core.identity.controls import may_change_data
from trodden_core.lexicon import lexicon
from trodden_core.screens.state import unreadable
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Element, Target
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep

_MENUS = frozenset({"menu", "more", "action", "expand", "dropdown"})


class Replay:
    def __init__(self, run: Run, attempt: Attempt, recorded: ScriptStep) -> None:
        self._run, self._attempt, self._recorded = run, attempt, recorded
        self._pending = list(recorded.actions)
        self._obstacle = StepFailure(Cause.TARGET_GONE, "")
        self.kept: list[ScriptAction | Performed] = []
        """The step as it ran: recorded actions that still fit, and those that replace others."""

    async def carry_out(self) -> None:
        try:
            while self._pending:
                await self._next()
        finally:
            self._attempt.pending = self._pending

    async def _next(self) -> None:
        """Perform the first pending action, or change what is pending."""
        run, attempt, entry = self._run, self._attempt, self._pending[0]
        if entry.action.HasField("scroll_to") and await scroll_until_found(run, attempt, entry):
            self.kept.append(self._pending.pop(0))
            return
        planning = Planning(run, attempt, self._pending)
        deadline, may_hide_keyboard = Deadline(run.limits.timeout), True
        route = self._known_route(entry)
        async for _ in screens_until_rest(run, attempt, deadline):
            proposed = await self._exact(entry)
            if proposed is None and may_hide_keyboard and run.app.screen.keyboard:
                may_hide_keyboard = False
                await hide_keyboard(run)
                proposed = await self._exact(entry)
            if proposed is None and self._may_use_ocr():
                await run.app.use_ocr()
                proposed = await self._exact(entry)
            if proposed is None and self._may_heal():
                if await self._skip_needless_reveal():
                    return
                if self._is_quiet() or deadline.passed:
                    proposed = await self._relocated(entry)
                    if proposed is None and route and await self._open(route.pop(0), entry):
                        return
                    if proposed is None and await self._plan_again(planning):
                        return
            if proposed is not None:
                try:
                    await self._perform(entry, proposed)
                    return
                except Stale as stale:
                    message = f"cannot {describe_action(entry.action)}: {stale}"
                    self._obstacle = StepFailure(Cause.TARGET_UNUSABLE, message)
        if self._obstacle.cause is Cause.TARGET_GONE:
            await self._propose_successor(planning, [])
        raise self._obstacle

    async def _exact(self, entry: ScriptAction) -> ProposedAction | None:
        last = len(self._pending) == 1
        aimed = await aim(self._run, self._attempt, entry, last=last)
        if isinstance(aimed, StepFailure):
            self._obstacle = aimed
            return None
        for target, element in zip(
            targets_in(entry.action), (aimed.element, aimed.to), strict=False
        ):
            if element and (why := self._misread(target, element)):
                name = format_selector(self._run.values.shown_target(target).selector)
                message = f"{name} now fits {describe_element(element)}, but {why}"
                if not self._run.may_plan:
                    message += "; run with --mode auto --update to record its name"
                self._obstacle = StepFailure(Cause.TARGET_GONE, message)
                return None
        return aimed

    def _misread(self, target: Target, element: Element) -> str | None:
        values, screen = self._run.values, self._run.app.screen
        words = values.shown(self._attempt.step.intent)
        return healing.misread(values.shown_target(target), element, screen, words)

    def _may_heal(self) -> bool:
        """A target that is there but disabled or covered is waited for, never replaced."""
        gone = self._obstacle.cause is Cause.TARGET_GONE
        return self._run.may_plan and gone and not unreadable(self._run.app.screen)

    def _may_use_ocr(self) -> bool:
        """Healing is planning, and reads the pixels as planning does."""
        gone = self._obstacle.cause is Cause.TARGET_GONE and self._is_quiet()
        return self._run.may_plan and gone and not self._run.app.ocr.on

    def _is_quiet(self) -> bool:
        return time.monotonic() - self._run.app.acted_at >= self._run.limits.quiet_period

    def _known_route(self, entry: ScriptAction) -> list[ScriptAction]:
        """What another case with this step had to open to reach this action's target.

        Only the way is shared. The target itself is healed afresh on this case's own screen.
        """
        ours = _bare(self._recorded.actions)
        left = sum(not each.reveals for each in self._pending)
        for heal in () if entry.reveals else self._run.job.known_heals:
            if heal.before.intent == self._recorded.intent and _bare(heal.before.actions) == ours:
                theirs = list(heal.after.actions)
                return [
                    each
                    for at, each in enumerate(theirs)
                    if each.reveals and each.action.HasField("tap") and each not in self.kept
                    if sum(not later.reveals for later in theirs[at:]) == left
                ]
        return []

    async def _open(self, shared: ScriptAction, entry: ScriptAction) -> bool:
        """Takes one action of a known route, if here too it can only show something."""
        run, attempt, replaces = self._run, self._attempt, [entry.action.target]
        found = (await run.app.find(shared.action.target)).elements
        element = run.app.screen.elements[found[0]] if len(found) == 1 else None
        if element is None or not _opens_a_menu(element):
            return False
        reason, rung = "as another case healed it", planner_pb2.RUNG_CACHE
        proposed = ProposedAction(
            deepcopy(shared.action), rung, reason, element, reveals=True, replaces=replaces
        )
        if refusal(run, attempt, proposed):
            return False
        note_heal(run, attempt, f"{self._obstacle}, so {describe_element(element)} was opened")
        try:
            performed = await perform(run, attempt, proposed)
        except Stale:
            return False
        await self._await_effect(shared, performed)
        self.kept.append(shared)
        return True

    async def _skip_needless_reveal(self) -> bool:
        """The menu may be gone because what it held is now in plain view."""
        wanted = next((entry for entry in self._pending if not entry.reveals), None)
        if wanted is None or wanted is self._pending[0] or not wanted.action.HasField("target"):
            return False
        if len((await self._run.app.find(wanted.action.target)).elements) != 1:
            return False
        skipped = describe_action(self._pending.pop(0).action)
        note_heal(self._run, self._attempt, f"{skipped} is no longer needed")
        return True

    async def _relocated(self, entry: ScriptAction) -> ProposedAction | None:
        run, app = self._run, self._run.app
        if entry.action.HasField("drag"):
            return None
        old = entry.action.target
        found = await app.relocate(old)
        if not found.HasField("element"):
            return None
        element = app.screen.elements[found.element]
        refused = healing.bad_substitute([old], element, run, self._attempt)
        if refused or self._misread(old, element) or unusable(entry.action, element):
            return None
        action, words = deepcopy(entry.action), self._attempt.step.intent
        action.target.CopyFrom(await described_again(run, old, app.screen, found.element, words))
        rung = planner_pb2.RUNG_RELOCATED
        return ProposedAction(
            action, rung, found.reason, element, reveals=entry.reveals, replaces=[old]
        )

    async def _plan_again(self, planning: Planning) -> bool:
        run, attempt, gone = self._run, self._attempt, self._obstacle
        if not attempt.step.intent or selector_in_words(attempt.step.intent):
            return False
        planning.replay_failure = str(gone)
        if await planning.decide() is None:
            self._obstacle = _and_then(gone, planning.obstacle)
            return False
        note_heal(run, attempt, f"{gone}, so the step was planned again")
        done, in_its_place = len(attempt.performed), await self._candidate(self._pending[0])
        try:
            await planning.carry_out()
        except StepFailure as failure:
            if failure.cause is not Cause.NOT_PLANNED:
                raise
            await self._propose_successor(planning, attempt.performed[done:], in_its_place)
            raise _and_then(gone, failure) from None
        self.kept += attempt.performed[done:]
        replaced = [entry for entry in self._pending if not _written_by_a_person(entry)]
        self._pending = [entry for entry in self._pending[1:] if _written_by_a_person(entry)]
        if replaced and attempt.performed[done:]:
            await self._await_effect(replaced[-1], attempt.performed[-1])
        return True

    async def _candidate(self, entry: ScriptAction, refused: int | None = None) -> Candidate | None:
        run, action = self._run, entry.action
        for old in targets_in(action):
            if not (await run.app.find(old)).elements:
                found = await run.app.relocate(old)
                return candidate_in(run, old, found) or refused_candidate(run, old, refused)
        return None

    async def _propose_successor(
        self, planning: Planning, planned: list[Performed], earlier: Candidate | None = None
    ) -> None:
        """`planned` is what the planner did before it gave up, and `earlier` was found before."""
        pending = list(self._pending)
        for _ in (done for done in planned if not done.move.reveals):
            pending, earlier = list(dropwhile(lambda each: each.reveals, pending))[1:], None
        candidate = earlier or (pending and await self._candidate(pending[0], planning.refused))
        if candidate:
            actions = [*self.kept, *([] if earlier else planned), *pending]
            await propose_for_an_action(self._run, self._attempt, candidate, actions)

    async def _perform(self, entry: ScriptAction, proposed: ProposedAction) -> None:
        relocated = proposed.rung == planner_pb2.RUNG_RELOCATED
        if relocated:
            old, new = (format_selector(a.target.selector) for a in (entry.action, proposed.action))
            reason = f"{old} is now {new}: {proposed.reason}"
            if reason not in self._attempt.heals:
                note_heal(self._run, self._attempt, reason)
        performed = await perform(self._run, self._attempt, proposed)
        self._pending.pop(0)
        same_effect = await self._await_effect(entry, performed)
        self.kept.append(entry if same_effect and not relocated else performed)

    async def _await_effect(self, entry: ScriptAction, performed: Performed) -> bool:
        """Returns whether the action did what it did when it was recorded."""
        self._attempt.acting = bool(self._pending)
        if difference := await await_recorded_effect(self._run, self._attempt, entry, performed):
            note_heal(self._run, self._attempt, difference)
        return not difference


def _and_then(gone: StepFailure, planning: StepFailure) -> StepFailure:
    message = f"{gone}, and nothing could safely take its place: {planning}"
    return StepFailure(Cause.TARGET_GONE, message, planning.candidates or gone.candidates)


def _written_by_a_person(entry: ScriptAction) -> bool:
    planned = entry.reveals or entry.effect.change or entry.action.target.HasField("fingerprint")
    return not planned


def _bare(entries: Sequence[ScriptAction]) -> list[tuple[str, int, str]]:
    return [(describe_action(e.action), e.effect.change, e.effect.title) for e in entries]


def _opens_a_menu(element: Element) -> bool:
    name = element.label or element.icon_hint
    return not _MENUS.isdisjoint(lexicon().concepts(name)) and not may_change_data(element)
