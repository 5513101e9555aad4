"""Finds what a check is about: by its selector, by healing, or by its words."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from executor_svc.checks.absence import was_seen
from executor_svc.checks.areas import Area
from executor_svc.checks.last_control import last_control
from executor_svc.checks.regions import read_part
from executor_svc.checks.text import cover, read_element
from executor_svc.checks.vocabulary import vocabulary
from executor_svc.checks.wording import antecedents, described, locate, subject_of
from executor_svc.context import Attempt, Run
from executor_svc.errors import Blocked
from executor_svc.policy import healing
from executor_svc.steps.successors import described_again
from trodden_core import text
from trodden_core.cases.check_base import Subject, names_a_region
from trodden_core.cases.checks import kind_of
from trodden_core.cases.rows import is_a_column
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.selectors import format_selector, is_selector, kind_word
from trodden_core.identity import Clause
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.quotations import data_in
from trodden_core.screens.contents import Part
from trodden_core.screens.state import signature
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import templates
from trodden_core.v1 import check_pb2, planner_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Element, Screen, Target

_SCREENS_SEARCHED = 8
_MOST_QUESTIONS = 2
_BY_RANK = re.compile(r"\b(?:(?:new|lat|old|earli|high|low|cheap|larg|small)est|topmost)\b|最")


@dataclass
class SubjectFinder:
    """Finds one check's subject, on each screen that its step waits through."""

    run: Run
    attempt: Attempt
    check: Check
    _asked: list[object] = field(default_factory=list)
    _reconsidered: bool = False
    _judged: Target | None = None  # What a model has pointed at.

    def __post_init__(self) -> None:
        self._kind = kind_of(self.check)

    async def find(self, settled: bool) -> Subject:
        """`settled` allows healing, and asking a model."""
        run, check = self.run, self.check
        if check.HasField("target"):
            return await self._by_selector(settled)
        if self._kind.wants_it_gone and self.attempt.task.recorded is not None:
            return _by_label(run.values.shown(check.subject), run.app.screen)
        if not run.may_plan:
            return Subject(
                doubt="" if self._kind.negative else "the script gives no selector for it"
            )
        if known := await self._as_judged_before() or await self._just_tapped():
            return known
        subject = await described(run, check, run.app.screen)
        if self._kind.wants_it_gone and (subject.doubt or subject.elements):
            subject = await self._without_its_neighbours(subject)
        if subject.parts and subject.guess and not self._is_about_presence:
            return await self.judged(settled) or subject
        if subject.parts or subject.none:
            return subject
        gone = self._kind.wants_it_gone and not subject.doubt
        return subject if gone or not settled else await self._ask_a_model() or subject

    async def earlier_target(self) -> Target | None:
        """What is gone gets its selector from a screen that still had it."""
        for screen in self._earlier_screens():
            if target := (await described(self.run, self.check, screen)).target:
                return target
        return None

    async def matches(self, target: Target, screen: Screen) -> Subject:
        found = await self.run.app.find(target, screen)
        elements = [screen.elements[index] for index in found.elements]
        elements += found.css_matches
        regions = [screen.regions[index] for index in found.regions]
        if elements or regions:
            one_element = len(elements) == 1 and self._kind.sought != planner_pb2.SOUGHT_MANY
            return Subject(elements, regions=[] if one_element and len(regions) > 1 else regions)
        behind = screen.HasField("dialog") and screen.covered_lines and not target.selector.dialog
        if found.covered_elements or (behind and names_a_region(target)):
            return Subject(doubt=f"it lies behind {cover(screen)}")
        return Subject()

    async def _by_selector(self, settled: bool) -> Subject:
        run, check, screen = self.run, self.check, self.run.app.screen
        inside = await run.app.in_dialog(check.target) if is_selector(check.subject) else None
        subject = await self.matches(inside or check.target, screen)
        many = self._kind.sought == planner_pb2.SOUGHT_MANY
        if many and not (subject.parts or subject.doubt) and await self._has_none(screen):
            return Subject(none=True)
        if is_selector(check.subject):
            return await self._as_written(subject)
        if subject.regions or subject.doubt:
            return subject
        if not (many or names_a_region(check.target) or check.target.selector.states):
            return await self._element(subject, settled)
        if subject.parts or not (check.subject and run.may_plan):
            return subject
        # What only moved or was renamed is not gone.
        return await self._same_by_its_words() if settled or self._kind.negative else subject

    async def _as_written(self, found: Subject) -> Subject:
        """A selector that the case gives matches one thing or fails, unless many are sought."""
        many = self._kind.sought == planner_pb2.SOUGHT_MANY or is_a_column(self._kind, found)
        if len(found.parts) > 1 and not many:
            nearest = await self.run.app.nearest(self.check.target)
            each = ", ".join(format_selector(target.selector) for target in nearest[:3])
            return Subject(doubt=f"{len(found.parts)} things match it: {each}")
        return found

    async def _has_none(self, screen: Screen) -> bool:
        """Whether a selector of many things finds none in a place that is there."""
        selector = self.check.target.selector
        places = [await self.matches(Target(selector=r.other), screen) for r in selector.relations]
        if not all(place.parts for place in places):
            return False
        if selector.column or kind_word(selector) == "value":
            lists = [region for place in places for region in place.regions]
            return bool(lists) and not any(map(Structure(screen).rows, lists))
        return kind_word(selector) == "row" or not names_a_region(self.check.target)

    async def _same_by_its_words(self) -> Subject:
        """Words such as "the table" fit any table, and one of another name is another."""
        subject = await described(self.run, self.check, self.run.app.screen)
        if subject.target is None:
            return subject
        old, new = self.check.target.selector, subject.target.selector
        words = self.run.values.shown(self.check.subject)
        name, renamed = (self.run.values.shown(each.name) for each in (old, new))
        other = name and not text.same(name, renamed) and not text.has_phrase(words, renamed)
        if other and kind_word(new) in (*LISTS, "section", "form", "value"):
            return Subject(doubt=f"it is not on the screen, and {format_selector(new)} is another")
        return subject

    async def _element(self, found: Subject, may_heal: bool) -> Subject:
        run, check, app, screen = self.run, self.check, self.run.app, self.run.app.screen
        hidden = self._kind.wants_it_gone
        old, words = run.values.shown_target(check.target), run.values.shown(check.subject)
        if doubts := [
            why for e in found.elements if (why := healing.misread(old, e, screen, words))
        ]:
            if hidden or not may_heal:
                return Subject(doubt=f"its selector now fits another element: {doubts[0]}")
            return await self._described_instead()
        if found.elements or not (hidden or may_heal):
            return found
        if screen.gaps and not app.ocr.on and (not hidden or check.target.fingerprint.look):
            await app.use_ocr()
            screen = app.screen
        # A control that was only renamed is not gone.
        again = await app.relocate(check.target)
        if again.HasField("element"):
            element = screen.elements[again.element]
            if not (self._refusal(element) or healing.misread(old, element, screen, words)):
                target = await described_again(
                    run,
                    check.target,
                    screen,
                    again.element,
                    check.subject,
                    reading=self._kind.reads,
                )
                return Subject([element], target=target)
        if hidden and again.HasField("successor") and not await was_seen(run, check):
            name = describe_element(screen.elements[again.successor])
            return Subject(doubt=f"it was never seen in this run, and may now be {name}")
        return await self._described_instead() if check.subject and not hidden else Subject()

    async def _described_instead(self) -> Subject:
        subject = await described(self.run, self.check, self.run.app.screen)
        for element in subject.elements:
            if why := self._refusal(element):
                return Subject(doubt=f"it is not on the screen, and {why}")
        return subject

    def _refusal(self, element: Element) -> str | None:
        run, check, old = self.run, self.check, self.check.target
        # Where the subject's words are not in it, the label of a text is what the check reads.
        named = set(lexicon().words(run.values.shown(check.subject)))
        is_read = self._kind.reads and not element.interactive
        if is_read and named.isdisjoint(lexicon().words(run.values.shown(old.selector.name))):
            return healing.in_another_row(run.values.shown_target(old), element)
        return healing.bad_substitute([old], element, run, self.attempt, words=check.subject)

    async def _without_its_neighbours(self, doubted: Subject) -> Subject:
        """What stood beside the subject while that was there is not the subject."""
        screen = self.run.app.screen
        located = await locate(self.run, self.check, screen)
        doubtful = located.elements or located.doubtful
        words = self.run.values.shown(self.check.subject)
        # A synonym is not the subject either, if both were there: Changes beside Edit.
        if not doubtful or any(text.has_phrase(words, each.label) for each in doubted.elements):
            return doubted
        for earlier in self._earlier_screens():
            if found := (await described(self.run, self.check, earlier)).parts:
                own = [e for e in found if isinstance(e, Element)]
                if doubted.elements and not any(text.has_phrase(words, e.label) for e in own):
                    continue
                others = {e.label for e in earlier.elements if e not in found}
                known = all(screen.elements[at].label in others - {""} for at in doubtful)
                return Subject() if known and not screen.covered_elements else doubted
        return doubted

    @property
    def _is_about_presence(self) -> bool:
        """To find the subject is then to give the verdict."""
        return self._kind.wants_it_gone or self.check.state.condition == check_pb2.CONDITION_VISIBLE

    async def judged(self, settled: bool) -> Subject | None:
        """In place of a guess of the rules. None if no model is set, is up, or knows."""
        if not (await locate(self.run, self.check, self.run.app.screen)).model_may_know:
            return None
        if again := await self._as_judged_before():
            return again
        if not settled:
            return Subject(doubt="the screen has not come to rest")
        with suppress(Blocked):
            return await self._ask_a_model()
        return None

    async def second_opinion(self) -> bool:
        """Whether a model now points at the subject, which only the rules have looked for."""
        unrecorded = self.attempt.task.recorded is None and not self.check.HasField("target")
        settled = self._asked or self._reconsidered or self._is_about_presence
        if settled or not (unrecorded and self.run.may_plan):
            return False
        self._reconsidered = True
        return bool(await self.judged(settled=True))

    @property
    def is_judged(self) -> bool:
        return self._judged is not None

    async def _just_tapped(self) -> Subject | None:
        run, check, screen = self.run, self.check, self.run.app.screen
        if self._is_about_presence or not self.attempt.performed:
            return None
        at = last_control(check.subject, self.attempt.performed[-1], screen)
        if at is None:
            return None
        return await subject_of(run, check, screen, planner_pb2.LocateResponse(elements=[at]))

    async def _as_judged_before(self) -> Subject | None:
        found = self._judged and await self.matches(self._judged, self.run.app.screen)
        return replace(found, target=self._judged) if found and found.parts else None

    async def _ask_a_model(self) -> Subject | None:
        """Once for a screen, and never with what the check expects."""
        run, check, screen = self.run, self.check, self.run.app.screen
        state = signature(screen)
        if state in self._asked or len(self._asked) >= _MOST_QUESTIONS:
            return None
        self._asked.append(state)
        if not (await locate(run, check, screen)).model_may_know:
            return None
        steps = antecedents(run, self.attempt)
        located = await locate(run, check, screen, ask_model=True, steps=steps)
        self.attempt.spend(located.usage)
        # Named by its text, "the first row" would be found again wherever it had moved to.
        words = run.values.shown(check.subject)
        located.positional = bool(
            Clause.of(templates.escape(words)).ordinals or _BY_RANK.search(words)
        )
        if self._kind.sought in (planner_pb2.SOUGHT_TEXT, planner_pb2.SOUGHT_VALUE):
            holds = self._has_the_text if check.HasField("text") and not check.negated else None
            Area(located, screen).choose(holds, denies=self._kind.negative and bool(holds))
        subject = await subject_of(run, check, screen, located)
        if subject.target is None or _is_another(words, subject, screen):
            return None
        self._judged, selector = subject.target, format_selector(subject.target.selector)
        reading = f'a model took "{check.subject}" for {selector}'
        if check.state.condition == check_pb2.CONDITION_VISIBLE and not check.soft:
            self.attempt.reviews.append(reading)
        else:
            self.attempt.warn(f"{reading}; review it in the script")
        return subject

    def _has_the_text(self, part: Part) -> bool:
        screen, values = self.run.app.screen, self.run.values
        if isinstance(part, Element):
            return read_element(self.check, part, values, screen).held
        return read_part(self.check, part, Structure(screen), values).held

    def _earlier_screens(self) -> list[Screen]:
        earlier = list(reversed(self.run.app.earlier))[:_SCREENS_SEARCHED]
        return [self.attempt.start.screen, *earlier]


def _is_another(words: str, subject: Subject, screen: Screen) -> bool:
    """Whether a quotation or an identifier of the words is neither in a part nor around it."""
    structure, clause = Structure(screen), Clause.of(templates.escape(words))
    counted = {at for span in clause.ordinals for at in span}
    codes = (w for w in clause.plain if w.literal and w.span.start not in counted)
    names = [*data_in(words), *(clause.text(w.span) for w in codes if not w.text.isdecimal())]
    for part in subject.parts:
        own = [part] if isinstance(part, Element) else structure.elements(part)
        around = structure.holders(part) + ([] if isinstance(part, Element) else [part])
        texts = [*screen.titles, *(title for region in around for title in region.titles)]
        texts += [t for each in own for t in (each.label, each.section, *each.aliases, *each.row)]
        if not all(any(text.has_phrase(each, name) for each in texts) for name in names):
            return True
    return False


def _by_label(description: str, screen: Screen) -> Subject:
    """For a subject that no run has seen, so that there is no selector: any likeness counts."""
    terms = vocabulary().terms(description)
    for element in (*screen.elements, *screen.covered_elements):
        for name in filter(None, (element.label, element.icon_hint)):
            own = vocabulary().terms(name)
            shared = sum(any(term.same(other) for other in own) for term in terms)
            # One word of a description may be the role, as in "Save button".
            if text.same(name, description) or shared >= max(1, len(terms) - 1, len(own) / 2):
                return Subject([element])
    return Subject()
