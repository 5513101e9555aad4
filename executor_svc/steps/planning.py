"""Carries out an intent by asking the planner for one action at a time."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile

from executor_svc.checks.text import cover
from executor_svc.context import Attempt, Performed, ProofNeeded, Run
from executor_svc.errors import Cause, NeedsJudgement, StepFailure
from executor_svc.limits import Deadline
from executor_svc.peers import call
from executor_svc.policy import healing
from executor_svc.policy.judge import refusal, situation
from executor_svc.policy.plans import is_counted, unfinished
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.scripts.effects import structure
from executor_svc.secrecy.password_fields import conceal_passwords
from executor_svc.steps.effect_wait import effects
from executor_svc.steps.environment import hide_keyboard, screens
from executor_svc.steps.model_fallback import BY_A_MODEL, ModelFallback
from executor_svc.steps.performing import Stale, perform, shows_an_effect
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.lexicon import lexicon
from trodden_core.screens.state import signature, unreadable
from trodden_core.v1 import action_pb2, planner_pb2, tree_pb2
from trodden_core.v1.planner_pb2 import PlanNextResponse, Proposal
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.script_pb2 import ScriptAction

_MOST_DETOURS = 3
_LOOP_WINDOW, _LOOP_REPEATS = 5, 3


class Planning:
    """One intent in the planner's hands. `missed` are the recorded actions that it replaces."""

    def __init__(self, run: Run, attempt: Attempt, missed: Sequence[ScriptAction] = ()) -> None:
        self._run, self._attempt = run, attempt
        self._missed = [entry.action for entry in missed if not entry.reveals]
        self._done_before = len(attempt.performed)
        self._asked: tuple[object, ...] = ()
        self._decision = PlanNextResponse()
        self._fallback = ModelFallback(run, attempt)
        self._guessed = False
        self.replay_failure = ""
        self.refused: int | None = None
        """The element of the last proposal, if the policy refused that as the step's target."""
        self.obstacle = StepFailure(Cause.NOT_PLANNED, "the step could not be planned")

    async def carry_out(self) -> None:
        run, attempt, retries = self._run, self._attempt, 0
        deadline = Deadline(run.limits.timeout)
        while (decision := await self._await_decision()).HasField("proposal"):
            self._check_budget()
            try:
                performed = await perform(run, attempt, await self._order(decision))
            except Stale as stale:
                # A toast may lie over the target for a while.
                deadline = deadline if retries else Deadline(run.limits.timeout)
                retries += 1
                if retries > run.limits.lookup_retries and deadline.passed:
                    message = f"the target cannot be reached: {stale}"
                    raise StepFailure(Cause.TARGET_UNUSABLE, message) from None
                await run.app.look(run.limits.quiet_period)
                continue
            retries = 0
            run.planned_actions += 1
            if self._guessed:
                self._note_guess(performed)
            await self._await_effect(performed)
            if decision.proposal.last and not unfinished(self._request()):
                return

    async def is_offered(self) -> bool:
        """Whether the rules find the target as the screen stands."""
        decision = await self._by_rules()
        return decision.HasField("proposal") and not (
            decision.proposal.reveals and decision.proposal.action.HasField("tap")
        )

    async def decide(self) -> PlanNextResponse | None:
        """The planner's decision on the present screen, or None with `obstacle` saying why not."""
        decision, self._guessed = await self._by_rules(), False
        if decision.abstain.model_may_know and self._fallback.is_due():
            answer = await self._fallback.answer(self._request())
            decision, self._guessed = answer or await self._by_rules(), answer is not None
        screen, self.refused = self._run.app.screen, None
        if decision.HasField("abstain"):
            reason = unreadable(screen) or decision.reason
            if screen.HasField("dialog"):
                reason += f"; {cover(screen)} is open"
            self.obstacle = StepFailure(Cause.NOT_PLANNED, reason, decision.abstain.candidates)
            if decision.abstain.needs_judgement and not (self._guessed or unreadable(screen)):
                self.obstacle = NeedsJudgement(reason, decision.abstain.candidates)
        elif why := self._refusal(decision):
            cause = Cause.TARGET_UNUSABLE if why.endswith("disabled") else Cause.NOT_PLANNED
            self.obstacle, proposal = StepFailure(cause, why), decision.proposal
            if self._element(proposal) and not proposal.reveals:
                self.refused = proposal.element
        else:
            return decision
        return None

    async def _await_decision(self) -> PlanNextResponse:
        run, deadline = self._run, Deadline(self._run.limits.timeout)
        may_hide_keyboard = True
        async for _ in screens(run, self._attempt, deadline):
            if run.app.screen.loading and not deadline.passed:
                continue
            decision = await self.decide()
            stuck = decision is None or decision.proposal.reveals
            if stuck and may_hide_keyboard and run.app.screen.keyboard:
                may_hide_keyboard = False
                await hide_keyboard(run)
                decision = await self.decide()
            if decision is not None:
                return decision
            astray = self._guessed and any(done.guess for done in self._attempt.performed)
            if self._decision.abstain.ambiguous or astray:
                break
        raise self.obstacle

    async def _by_rules(self) -> PlanNextResponse:
        run = self._run
        # The planner is stateless, so the same question would get the same answer.
        question = (signature(run.app.screen, True), len(self._attempt.performed))
        if self._asked != question:
            self._decision = await call(run.peers.planner.PlanNext, self._request())
            self._asked = question
        return self._decision

    def _other_rows(self) -> list[str]:
        """A heal may touch no other row than the recorded one, so none is offered."""
        if len(self._missed) != 1:
            return []
        recorded = self._run.values.shown_target(self._missed[0].target)
        controls = (element for element in self._run.app.screen.elements if element.interactive)
        return [each.id for each in controls if healing.in_another_row(recorded, each)]

    def _request(self) -> planner_pb2.PlanNextRequest:
        run, attempt = self._run, self._attempt
        conceal_passwords(run, attempt)
        request = situation(run, attempt)
        request.replay_failure = self.replay_failure
        request.budget = run.limits.step_actions - len(attempt.performed)
        request.excluded.extend([*attempt.excluded, *self._other_rows()])
        return request

    def _note_guess(self, performed: Performed) -> None:
        attempt = self._attempt
        self._run.guesses += 1
        performed.guess = self._fallback.key
        self._fallback.followed(len(attempt.performed) - 1)
        attempt.proofs_needed.append(
            ProofNeeded(f"a model chose to {describe_action(performed.move.action)}")
        )

    def _no_progress(self, proposal: Proposal) -> str | None:
        """Why a model's answer leads nowhere: it has been here before, or has not come closer."""
        screen, done = self._run.app.screen, self._attempt.performed
        looking = list(takewhile(lambda performed: performed.move.reveals, reversed(done)))
        taps = [p for p in looking if p.guess and p.move.action.HasField("tap")]
        moved = any(p.move.effect.change == action_pb2.CHANGE_SCREEN for p in taps)
        if moved and any(structure(p.before.screen) == structure(screen) for p in taps):
            return "the plan goes round in a loop"
        if proposal.reveals and len(taps) >= _MOST_DETOURS:
            return f"{len(taps)} actions have brought the step no closer"
        return None

    def _refusal(self, decision: PlanNextResponse) -> str | None:
        run, attempt, proposal = self._run, self._attempt, decision.proposal
        if decision.HasField("done"):
            acted = any(not p.move.reveals for p in attempt.performed[self._done_before :])
            if self._missed and not acted:
                return "the planner found nothing to do in its place"
            return unfinished(self._request())
        proposed = self._untargeted(decision)
        drags = proposal.action.HasField("drag")
        if (proposal.HasField("element") and not proposed.element) or (drags and not proposed.to):
            return "the target is not on the screen"
        return (
            refusal(run, attempt, proposed)
            or (self._guessed and self._no_progress(proposal))
            or self._repetition(proposal)
            or self._hides_a_loss(proposal)
        )

    def _element(self, proposal: Proposal, field: str = "element") -> Element | None:
        elements, index = self._run.app.screen.elements, getattr(proposal, field)
        given = proposal.HasField("element") and 0 <= index < len(elements)
        return elements[index] if given else None

    def _repetition(self, proposal: Proposal) -> str | None:
        app, element = self._run.app, self._element(proposal) or Element()
        kind, here = proposal.action.WhichOneof("kind"), signature(app.screen, True)
        alike = [
            performed
            for performed in self._attempt.performed[-_LOOP_WINDOW:]
            if kind and performed.move.action.WhichOneof("kind") == kind
            if getattr(performed.move.action, kind) == getattr(proposal.action, kind)
            if performed.move.element.id == element.id
        ]
        if sum(signature(p.before.screen, True) == here for p in alike) >= _LOOP_REPEATS - 1:
            return "the plan goes round in a loop"
        if has_trait(proposal.action, Trait.TAPS) and alike:
            if alike[-1].move.effect.change == action_pb2.CHANGE_NONE:
                return f"{describe_element(element)} did nothing, so it is not tapped again"
            if app.incidents[alike[-1].before.incidents :] and lexicon().commits(element.label):
                return f"{describe_element(element)} met an error and may have taken effect"
        return None

    def _hides_a_loss(self, proposal: Proposal) -> str | None:
        pressed = [action.HasField("press_key") for action in self._missed]
        if not proposal.action.HasField("press_key") or not pressed or any(pressed):
            return None
        field = self._element(proposal) or Element()
        searching = field.input_type == "search" or lexicon().means(field.label, "search")
        return None if searching else "a key press would hide that the form's button is gone"

    def _check_budget(self) -> None:
        run, limits = self._run, self._run.limits
        # A form with many fields has asked for that many actions.
        allowed = limits.step_actions + max(0, len(self._attempt.step.data) - 1)
        if len(self._attempt.performed) - self._done_before >= allowed:
            raise StepFailure(Cause.NOT_PLANNED, f"the step is not done after {allowed} actions")
        if run.job.case.goal and run.planned_actions >= limits.goal_actions:
            message = f"the goal is not reached after {limits.goal_actions} actions"
            raise StepFailure(Cause.NOT_PLANNED, message)

    def _untargeted(self, decision: PlanNextResponse) -> ProposedAction:
        """Records whether the rules or a model was asked, whatever the answer claims."""
        proposal, rung = decision.proposal, planner_pb2.RUNG_RULES
        if self._guessed:
            known = decision.rung in (*BY_A_MODEL, planner_pb2.RUNG_CACHE)
            rung = decision.rung if known else planner_pb2.RUNG_MODEL
        action, element = deepcopy(proposal.action), self._element(proposal)
        action.ClearField("target")
        is_field = element is not None and element.role == tree_pb2.ROLE_FIELD
        typing = is_field and not action.HasField("tap")
        alike = [each for each in self._missed if each.HasField("input_text") == typing]
        return ProposedAction(
            action,
            rung,
            decision.reason,
            element,
            self._element(proposal, "to_element") if action.HasField("drag") else None,
            proposal.reveals,
            replaces=[each.target for each in (self._missed[:1] if proposal.reveals else alike)],
            planned=True,
            judged=self._guessed,
        )

    async def _order(self, decision: PlanNextResponse) -> ProposedAction:
        app, proposal, proposed = self._run.app, decision.proposal, self._untargeted(decision)
        action, mentioned = proposed.action, self._attempt.mentioned
        if action.HasField("input_text"):
            # A field is not named by what is typed into it.
            mentioned = [text.replace(action.input_text.text, "") for text in mentioned]
        if proposed.element:
            by_place = proposal.positional and is_counted(self._request(), proposed.element)
            target = await app.describe(app.screen, proposal.element, mentioned, by_place)
            action.target.CopyFrom(target)
        if proposed.to:
            end = await app.describe(app.screen, proposal.to_element, mentioned)
            action.drag.to.CopyFrom(end)
        return proposed

    async def _await_effect(self, performed: Performed) -> None:
        """Give a slow screen time to answer, so that nothing more is planned on the old one."""
        run, move = self._run, performed.move
        if not shows_an_effect(move.action) or move.action.HasField("scroll"):
            return
        short_wait = Deadline(run.limits.quiet_period if move.reveals else run.limits.short_timeout)
        async for effect in effects(run, self._attempt, performed):
            changed = effect.change != action_pb2.CHANGE_NONE
            if not unreadable(run.app.screen) and (changed or short_wait.passed):
                break
        if move.effect.change == action_pb2.CHANGE_NONE and not move.reveals:
            self._attempt.warn(f"{describe_action(move.action)} changed nothing that could be seen")
