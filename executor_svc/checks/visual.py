"""Evaluates a visual check: gathers a screenshot, masks and a baseline for perception."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from executor_svc.checks.wording import screen_of
from executor_svc.context import Run
from executor_svc.limits import Deadline
from executor_svc.observation.screenshot_reader import MAY_SHOW_TEXT
from executor_svc.peers import call
from trodden_core.cases import baselines
from trodden_core.cases.check_base import Reading
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.selectors import is_selector, parse_selector
from trodden_core.screens.geometry import Box
from trodden_core.text import same
from trodden_core.text.patterns import compile_pattern, search
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.planner_pb2 import LocateRequest
from trodden_core.v1.result_pb2 import CheckResult, StepResult
from trodden_core.v1.screen_pb2 import Element, Screen, Target
from trodden_core.v1.tree_pb2 import Rect
from trodden_core.v1.visual_pb2 import CompareRequest, CompareResponse, MaskedArea

_MOST_NAMED = 3
_IF_MEANT = "mask a number that may change, or accept the new picture"


def only_lacks_baselines(step: StepResult) -> bool:
    """Such a step is red, but the next are taken, so that one run proposes all that is missing."""
    failed = [each.visual for each in step.checks if not each.held and not each.check.soft]
    return bool(failed) and all(each.proposed and not each.HasField("baseline") for each in failed)


@dataclass
class VisualComparison:
    """One visual check, over the screens that its step waits through."""

    run: Run
    check: Check
    current: bool = False
    """The latest evaluation of the check got as far as a comparison."""
    _unusable: bool = False
    _name: str = ""
    _baseline: bytes | None = None
    _asked: CompareRequest = field(default_factory=CompareRequest)
    _answer: CompareResponse = field(default_factory=CompareResponse)
    _steady: Deadline = field(default_factory=lambda: Deadline(0))

    @property
    def hopeless(self) -> bool:
        """Waiting would not help, and the picture has stopped changing."""
        return self.lacks_baseline and self._steady.passed

    @property
    def lacks_baseline(self) -> bool:
        """There is a picture to propose, and no usable baseline to compare it with."""
        return self.current and self._unusable

    async def read(self, element: Element | None) -> Reading:
        """A slow comparison may outlast the timeout, and a button was perhaps still pressed."""
        recent = Deadline(self.run.limits.quiet_period)
        reading = await self._read(element)
        return await self._read(element) if recent.passed and not reading.held else reading

    async def _read(self, element: Element | None) -> Reading:
        screen = self.run.app.screen
        whole = Box(0, 0, screen.width, screen.height)
        if element and (element.offscreen or not whole.has_centre_of(Box.of(element.bounds))):
            return Reading(False, "it lies outside the screen; scroll to it first")
        if not (screenshot := await self.run.app.screenshot()):
            return Reading(False, "the device gave no screenshot")
        await self._choose_baseline(screen)
        secrets = list(self._secrets(screen))
        masks = self.check.visual.masks
        named = self.run.values.redactor.secrets or not all(m.HasField("bounds") for m in masks)
        if named and _drawings(screen):
            # No device knows what a canvas says, so it is read, after the screenshot as well.
            await self.run.app.use_ocr()
            screen = self.run.app.screen
            secrets += self._secrets(screen)
        request = CompareRequest(
            screen=screen,
            screenshot=screenshot,
            baseline=self._baseline,
            region=element and element.bounds,
            masks=[await self._area(mask, screen) for mask in masks],
            threshold=baselines.threshold(self.check),
        )
        request.masks.add(secret=True, bounds=secrets)
        if request != self._asked:
            await self._compare(request)
        self.current = True
        return self._reading()

    def conclude(self, result: CheckResult, *, may_propose: bool) -> None:
        if not self.current:
            return
        answer, evidence, visual = self._answer, self.run.evidence, result.visual
        if answer.HasField("similarity"):
            visual.similarity = answer.similarity
        if self._asked.HasField("screen"):
            visual.variant = self._variant(self._asked.screen)
        if self._asked.HasField("baseline"):
            visual.baseline_name = self._name
        if answer.picture:
            visual.actual.CopyFrom(evidence.send(answer.picture))
            visual.proposed = may_propose
        if answer.picture and self._baseline and not answer.bad_baseline:
            visual.baseline.CopyFrom(evidence.send(self._baseline))
        if answer.difference:
            visual.difference.CopyFrom(evidence.send(answer.difference))
        notes = [
            f"nothing on the screen fits the mask {area.key}"
            for area in self._asked.masks
            if not area.bounds and not area.secret
        ]
        if self.lacks_baseline and not self.hopeless:
            notes.append("the screen kept changing; mask what moves")
        result.note = "; ".join(filter(None, [result.note, *notes]))

    async def _compare(self, request: CompareRequest) -> None:
        compare, former = self.run.peers.perception.Compare, self._answer.picture
        self._asked, self._answer = request, await call(compare, request)
        unusable = self._baseline is None or self._answer.bad_baseline
        self._unusable = unusable and bool(self._answer.picture)
        if self._unusable:
            # A picture that is still loading or moving would be a baseline that never matches.
            again = deepcopy(request)
            again.baseline = former
            if not former or (await call(compare, again)).similarity < request.threshold:
                self._steady = Deadline(self.run.limits.short_timeout / 2)

    def _reading(self) -> Reading:
        answer, threshold = self._answer, self._asked.threshold
        if answer.problem:
            return Reading(False, answer.problem + f" ({self._name})" * answer.bad_baseline)
        if not answer.HasField("similarity"):
            return Reading(False, f"there is no baseline {self._name} yet")
        if answer.digit_changed:
            return Reading(
                False, f"a digit, or a mark like one, differs {self._place()}; {_IF_MEANT}"
            )
        # Rounded down, so that a failure never reads as 0.85 against 0.85.
        found = f"its least alike part has a similarity of {int(answer.similarity * 100) / 100:.2f}"
        if answer.similarity >= threshold:
            return Reading(True, found)
        return Reading(False, f"{found}, under {threshold:.4g}, {self._place()}")

    def _place(self) -> str:
        worst = Box.of(self._answer.worst)
        there = [e for e in self._asked.screen.elements if Box.of(e.bounds).clip(worst).area]
        there.sort(key=lambda element: Box.of(element.bounds).union(worst).area)
        names = ", ".join(map(describe_element, there[:_MOST_NAMED]))
        return f"at {list(worst)}" + f", near {names}" * bool(names)

    def _variant(self, screen: Screen) -> str:
        name = self.run.values.shown(self.check.visual.baseline)
        size = f"{screen.width}x{screen.height}"
        return baselines.variant(name, PLATFORMS.word(screen.platform), size)

    async def _choose_baseline(self, screen: Screen) -> None:
        files = self.run.job.files
        names = (self._variant(screen), self.run.values.shown(self.check.visual.baseline))
        name = next((name for name in names if baselines.PREFIX + name in files), names[0])
        if name != self._name:
            blob = files.get(baselines.PREFIX + name)
            self._name, self._baseline = name, blob and await self.run.peers.read_file(blob)

    async def _area(self, mask: Check.Mask, screen: Screen) -> MaskedArea:
        run, elements = self.run, [*screen.elements, *screen.covered_elements]
        if mask.HasField("bounds"):
            return MaskedArea(key=str(list(Box.of(mask.bounds))), bounds=[mask.bounds])
        if mask.pattern:
            pattern = compile_pattern(mask.pattern, run.values.shown)
            try:
                fitting = [e for e in elements if search(pattern, _texts(e))]
            except TimeoutError:
                fitting = []
        elif is_selector(mask.description):
            found = await run.app.find(Target(selector=parse_selector(mask.description)), screen)
            fitting = [*(screen.elements[at] for at in found.elements), *found.css_matches]
            fitting += [Element(bounds=screen.regions[at].bounds) for at in found.regions]
        else:
            request = LocateRequest(
                description=mask.description,
                variables=run.values.for_planner(),
                screen=screen_of(elements, screen),
            )
            located = (await call(run.peers.planner.Locate, request)).elements
            # What keeps changing often has no name but its developer's.
            fitting = [
                element
                for index, element in enumerate(elements)
                if index in located or same(element.key, mask.description)
            ]
        key = run.values.redactor.text(mask.pattern or mask.description)
        return MaskedArea(key=f'"{key}"', bounds=[e.bounds for e in fitting if not e.offscreen])

    def _secrets(self, screen: Screen) -> Iterator[Rect]:
        """The device covers those of the tree, but how much it covers tells their length."""
        placeholders = self.run.values.redactor.secrets.values()
        for element in (*screen.elements, *screen.covered_elements):
            shows = "\n".join(_texts(element))
            typed = element.input_type == "password" and element.value
            if not element.offscreen and (typed or any(each in shows for each in placeholders)):
                yield element.bounds
        if placeholders and self.run.app.ocr.problem:
            yield from _drawings(screen)


def _drawings(screen: Screen) -> list[Rect]:
    return [g.bounds for g in screen.gaps if g.kind in MAY_SHOW_TEXT and g.HasField("bounds")]


def _texts(element: Element) -> list[str]:
    return list(filter(None, [element.label, element.value, *element.aliases]))
