"""Writes an assertion for what a person points at, and has the executor confirm that it holds."""

from collections.abc import Iterator

from trodden.errors import InputError
from trodden.files.cases import Shared, blank_case
from trodden.files.emit import Inline, Plain
from trodden.files.nodes import node_of
from trodden.files.steps import StepReader
from trodden.hosting.in_process import InProcess
from trodden.intents import quoted
from trodden.pages import language
from trodden_core.datamodel.roles import HOLD_A_VALUE, TOGGLES
from trodden_core.datamodel.selectors import format_selector
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.secrecy.passwords import names_a_password
from trodden_core.text import templates
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.executor_pb2 import Job
from trodden_core.v1.live_pb2 import DryRunRequest
from trodden_core.v1.perception_pb2 import DescribeRequest
from trodden_core.v1.screen_pb2 import Element, Region, Screen


def assertion_on(screen: Screen, index: int, *, of_its_list: bool = False) -> Plain:
    """That an element, its cell or its list is as it is now. None if no check can say so."""
    with InProcess() as services:
        writer = _Writer(services, screen)
        element = screen.elements[index]
        written = writer.of_list(element) if of_its_list else writer.of_element(element, index)
        return next(filter(writer.holds, written), None)


class _Writer:
    """Gives the plainest wording first, and a mapping with a selector where words may fail."""

    def __init__(self, services: InProcess, screen: Screen) -> None:
        self._services, self._screen, self._structure = services, screen, Structure(screen)

    def of_element(self, element: Element, index: int) -> Iterator[Plain]:
        name, value = quoted(element.label), quoted(element.value)
        if element.role in TOGGLES:
            state = "checked" if element.state.checked else "unchecked"
            yield f"{name} is {state}"
            yield Inline(type="state", target=self._selector(index), value=state)
        elif element.role in HOLD_A_VALUE:
            if element.input_type == "password" or names_a_password(element.label):
                return
            yield f"the {name} field is {value if element.value else 'empty'}"
            yield _exactly(self._selector(index), element.value)
        else:
            for region in self._structure.holders(element, "cell", "value")[:1]:
                if element.label in region.text:  # Or it is the caption, and itself meant.
                    yield from self._of_value(region)
            if language(element.label) == "zh":
                yield f"页面包含“{templates.escape(element.label)}”"
            if element.label:
                yield f"page contains {name}"
            yield Inline(type="state", target=self._selector(index), value="visible")

    def of_list(self, element: Element) -> Iterator[Plain]:
        for region in self._structure.holders(element, *LISTS)[:1]:
            count = len(self._structure.rows(region))
            title = "".join(f"{quoted(title)} " for title in region.titles[:1])
            yield f"the {title}{region.kind} has {count} {'row' if count == 1 else 'rows'}"
            yield Inline(type="count", target=self._selector(region), value=str(count))

    def holds(self, assertion: Plain) -> bool:
        shared = Shared()
        reader = StepReader(blank_case(shared).data, shared.flows)
        try:
            job = Job(case=Case(steps=reader.steps(node_of([{"assert": assertion}]), "a step")))
        except InputError:  # Too long, or it names a secret.
            return False
        reply = self._services.live.DryRun(DryRunRequest(job=job, screen=self._screen))
        return bool(reply.step.checks) and all(check.held for check in reply.step.checks)

    def _of_value(self, region: Region) -> Iterator[Plain]:
        rows = self._structure.holders(region, "row")[:1] if region.kind == "cell" else []
        names = [title for row in rows for title in row.titles[:1]]
        if not (region.titles and region.text) or region.text in names:
            return  # A row's own name is looked for as a text.
        subject = " of ".join(map(quoted, [region.titles[0], *names]))
        yield f"the {subject} is {quoted(region.text)}"
        yield _exactly(self._selector(region), region.text)

    def _selector(self, part: int | Region) -> str:
        request = DescribeRequest(screen=self._screen, reading=True)
        if isinstance(part, Region):
            request.region = list(self._screen.regions).index(part)
        else:
            request.element = part
        described = self._services.perception.Describe(request)
        return templates.escape(format_selector(described.target.selector))


def _exactly(selector: str, text: str) -> Plain:
    return Inline(type="text", target=selector, value=templates.escape(text), mode="exact")
