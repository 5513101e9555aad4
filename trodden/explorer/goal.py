"""Follows --goal by asking the planner which control to use next."""

from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.explorer.controls import Control, controls_of
from trodden.explorer.navigator import Navigator
from trodden.files.cases import case_of_goal
from trodden.files.data import leaves
from trodden.hosting.in_process import InProcess
from trodden_core.cases.values import Values
from trodden_core.secrecy.passwords import passwords_in
from trodden_core.v1 import planner_pb2 as pb

_MOST_QUESTIONS = 30


class GoalFollower:
    """It only chooses among the controls that exploration would use anyway."""

    def __init__(self, goal: str, workspace: Workspace, services: InProcess) -> None:
        file = case_of_goal(goal, workspace.shared)
        if passwords_in(file.case.goal):
            raise InputError("give the password in --data, not in --goal")
        file.data.offer(".".join(keys) for keys, _ in leaves(workspace.tree))
        self.steps: list[str] = []
        self.taken = 0
        """How many of the steps the planner takes to be done. Nothing has checked that."""
        self.model_calls = 0
        self._goal, self._variables = file.case.goal, Values(file.data.draw("")).for_planner()
        self._planner = services.planner
        self._asked: set[tuple[int, object]] = set()

    def advance(self, navigator: Navigator) -> Control | None:
        """Use the control that serves the goal here, if the planner knows one."""
        self.steps = self.steps or self._split()
        question = self.taken, navigator.state
        if self.taken == len(self.steps) or question in self._asked or not navigator.state.controls:
            return None
        if len(self._asked) >= _MOST_QUESTIONS:
            return None
        self._asked.add(question)
        shown = [
            c for c in controls_of(navigator.screen).values() if c.id in navigator.state.controls
        ]
        owners = {each.id: c for c in reversed(shown) for each in (*c.form, c.element)}
        owners |= {c.element.id: c for c in shown}
        decision = self._plan(
            navigator, [e.id for e in navigator.screen.elements if e.id not in owners]
        )
        if decision.HasField("done"):
            self.taken += 1
            return self.advance(navigator)
        proposal = decision.proposal
        if not proposal.HasField("element"):
            return None
        element = navigator.screen.elements[proposal.element]
        typed = {element.id: proposal.action.input_text.text}
        if (control := owners.get(element.id)) is None or not navigator.use(control, typed):
            return None
        self.taken += not proposal.reveals
        return control

    def _split(self) -> list[str]:
        request = pb.SplitGoalRequest(goal=self._goal, variables=self._variables, ask_model=True)
        split = self._planner.SplitGoal(request)
        self.model_calls += split.usage.model_calls
        # A goal to explore need not check anything, as that of a case must.
        intents = [step.intent for step in split.steps] or list(split.clauses)
        return list(filter(None, intents)) or [self._goal]

    def _plan(self, navigator: Navigator, excluded: list[str]) -> pb.PlanNextResponse:
        request = pb.PlanNextRequest(
            intent=self.steps[self.taken],
            variables=self._variables,
            screen=navigator.screen,
            excluded=excluded,
            budget=2,  # One action on the way, and the step's own.
            ask_model=True,
            finished=self.steps[: self.taken],
        )
        decision = self._planner.PlanNext(request)
        if not (decision.HasField("abstain") and decision.model_may_know):
            return decision
        request.picture = b""
        plan = self._planner.PlanWithModel(request)
        self.model_calls += plan.usage.model_calls
        for proposal in plan.proposals[:1]:
            proposal.reveals = plan.outcome != pb.ModelPlan.OUTCOME_DONE
            decision.proposal.CopyFrom(proposal)
        return decision
