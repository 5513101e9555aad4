"""Gives one check its view of the running app, and evaluates it on the present screen."""

from dataclasses import dataclass, field, replace

from executor_svc.checks.absence import doubt_absence, was_seen
from executor_svc.checks.messages import read_message
from executor_svc.checks.ocr import read_drawn_toast, use_ocr_if_needed
from executor_svc.checks.regions import read_region
from executor_svc.checks.subjects import find_subject
from executor_svc.checks.text import read_element, read_page, read_toast
from executor_svc.checks.visual import VisualComparison
from executor_svc.checks.vocabulary import synonyms_of
from executor_svc.consequences.background import is_background
from executor_svc.context import Attempt, Run
from executor_svc.scripts.effects import describe_effect, effect_of
from executor_svc.steps.environment import outside_the_app
from trodden_core.cases.check_base import Reading, Subject
from trodden_core.cases.checks import kind_of
from trodden_core.screens.state import unreadable
from trodden_core.text import shorten
from trodden_core.v1 import action_pb2, check_pb2
from trodden_core.v1.screen_pb2 import Element, Screen


@dataclass
class AppObserver:
    """The executor's `Observer`. It lasts for as long as a step waits for its checks."""

    run: Run
    attempt: Attempt
    check: check_pb2.Check
    earlier: Screen | None = None  # Read in place of the present screen.
    found: Subject = field(default_factory=Subject)
    may_heal: bool = False

    def __post_init__(self) -> None:
        self.kind, self.values = kind_of(self.check), self.run.values
        self.comparison = VisualComparison(self.run, self.check)
        self._acted = bool(self.attempt.performed) or self.attempt.continues

    async def evaluate(self, may_heal: bool = False) -> Reading:
        run, check = self.run, self.check
        self.found, self.may_heal, self.comparison.current = Subject(), may_heal, False
        with synonyms_of(check):
            await use_ocr_if_needed(run, check)
            if why := unreadable(self.screen) or outside_the_app(run):
                return Reading(False, why)
            if self.kind.negative and (doubt := await doubt_absence(run, self.attempt, check)):
                return doubt
            return await self.kind.evaluate(self)

    async def weakness(self) -> str:
        if self.kind.negative and not await was_seen(self.run, self.check):
            return "what must be gone was never seen in this run"
        return await self.kind.weakness(self)

    @property
    def screen(self) -> Screen:
        return self.earlier or self.run.app.screen

    def before(self) -> "AppObserver | None":
        start = self.attempt.start.screen
        return replace(self, earlier=start) if self._acted and not unreadable(start) else None

    async def subject(self) -> Subject:
        if self.earlier:
            found = await self.run.app.find(self.check.target, self.earlier)
            return Subject([self.earlier.elements[index] for index in found.elements])
        self.found = await find_subject(self.run, self.attempt, self.check, self.may_heal)
        return self.found

    def read_region(self) -> Reading | None:
        return read_region(self.check, self.screen, self.values)

    def read_text(self, element: Element | None = None) -> Reading:
        if element is None:
            return read_page(self.check.text, self.screen, self.values)
        return read_element(self.check, element, self.values, self.screen)

    async def read_new_text(self, text: str) -> Reading:
        start = self.attempt.start
        appeared = list(filter(None, self.run.app.appeared[start.appeared :]))
        drawn = await read_drawn_toast(self.run, self.attempt, text)
        return drawn or read_toast(text, start.screen, self.screen, appeared)

    async def read_new_message(self, tone: check_pb2.Tone.ValueType, about: str) -> Reading:
        return await read_message(self.run, self.attempt, tone, about)

    def read_change(self) -> Reading:
        if not self._acted:
            return Reading(False, "no action was performed")
        app, last = self.run.app, next(reversed(self.attempt.performed), None)
        action = last.move.action if last else action_pb2.Action()
        before = last.before if last else self.attempt.start
        flashed = app.appeared[before.appeared :]
        effect = effect_of(action, before.screen, app.screen, flashed, self.values)
        if is_background(app, before, effect):
            effect = action_pb2.Effect(change=action_pb2.CHANGE_NONE)
        changed = effect.change != action_pb2.CHANGE_NONE
        return Reading(changed, f"the action {describe_effect(effect)}")

    def errors(self) -> list[str]:
        since = self.attempt.start.incidents if self._acted else 0
        return [shorten(each.detail, 200) for each in self.run.app.incidents[since:]]

    async def compare_picture(self, element: Element | None = None) -> Reading:
        return await self.comparison.read(element)
