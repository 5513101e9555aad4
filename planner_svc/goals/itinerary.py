"""Collects the steps and checks that the recipes generate for an open goal."""

from collections.abc import Sequence

from planner_svc.rules.acting.variables import variable_for
from planner_svc.rules.parsing.masked_text import MaskedText
from trodden_core.text.templates import placeholder
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.case_pb2 import Assertion, Datum, Step, SubGoal, Variable
from trodden_core.v1.check_pb2 import Check


class Itinerary:
    def __init__(self, masked: MaskedText, variables: Sequence[Variable]) -> None:
        self.masked = masked
        self.steps: list[Step] = []
        self.needs: list[int] = []
        """The steps that the next one depends on."""
        self._variables = variables
        self.password, self.code = self.variable("password"), self.variable("code")
        self.user = self.variable("username", "user", "email", "phone")

    def variable(self, *meanings: str) -> str:
        """The placeholder of the case's datum that has the first of these meanings, else ""."""
        return next(filter(None, (variable_for(each, self._variables) for each in meanings)), "")

    def form_data(self, with_account: bool) -> list[Datum]:
        own = (v.name for v in self._variables if ":" not in v.name)
        return [
            Datum(key=name.rpartition(".")[2], value=placeholder(name))
            for name in own
            if with_account or not self.password or placeholder(name) not in self._account
        ]

    @property
    def _account(self) -> tuple[str, str]:
        return self.user, self.password

    def step(self, intent: str, *checks: Check, data: Sequence[Datum] = (), **role: bool) -> Step:
        sub_goal = SubGoal(needs=self.needs)
        for name, value in role.items():
            setattr(sub_goal, name, value)
        assertions = [Assertion(check=check) for check in checks]
        written = self.masked.written(intent)
        self.steps.append(Step(intent=written, data=data, assertions=assertions, sub_goal=sub_goal))
        self.needs = [len(self.steps) - 1]
        return self.steps[-1]

    def has(self, intent: str) -> bool:
        return any(step.intent == self.masked.written(intent) for step in self.steps)

    def text(self, part: str, mode: pb.TextMode.ValueType = pb.TEXT_MODE_MEANS) -> Check:
        return Check(text=Check.Text(value=self.masked.template(part), mode=mode))

    def title(self, place: str) -> Check:
        check = self.text(place)
        check.text.title = True
        return check

    def state(self, subject: str, condition: pb.Condition.ValueType) -> Check:
        state = Check.InState(condition=condition)
        return Check(state=state, subject=self.masked.written(subject))

    def message(self, tone: pb.Tone.ValueType, about: str = "") -> Check:
        return Check(message=Check.Message(tone=tone), subject=self.masked.template(about))
