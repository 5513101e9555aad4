"""Carries out an intent, by the rules while they are sure of it and from then on by a model."""

from collections.abc import Sequence
from copy import deepcopy

from executor_svc.checks.text import cover
from executor_svc.context import Attempt, Performed, ProofNeeded, Run
from executor_svc.errors import Cause, NeedsJudgement, StepFailure
from executor_svc.limits import Deadline
from executor_svc.peers import call
from executor_svc.policy import healing
from executor_svc.policy.judge import needs_proof, refusal, situation, too_early
from executor_svc.policy.plans import is_counted
from executor_svc.policy.proposed_action import ProposedAction
from executor_svc.secrecy.password_fields import conceal_passwords
from executor_svc.steps.budget import actions_left, check_budget
from executor_svc.steps.effect_wait import effects, gave_a_file
from executor_svc.steps.environment import hide_keyboard, screens_until_rest
from executor_svc.steps.model_plans import BY_A_MODEL, ModelPlans
from executor_svc.steps.old_screens import old_screen
from executor_svc.steps.performing import Stale, perform, shows_an_effect
from executor_svc.steps.progress import awaits_confirmation, dead_end, repetition
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action
from trodden_core.identity.controls import is_menu_button
from trodden_core.identity.healing import is_a_missing_record
from trodden_core.lexicon import lexicon
from trodden_core.screens.state import signature, unreadable
from trodden_core.v1 import action_pb2, planner_pb2, tree_pb2
from trodden_core.v1.planner_pb2 import PlanNextResponse, Proposal
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.script_pb2 import ScriptAction

_MOST_REFUSALS = 3


class Planning:
    """One intent in the planner's hands. `missed` are the recorded actions that it replaces."""

    def __init__(self, run: Run, attempt: Attempt, missed: Sequence[ScriptAction] = ()) -> None:
        self._run, self._attempt = run, attempt
        self._missed = [entry.action for entry in missed if not entry.reveals]
        self._done_before = len(attempt.performed)
        self._asked: tuple[object, ...] = ()
        self._decision = PlanNextResponse()
        self._model = ModelPlans(run, attempt)
        self._guessed = False
        """The last decision was the model's."""
        self._handed_over = False
        """The model has acted, and so keeps the rest of the step."""
        self._hopeless = False
        self._recording: planner_pb2.Recording | None = None
        self.replay_failure = ""
        self.refused: int | None = None
        """The element of the last proposal, if the policy refused that as the step's target."""
        self.obstacle = StepFailure(Cause.NOT_PLANNED, "the step could not be planned")

    async def carry_out(self) -> None:
        run, attempt, retries = self._run, self._attempt, 0
        deadline = Deadline(run.limits.timeout)
        while (decision := await self._await_decision()).HasField("proposal"):
            check_budget(run, attempt, self._done_before, judged=self._guessed)
            try:
                proposed = await self._order(decision)
                doubted = self._guessed and needs_proof(run, attempt, proposed)
                performed = await perform(run, attempt, proposed)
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
            await self._await_effect(performed)
            if self._guessed:
                self._note_guess(performed, doubted)
            if decision.proposal.last and self._is_done(performed):
                if not (decision.model_may_know and awaits_confirmation(run, attempt, performed)):
                    return
                self._handed_over = True
        if self._guessed:
            self._end_as_the_model_says()

    async def decide(self) -> PlanNextResponse | None:
        """The decision on the present screen, or None with `obstacle` saying why there is none."""
        if not self._handed_over:
            self._guessed, decision = False, await self._by_rules()
            if self._accepts(decision):
                return decision
            waits = self.obstacle.cause is Cause.TARGET_UNUSABLE or self._lacks_its_record()
            if waits or not (decision.model_may_know and self._model.is_due()):
                return None
        if unreadable(self._run.app.screen):
            return None
        self._guessed = True
        for _ in range(_MOST_REFUSALS):
            answer = await self._model.next(await self._request_for_the_model())
            if answer is None:
                break
            if self._accepts(answer):
                screen, request = self._run.app.screen, await self._request_for_the_model()
                if not (why := await self._model.swayed(request, answer.proposal)):
                    # It is decided afresh if the screen has moved on during a second question.
                    return answer if self._run.app.screen == screen else None
                self.obstacle = StepFailure(Cause.NOT_PLANNED, why)
            if answer.HasField("abstain") or self._hopeless:
                break
            if self.obstacle.cause is Cause.TARGET_UNUSABLE:  # It may yet be enabled.
                break
            self._model.refused(answer, str(self.obstacle))
        return None

    def _accepts(self, decision: PlanNextResponse) -> bool:
        screen, self.refused = self._run.app.screen, None
        if decision.HasField("abstain"):
            reason = unreadable(screen) or decision.reason
            if screen.HasField("dialog"):
                reason += f"; {cover(screen)} is open"
            candidates = self._decision.abstain.candidates if not self._handed_over else ()
            self.obstacle = StepFailure(Cause.NOT_PLANNED, reason, candidates)
            if decision.abstain.needs_judgement and not (
                decision.model_may_know or unreadable(screen)
            ):
                self.obstacle = NeedsJudgement(reason, candidates)
            return False
        if why := self._refusal(decision):
            cause = Cause.TARGET_UNUSABLE if why.endswith("disabled") else Cause.NOT_PLANNED
            self.obstacle, proposal = StepFailure(cause, why), decision.proposal
            if self._element(proposal) and not proposal.reveals:
                self.refused = proposal.element
        return not why

    async def _await_decision(self) -> PlanNextResponse:
        run, deadline = self._run, Deadline(self._run.limits.timeout)
        may_hide_keyboard = True
        async for _ in screens_until_rest(run, self._attempt, deadline):
            if run.app.screen.loading and not deadline.passed:
                continue
            decision = await self.decide()
            stuck = decision is None or (decision.proposal.reveals and not self._guessed)
            if stuck and may_hide_keyboard and run.app.screen.keyboard:
                may_hide_keyboard = False
                await hide_keyboard(run)
                decision = await self.decide()
            if decision is not None:
                return decision
            tied = self._decision.abstain.ambiguous and not self._decision.model_may_know
            astray = self._handed_over and self._model.gave_up and not run.app.pending
            if tied or astray or self._hopeless:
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
        request.budget = actions_left(run, attempt)
        request.excluded.extend([*attempt.excluded, *self._other_rows()])
        return request

    async def _request_for_the_model(self) -> planner_pb2.PlanNextRequest:
        run, attempt, request = self._run, self._attempt, self._request()
        request.goal = ""
        request.excluded[:] = attempt.excluded
        if self._missed and self._recording is None:
            screen = await old_screen(run, attempt, self._missed[0])
            self._recording = planner_pb2.Recording(actions=self._missed, screen=screen)
            for action in (each for each in self._recording.actions if each.HasField("target")):
                action.target.CopyFrom(run.values.shown_target(action.target))
        if self._recording:
            request.recording.CopyFrom(self._recording)
        return request

    def _lacks_its_record(self) -> bool:
        """In a heal. Looking for a record elsewhere would hide that it has gone from here."""
        targets = (self._run.values.shown_target(action.target) for action in self._missed[:1])
        return any(is_a_missing_record(each, self._run.app.screen) for each in targets)

    def _note_guess(self, performed: Performed, doubted: bool) -> None:
        attempt, action = self._attempt, performed.move.action
        self._handed_over = True
        self._run.guesses += 1
        performed.guess = self._model.key
        self._model.followed(performed.move.effect)
        if doubted:
            reason = f"a model chose to {describe_action(action)}"
            attempt.proofs_needed.append(ProofNeeded(reason, reviewable=not self._missed))

    def _is_done(self, last: Performed) -> bool:
        """A model said so before it saw the outcome, so it is asked again about a surprise."""
        run, screen = self._run, self._run.app.screen
        if too_early(run, self._attempt, judged=self._guessed, healing=bool(self._missed)):
            return False
        asks = last.move.effect.change == action_pb2.CHANGE_DIALOG
        sent = not has_trait(last.move.action, Trait.CONFIRMED_BY_VALUE)
        invalid = sent and not self._missed and any(element.error for element in screen.elements)
        return not (self._guessed and (asks or invalid))

    def _end_as_the_model_says(self) -> None:
        attempt = self._attempt
        self._model.ended()
        if not attempt.performed:
            reason = "a model found that the step needs no action"
            attempt.proofs_needed.append(ProofNeeded(reason, reviewable=True))
        elif attempt.performed[-1].guess:
            attempt.performed[-1].move.reveals = False

    def _refusal(self, decision: PlanNextResponse) -> str | None:
        run, attempt, proposal = self._run, self._attempt, decision.proposal
        if decision.HasField("done"):
            new = attempt.performed[self._done_before :]
            if self._missed and all(done.move.reveals for done in new):
                return "the planner found nothing to do in its place"
            return too_early(run, attempt, judged=self._guessed, healing=bool(self._missed))
        if not (run.may_search or self._missed) and self._tries_a_menu(proposal):
            return f"nothing in view surely fits the step; {decision.reason}"
        proposed = self._untargeted(decision)
        drags = proposal.action.HasField("drag")
        if (proposal.HasField("element") and not proposed.element) or (drags and not proposed.to):
            return "the target is not on the screen"
        if self._guessed and (why := dead_end(run, attempt, proposed)):
            self._hopeless = True
            return why
        return (
            refusal(run, attempt, proposed)
            or repetition(run, attempt, proposed)
            or self._hides_a_loss(proposal)
        )

    def _element(self, proposal: Proposal, field: str = "element") -> Element | None:
        elements, index = self._run.app.screen.elements, getattr(proposal, field)
        given = proposal.HasField("element") and 0 <= index < len(elements)
        return elements[index] if given else None

    def _tries_a_menu(self, proposal: Proposal) -> bool:
        element = self._element(proposal) or Element()
        opens = element.state.HasField("expanded") or is_menu_button(element)
        return proposal.reveals and proposal.guess and (opens or proposal.action.HasField("hover"))

    def _hides_a_loss(self, proposal: Proposal) -> str | None:
        pressed = [action.HasField("press_key") for action in self._missed]
        if not proposal.action.HasField("press_key") or not pressed or any(pressed):
            return None
        field = self._element(proposal) or Element()
        searching = field.input_type == "search" or lexicon().means(field.label, "search")
        return None if searching else "a key press would hide that the form's button is gone"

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
            recording=self._recording,
        )

    async def _order(self, decision: PlanNextResponse) -> ProposedAction:
        app, proposal, proposed = self._run.app, decision.proposal, self._untargeted(decision)
        action, mentioned = proposed.action, self._attempt.mentioned
        if action.HasField("input_text"):
            self._run.values.draw(action.input_text.text)
            # A field is not named by what is typed into it.
            mentioned = [text.replace(action.input_text.text, "") for text in mentioned]
        if proposed.element:
            by_place = (proposal.positional or self._guessed) and is_counted(
                self._request(), proposed.element
            )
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
            if gave_a_file(run, performed):
                return
            changed = effect.change != action_pb2.CHANGE_NONE
            if not unreadable(run.app.screen) and (changed or short_wait.passed):
                break
        if move.effect.change == action_pb2.CHANGE_NONE and not move.reveals:
            self._attempt.warn(f"{describe_action(move.action)} changed nothing that could be seen")
