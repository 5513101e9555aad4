"""Gets a step's actions from the plan cache or a model, and hands them out one at a time."""

import time
from copy import deepcopy

from executor_svc.context import Attempt, Run
from executor_svc.peers import PLANNING_SECONDS, call
from executor_svc.policy.judged import rests_on_the_model
from executor_svc.policy.step_words import StepWords
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_action, describe_element
from trodden_core.identity.controls import only_leads_on
from trodden_core.screens.controls import without_prose
from trodden_core.v1 import action_pb2, planner_pb2
from trodden_core.v1.perception_pb2 import MarkRequest
from trodden_core.v1.planner_pb2 import ModelPlan, PlanNextRequest, PlanNextResponse, Proposal
from trodden_core.v1.screen_pb2 import Element, Screen

BY_A_MODEL = (planner_pb2.RUNG_MODEL, planner_pb2.RUNG_SMALL_MODEL, planner_pb2.RUNG_SCREENSHOT)
_MOST_QUESTIONS = 5
"""For one action, however often it is refused or the screen changes."""


class ModelPlans:
    def __init__(self, run: Run, attempt: Attempt) -> None:
        self._run, self._attempt = run, attempt
        self._answers: dict[str, ModelPlan] = {}
        """By digest, since the last action."""
        self._refusals: list[str] = []
        self._plan, self._screen = ModelPlan(), Screen()
        """The plan that is being followed, and the screen that it was made for."""
        self._left: list[Proposal] = []

    @property
    def key(self) -> str:
        """Names the present plan in the cache."""
        return self._plan.digest

    @property
    def gave_up(self) -> bool:
        return self._plan.outcome == ModelPlan.OUTCOME_CANNOT

    def is_due(self) -> bool:
        """A target that is only late must not be guessed at."""
        app, limits = self._run.app, self._run.limits
        is_idle = app.screen.whole_page and not app.pending
        wait = limits.quiet_period if is_idle or self._run.guesses else limits.short_timeout
        return time.monotonic() - app.acted_at >= wait

    async def next(self, request: PlanNextRequest) -> PlanNextResponse | None:
        """On the present screen. None if that has moved on, or was asked about too often."""
        if not (self._left and (proposal := self._placed(self._left[0]))):
            if not await self._plan_anew(request):
                return None
            proposal = self._placed(self._left[0]) if self._left else None
        plan = self._plan
        decision = PlanNextResponse(rung=plan.rung, reason=plan.reason)
        if proposal:
            proposal.last = len(self._left) == 1 and plan.outcome == ModelPlan.OUTCOME_DONE
            proposal.reveals = not proposal.last and self._only_looks(proposal)
            decision.proposal.CopyFrom(proposal)
        elif self._left:
            return None
        elif plan.outcome == ModelPlan.OUTCOME_DONE:
            decision.done.SetInParent()
        else:
            decision.abstain.SetInParent()
            decision.reason = "; ".join([*self._refusals[-1:], f"the model says: {plan.reason}"])
        return decision

    async def swayed(self, request: PlanNextRequest, proposal: Proposal) -> str | None:
        """Why a choice that rests on the model alone may have been ordered by the screen's text.

        It stands only if the model makes it again when it is shown no running text.
        """
        if not proposal.HasField("element"):
            return None
        element, bare = request.screen.elements[proposal.element], without_prose(request.screen)
        if self._plan.rung == planner_pb2.RUNG_SCREENSHOT and not element.label:
            return None
        bare.elements[proposal.element].label = element.label
        if bare == request.screen or not rests_on_the_model(
            StepWords(request), proposal.action, element
        ):
            return None
        request.screen.CopyFrom(bare)
        request.picture = b""
        again = await self._answer(request)
        if again and any(each.element == proposal.element for each in again.proposals):
            self._run.cached_plans.add(again.digest, again)
            return None
        return f"{describe_element(element)} was chosen only because of a text on the screen"

    def refused(self, decision: PlanNextResponse, why: str) -> None:
        """The model is told when it is next asked."""
        proposal, elements = decision.proposal, self._run.app.screen.elements
        target = (
            describe_element(elements[proposal.element]) if proposal.HasField("element") else ""
        )
        what = f"{describe_action(proposal.action)} {target}" if proposal.ListFields() else "done"
        self._refusals.append(why if target and target in why else f"{what.strip()}: {why}")
        self._run.cached_plans.reject(self.key)
        self._left, self._attempt.refused = [], True

    def followed(self, effect: action_pb2.Effect) -> None:
        if self._plan.rung != planner_pb2.RUNG_SCREENSHOT:
            self._run.cached_plans.add(self.key, self._plan)
        self._left = [] if effect.change >= action_pb2.CHANGE_DIALOG else self._left[1:]
        self._answers, self._refusals, self._attempt.refused = {}, [], False

    def ended(self) -> None:
        """Its "done" was accepted."""
        self._run.cached_plans.add(self.key, self._plan)

    async def _plan_anew(self, request: PlanNextRequest) -> bool:
        request.refusals.extend(self._refusals)
        if (plan := await self._answer(request)) is not None:
            self._plan, self._screen, self._left = plan, request.screen, list(plan.proposals)
        return plan is not None

    async def _answer(self, request: PlanNextRequest) -> ModelPlan | None:
        run = self._run
        digest = (await call(run.peers.planner.PlanWithModel, request)).digest
        if digest not in self._answers and len(self._answers) < _MOST_QUESTIONS:
            if kept := await run.cached_plans.get(digest, ModelPlan):
                kept.rung = planner_pb2.RUNG_CACHE
            self._answers[digest] = kept or await self._ask(request)
            self._answers[digest].digest = digest
        return self._answers.get(digest)

    async def _ask(self, request: PlanNextRequest) -> ModelPlan:
        run, attempt = self._run, self._attempt
        request.ask_model = True
        plan = await call(run.peers.planner.PlanWithModel, request, PLANNING_SECONDS)
        attempt.spend(plan.usage)
        if plan.outcome == ModelPlan.OUTCOME_WANTS_PICTURE:
            request.picture = await self._picture(request.screen)
            plan = await call(run.peers.planner.PlanWithModel, request, PLANNING_SECONDS)
            attempt.spend(plan.usage)
            attempt.result.visual_summary = plan.reason if request.picture else ""
        await run.app.look()
        return plan

    async def _picture(self, screen: Screen) -> bytes:
        run = self._run
        shown = MarkRequest(screen=screen, screenshot=await run.app.screenshot())
        marked = await call(run.peers.perception.Mark, shown)
        await run.app.look()
        if marked.problem:
            self._attempt.warn(f"the model was shown no picture: {marked.problem}")
        # What is to be covered is known only for the screen that the request holds.
        return marked.picture if run.app.screen == screen else b""

    def _placed(self, planned: Proposal) -> Proposal | None:
        """With its elements as the present screen numbers them. None if one is gone."""
        proposal, now = deepcopy(planned), self._run.app.screen
        for field in (name for name in ("element", "to_element") if planned.HasField(name)):
            then = self._screen.elements[getattr(planned, field) :][:1]
            same = [at for at, each in enumerate(now.elements) if then and _is(each, then[0])]
            if not same:
                return None
            setattr(proposal, field, same[0])
        return proposal

    def _only_looks(self, proposal: Proposal) -> bool:
        """Whether a script may leave it out where the real target is in view."""
        action, elements = proposal.action, self._run.app.screen.elements
        if has_trait(action, Trait.TAPS):
            return proposal.reveals and only_leads_on(elements[proposal.element])
        moves = has_trait(action, Trait.CHANGES_NOTHING) or action.WhichOneof("kind") in (
            "back",
            "tap_outside",
        )
        return moves and (proposal.reveals or has_trait(action, Trait.SCROLLS))


def _is(one: Element, other: Element) -> bool:
    same_row = one.row[:1] == other.row[:1]
    return (one.id, one.role, one.label) == (other.id, other.role, other.label) and same_row
