"""Turns to the plan cache and then to a model, where the rules have abstained."""

import time
from contextlib import suppress
from copy import deepcopy

from executor_svc.context import Attempt, Run
from executor_svc.errors import Blocked
from executor_svc.peers import PLANNING_SECONDS, call
from executor_svc.scripts.effects import structure
from executor_svc.steps.cached_plans import key_of
from trodden_core.text import contains, templates
from trodden_core.v1 import action_pb2, planner_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.perception_pb2 import MarkRequest
from trodden_core.v1.planner_pb2 import PlanNextRequest, PlanNextResponse

BY_A_MODEL = (planner_pb2.RUNG_MODEL, planner_pb2.RUNG_SMALL_MODEL, planner_pb2.RUNG_SCREENSHOT)
_SCREENS_ASKED_ABOUT = 2
"""For one action, however often the screen changes."""


class ModelFallback:
    def __init__(self, run: Run, attempt: Attempt) -> None:
        self._run, self._attempt = run, attempt
        self._asked: dict[int, dict[str, PlanNextResponse]] = {}
        self.key = ""
        """Names the question that was last answered."""

    def is_due(self) -> bool:
        """A target that is only late must not be guessed at."""
        run = self._run
        wait = run.limits.quiet_period if run.guesses or run.open_goal else run.limits.short_timeout
        return time.monotonic() - run.app.acted_at >= wait

    async def answer(self, request: PlanNextRequest) -> PlanNextResponse | None:
        """None if the screen has moved on meanwhile, or has been asked about too often."""
        run, key = self._run, self._key(request)
        asked = self._asked.setdefault(len(request.history), {})
        if key not in asked:
            if (recalled := await self._recall(key, request)) is not None:
                asked[key] = recalled
            elif len(asked) < _SCREENS_ASKED_ABOUT:
                asked[key] = await self._ask(request)
            else:
                return None
        if structure(run.app.screen) != structure(request.screen):
            return None
        self.key = key
        return self._placed(asked[key])

    def followed(self, position: int) -> None:
        self._run.cached_plans.add(self.key, self._asked[position][self.key])

    async def _recall(self, key: str, request: PlanNextRequest) -> PlanNextResponse | None:
        kept = await self._run.cached_plans.get(key, PlanNextResponse)
        if kept is None:
            return None
        controls = [element.id for element in request.screen.elements if element.interactive]
        target = controls[kept.proposal.element :][:1] if kept.proposal.HasField("element") else []
        kept.rung = planner_pb2.RUNG_CACHE
        return None if set(target) & set(request.excluded) else kept

    async def _ask(self, request: PlanNextRequest) -> PlanNextResponse:
        run = self._run
        request.ask_model = True
        decision = await call(run.peers.planner.PlanNext, request, PLANNING_SECONDS)
        self._attempt.spend(decision.usage)
        if decision.abstain.wants_picture:
            decision = await self._ask_with_picture(request)
        # Counted among the controls alone, the target is the same whatever text comes and goes.
        if decision.proposal.HasField("element"):
            before = request.screen.elements[: decision.proposal.element]
            decision.proposal.element = sum(element.interactive for element in before)
        await run.app.look()
        return decision

    async def _ask_with_picture(self, request: PlanNextRequest) -> PlanNextResponse:
        run, attempt = self._run, self._attempt
        shown = MarkRequest(screen=request.screen, screenshot=await run.app.screenshot())
        marked = await call(run.peers.perception.Mark, shown)
        await run.app.look()
        # What is to be covered is known only for the screen that the request holds.
        request.picture = marked.picture if run.app.screen == request.screen else b""
        if marked.problem:
            attempt.warn(f"the model was shown no picture: {marked.problem}")
        decision = await call(run.peers.planner.PlanNext, request, PLANNING_SECONDS)
        attempt.spend(decision.usage)
        attempt.result.visual_summary = decision.visual_summary
        decision.ClearField("visual_summary")
        return decision

    def _placed(self, answer: PlanNextResponse) -> PlanNextResponse:
        decision = deepcopy(answer)
        if decision.proposal.HasField("element"):
            elements = self._run.app.screen.elements
            controls = [index for index, element in enumerate(elements) if element.interactive]
            decision.proposal.element = [*controls[answer.proposal.element :], -1][0]
        return decision

    def _key(self, request: PlanNextRequest) -> str:
        values = self._run.values
        named = (templates.placeholder(name) for name in templates.names(request.intent))
        return key_of(
            request.intent,
            [values.shown(name) for name in named],
            [(datum.key, datum.value) for datum in request.data],
            [(m.action.WhichOneof("kind"), m.element.id) for m in request.history if not m.reveals],
            bool(request.replay_failure),
            structure(request.screen),
        )


async def suggestions(run: Run, attempt: Attempt) -> list[Check]:
    """A model's assertion for a step that it took to another screen, where the rules know none."""
    guided = any(action.rung in BY_A_MODEL for action in attempt.result.actions)
    if not guided or attempt.checks or attempt.task.recorded is not None or run.open_goal:
        return []
    if attempt.performed[-1].move.effect.change < action_pb2.CHANGE_DIALOG:
        return []
    before = " ".join(attempt.start.screen.lines)
    lines = (run.values.template(t) for t in run.app.screen.lines if not contains(before, t))
    steady = [line for line in lines if not any(map(str.isdigit, line))]
    if steady:
        request = planner_pb2.SuggestRequest(intent=attempt.step.intent, new_lines=steady)
        # The step has passed without it.
        with suppress(Blocked):
            reply = await call(run.peers.planner.Suggest, request, PLANNING_SECONDS)
            attempt.spend(reply.usage)
            return list(reply.checks)
    return []
