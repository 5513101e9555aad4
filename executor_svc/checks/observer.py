"""Gives one check its view of the running app, and evaluates it on the present screen."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace

from executor_svc.checks.absence import (
    doubt_absence,
    doubt_place,
    names_within,
    unread_rows,
    was_seen,
)
from executor_svc.checks.comparing import compare
from executor_svc.checks.editors import with_editors
from executor_svc.checks.messages import read_message, read_present_message
from executor_svc.checks.ocr import read_drawn_toast, use_ocr_if_needed
from executor_svc.checks.regions import read_part, read_region, read_unmarked, read_without_region
from executor_svc.checks.subjects import SubjectFinder
from executor_svc.checks.text import read_element, read_page, read_toast
from executor_svc.checks.visual import VisualComparison
from executor_svc.checks.vocabulary import synonyms_of, vocabulary
from executor_svc.checks.whole_lists import (
    may_scroll,
    needs_more_rows,
    scroll_through,
    unless_partial,
)
from executor_svc.consequences.background import is_background
from executor_svc.context import Attempt, Run
from executor_svc.scripts.effects import describe_effect, effect_of
from executor_svc.steps.environment import outside_the_app
from trodden_core.cases.check_base import Reading, Subject
from trodden_core.cases.checks import kind_of
from trodden_core.cases.text_check import TextCheck
from trodden_core.datamodel.queries import VISIBLE
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.datamodel.selectors import is_selector
from trodden_core.language.page_parts import part_named
from trodden_core.lexicon import Lexicon
from trodden_core.screens.contents import VALUES, Part
from trodden_core.screens.state import unreadable
from trodden_core.screens.structure import Structure
from trodden_core.text import shorten, templates
from trodden_core.text.urls import origin_of, without_credentials
from trodden_core.v1 import action_pb2, check_pb2
from trodden_core.v1.beside_pb2 import Reply, Traffic
from trodden_core.v1.screen_pb2 import Element, Screen

_NEVER_SEEN = (
    "no earlier screen had it either, so its words may not be the screen's; quote the text that"
    " must be absent"
)
_UNCONFIRMED = (
    "the screen is too large for the phone to say in time whether that shows or is covered; raise"
    " TRODDEN_PHONE_COMMAND_SECONDS"
)


@dataclass
class AppObserver:
    """The executor's `Observer`. It lasts for as long as a step waits for its checks."""

    run: Run
    attempt: Attempt
    check: check_pb2.Check
    earlier: Screen | None = None  # Read in place of the present screen.
    found: Subject = field(default_factory=Subject)
    may_heal: bool = False
    readings: list[Reading] = field(default_factory=list)  # Of `inner`, the checks of an `any`.

    def __post_init__(self) -> None:
        self.kind, self.values = kind_of(self.check), self.run.values
        self.kind.fold_negation()
        self.comparison = VisualComparison(self.run, self.check)
        self.finder = SubjectFinder(self.run, self.attempt, self.check)
        self.inner = [
            AppObserver(self.run, self.attempt, c, self.earlier) for c in self.check.any.checks
        ]
        self._acted = bool(self.attempt.performed) or self.attempt.continues
        self._structure, self._scrolled = Structure(Screen()), False

    @property
    def scrolled(self) -> bool:
        """The last reading needed rows that were out of view."""
        return self._scrolled or any(each.scrolled for each in self.inner)

    async def evaluate(self, may_heal: bool = False) -> Reading:
        reading, app = await self._read_all_rows(may_heal), self.run.app
        affirms = not (self.kind.negative or self.kind.off_screen or self.inner or self.scrolled)
        if not (reading.held and affirms and app.tree.judged_by_layout):
            return reading
        await app.look(css=[VISIBLE])
        if app.tree.judged_by_layout:
            return Reading(False, _UNCONFIRMED)
        return await self._read_all_rows(may_heal)

    async def _read_all_rows(self, may_heal: bool) -> Reading:
        run, check, self._scrolled = self.run, self.check, False
        if not may_scroll(run, self.attempt, check) or unreadable(self.screen):
            return await self._evaluate(may_heal)
        # What is merely out of view must not be healed.
        reading = await self._evaluate(may_heal=False)
        if outside_the_app(run) or not needs_more_rows(
            run, check, reading, self.found, settled=may_heal
        ):
            return await self._evaluate(may_heal) if may_heal and not reading.held else reading
        if (whole := await scroll_through(run, self.attempt, check, self.found)) is None:
            return unless_partial(run, check, await self._evaluate(may_heal), self.found)
        self._scrolled = True
        if whole.screen is None:
            return unless_partial(run, check, reading, self.found, whole.problem)
        with run.app.reading(whole.screen, whole.tree):
            reading = await self._evaluate(may_heal=run.may_plan and not whole.problem)
            return unless_partial(run, check, reading, self.found, whole.problem)

    async def _evaluate(self, may_heal: bool) -> Reading:
        run, check = self.run, self.check
        self.found, self.may_heal, self.comparison.current = Subject(), may_heal, False
        with synonyms_of(check):
            if self.inner or self.kind.off_screen:
                return await self.kind.evaluate(self)
            await use_ocr_if_needed(run, check)
            if why := unreadable(self.screen) or outside_the_app(run):
                return Reading(False, why)
            if self.kind.negative and (doubt := await doubt_absence(run, self.attempt, check)):
                return doubt
            reading = await self.kind.evaluate(self)
            if reading.held and check.seen and not await self.was_seen():
                return Reading(False, _NEVER_SEEN)
            return (reading.held and await self._named_otherwise()) or reading

    async def reconsider(self, failed: Reading) -> Reading:
        """The rules may have read the wrong part. A denied text or another value stands."""
        check, kind = self.check, self.kind
        by_words = check.subject and not is_selector(check.subject) and not kind.transient
        # A model would be shown only the rows in view.
        stands = (failed.refuted and (kind.negative or _is_a_value(self.found))) or self.scrolled
        if (
            by_words
            and not (stands or unreadable(self.screen))
            and await self.finder.second_opinion()
        ):
            return await self.evaluate(may_heal=True)
        return failed

    async def _named_otherwise(self) -> Reading | None:
        """Without quotes, "the Fern guide" is not absent from a list that has Fern."""
        value = self.values.shown(self.check.text.value)
        for name in names_within(self.check, value, self.screen):
            twin = deepcopy(self.check)
            twin.text.value = templates.escape(name)
            shorter = replace(self, check=twin)
            if not (await shorter.kind.evaluate(shorter)).held and not await self.was_seen():
                return Reading(False, f'a row has "{name}", which may be meant; quote the text')
        return None

    async def was_seen(self, screens: Iterable[Screen] = ()) -> bool:
        """Whether one of these screens, or else of the run's, has what a negative check denies."""
        run, check, screens = self.run, self.check, list(screens)
        if check.HasField("text") and not check.negated:
            return await was_seen(run, check, screens)
        target = self.found.target or (check.target if check.HasField("target") else None)
        if target is None and self.kind.has_subject and run.may_plan and not self.kind.transient:
            target = await self.finder.earlier_target()
        twin = deepcopy(check)
        if target is not None:
            twin.target.CopyFrom(target)
        if self.kind.wants_it_gone:
            return await was_seen(run, twin, screens)
        for screen in screens or reversed(run.app.earlier):
            then = AppObserver(run, self.attempt, twin, screen)
            if not unreadable(screen) and (await then.kind.evaluate(then)).refuted:
                return True
        return False

    async def confirm(self, reading: Reading) -> Reading:
        """Looks for what a check that holds denies in the rows that a list has not drawn."""
        if self.kind.off_screen:
            return reading
        if not (reading.held and self.inner):
            return (reading.held and await unread_rows(self.run, self.check)) or reading
        pairs = zip(self.inner, self.readings, strict=True)
        confirmed = [await each.confirm(own) for each, own in pairs if own.held]
        return next((each for each in confirmed if each.held), confirmed[0])

    async def weakness(self) -> str:
        denies = self.kind.negative and not (self.inner or self.kind.off_screen)
        if denies and not await self.was_seen():
            return "what must be gone was never seen in this run"
        return await self.kind.weakness(self)

    @property
    def screen(self) -> Screen:
        return self.earlier or self.run.app.screen

    @property
    def structure(self) -> Structure:
        if self._structure.screen is not self.screen:
            self._structure = Structure(self.screen)
        return self._structure

    @property
    def lexicon(self) -> Lexicon:
        return vocabulary()

    @property
    def address(self) -> str:
        location, app = self.screen.location, without_credentials(self.run.job.app.id)
        return origin_of(app) * location.startswith("/") + without_credentials(location)

    @property
    def reply(self) -> Reply | None:
        return next((reply for reply, _ in self.run.replies), None)

    @property
    def acted_since_reply(self) -> bool:
        return any(action < self.run.app.history.action for _, action in self.run.replies)

    @property
    def clipboard(self) -> tuple[str | None, str | None]:
        return self.run.app.old_clipboard, self.run.app.clipboard

    def traffic(self, *, whole_run: bool = False) -> Traffic:
        """Before the first action on an opened app, what the page did as it loaded counts."""
        start, log, history = self.attempt.start, self.run.app.traffic, self.run.app.history
        if whole_run:
            return log.seen
        if history.action == log.opened_by:
            return log.beyond(log.opened)
        if history.action == start.action:  # As for a step that goes online, or runs a command.
            return log.beyond(start.traffic)
        return log.since(start.action + 1)

    def before(self) -> "AppObserver | None":
        start = self.attempt.start.screen
        if self.earlier or not self._acted or unreadable(start):
            return None
        return replace(self, earlier=start)

    async def subject(self) -> Subject:
        if self.earlier:
            if not self.check.HasField("target"):
                return Subject()
            return await self.finder.matches(self.check.target, self.earlier)
        self.found = await self.finder.find(self.may_heal)
        doubt = doubt_place(self.run, self.found.target or self.check.target, self.found)
        return Subject(doubt=doubt) if doubt else self.found

    async def judged_subject(self) -> Subject | None:
        if self.earlier or self.attempt.task.recorded is not None or not self.run.may_plan:
            return None
        judged = await self.finder.judged(self.may_heal)
        self.found = judged or self.found
        return judged

    async def alternatives(self) -> list[Reading]:
        if self.earlier:
            return [await each.kind.evaluate(each) for each in self.inner]
        # Each is evaluated, so that each gets its selector.
        self.readings = [await each.evaluate() for each in self.inner]
        if self.may_heal and not any(each.held for each in self.readings):
            self.readings = [await each.evaluate(may_heal=True) for each in self.inner]
        return self.readings

    def read_region(self) -> Reading | None:
        if self.finder.is_judged:
            return None
        reading = read_region(self.check, self.screen, self.values)
        of_the_dialog = TextCheck(self.check).reads_the_dialog
        of_the_dialog |= part_named(self.check.subject).kind == "dialog"
        return self._with_editors(reading) if reading and of_the_dialog else reading

    def _with_editors(self, reading: Reading) -> Reading:
        history = self.run.app.history
        return with_editors(reading, self.check.text, self.screen, history, self.values)

    def read_unmarked(self) -> Reading | None:
        reading = read_unmarked(self.check, self.screen, self.attempt.start.screen, self.values)
        self.found = Subject() if reading else self.found
        return reading

    def read_without_region(self) -> Reading:
        return read_without_region(self.check, self.screen, self.values)

    def read_text(self, part: Part | None = None) -> Reading:
        if part is None:
            return read_page(self.check.text, self.screen, self.values)
        if isinstance(part, Element):
            return read_element(self.check, part, self.values, self.screen)
        reading = read_part(self.check, part, self.structure, self.values)
        return self._with_editors(reading) if part.kind == "dialog" else reading

    def compare(self, expected: check_pb2.Check.Text, rows: list[str]) -> Reading:
        return compare(expected, rows, self.values)

    def read_present_message(self, tone: check_pb2.Tone.ValueType, about: str) -> Reading:
        return read_present_message(self.run, self.attempt, self.screen, tone, about)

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


def _is_a_value(subject: Subject) -> bool:
    """One cell, captioned value or control that the rules are sure of."""
    if subject.guess or len(subject.parts) != 1:
        return False
    part = subject.parts[0]
    return part.role in (*INPUTS, *TOGGLES) if isinstance(part, Element) else part.kind in VALUES
