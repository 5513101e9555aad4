"""Runs the inspector's requests on an authoring session, and gives the results as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from trodden.assertions import assertion_on
from trodden.authoring.session import Session, StepOutcome, WrittenStep, has_visual_check
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.files.actions import exact_step
from trodden.files.emit import item_lines
from trodden.hosting.in_process import InProcess
from trodden.hosting.stack import Stack
from trodden.inspector.asked import Asked
from trodden.inspector.case_steps import CaseSteps
from trodden.inspector.step_form import StepForm
from trodden.intents import intent_to
from trodden.pages import data_url
from trodden.reports.json_report import Document
from trodden.reports.screens import describe_screen
from trodden_core.datamodel.actions import fill_text
from trodden_core.datamodel.roles import HOLD_A_VALUE, TOGGLES
from trodden_core.datamodel.selectors import format_selector
from trodden_core.datamodel.usual_actions import usual_action
from trodden_core.rpc.blobs import picture_type
from trodden_core.text import templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.live_pb2 import AppState
from trodden_core.v1.perception_pb2 import DescribeAllRequest, DescribeRequest, MeasureRequest, Shot
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target

_LEAVE_THE_APP_AS_IT_IS = dict.fromkeys(("restart", "clear_data", "reset_permissions"), "false")


class Inspector:
    """Each method gives plain data, or raises `InputError`. Call one at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._number = 0
        """Counts the screens shown, so that nothing is done on one that the tester has not seen."""
        workspace = session.workspace
        self._case = CaseSteps(workspace, workspace.case) if workspace.case else None
        self.finished = False
        """The page has nothing more to ask."""

    def answer(self, request: str, asked: Asked) -> Document:
        match request:
            case "look":
                return self.look()
            case "suggest":
                return self.suggest(asked.number("index"), asked.number("seen"))
            case "try":
                return self.try_step(asked.form(), apart=False)
            case "perform":
                return self.perform(asked.form(), asked.number("seen"))
            case "add":
                return self.add(asked.form())
            case "edit" if self._case:
                self._case.edit(asked.number("at"), asked.text("lines"), asked.text("version"))
            case "move" if self._case:
                self._case.move(asked.number("at"), asked.number("to"), asked.text("version"))
            case "remove" if self._case:
                self._case.remove(asked.number("at"), asked.text("version"))
            case "undo" if self._case:
                self._case.undo()
            case _:
                raise InputError("there is no such request")
        return self._about_the_case()

    def look(self) -> Document:
        session = self._session
        screen, picture = session.look().message, session.picture()
        self._number += not session.dump
        size = screen.width, screen.height
        with InProcess() as services:
            described = services.perception.DescribeAll(DescribeAllRequest(screen=screen)).screen
            if picture is not None:
                shot = Shot(screen=screen, screenshot=picture)
                measured = services.perception.Measure(MeasureRequest(shot=shot))
                if not measured.problem:
                    size = measured.width, measured.height
                elif session.screenshot:
                    raise InputError(measured.problem, session.screenshot)
                else:
                    picture = None
        return {
            "number": self._number,
            "screen": describe_screen(described),
            "picture": picture and data_url(picture, picture_type(picture) or "image/png"),
            "size": size,
            "live": not session.dump,
            **self._about_the_case(),
        }

    def suggest(self, index: int, seen: int) -> Document:
        """Ways to name an element: in an exact step, in an intent and in an assertion."""
        element, screen = self._element(index, seen), self._session.state.screen
        with InProcess() as services:
            described = services.perception.Describe(DescribeRequest(screen=screen, element=index))
        action = usual_action(Target(selector=described.target.selector))
        exact, checks = exact_step(action), []
        if element.options:
            others = [option for option in element.options if option != element.value]
            action.select.option = templates.escape((others or element.options)[-1])
        elif action.HasField("toggle"):
            action = action_on(element)
        elif element.state.read_only or element.role == tree_pb2.ROLE_SELECT:
            action.tap.SetInParent()
        for of_its_list in (False, True):
            if check := assertion_on(screen, index, of_its_list=of_its_list):
                checks.append(check if isinstance(check, str) else item_lines(check)[0][2:])
        return {
            "selector": format_selector(described.target.selector),
            "exact_step": exact,
            "intent": intent_to(screen, index, action) if element.interactive else None,
            "assertions": checks,
        }

    def try_step(self, form: StepForm, *, apart: bool = True) -> Document:
        """The intent and the assertion, each on the screen as it is.

        Unless they are asked for `apart`, an assertion that follows an action gets no verdict.
        """
        self._require_no_baseline(form)
        intent = assertion = None
        if form.intent.strip():
            intent = self._try_intent(replace(form, assertion="").step())
        if form.assertion.strip():
            assertion = self._session.try_step(StepForm(assertion=form.assertion).step()).to_dict()
        if intent and assertion and not apart:
            checks = assertion["assertions"]
            expected = [check["expected"] for check in checks]
            already = bool(checks) and all(check["held"] for check in checks)
            return {"intent": intent, "later": {"expected": expected, "already": already}}
        return {"intent": intent, "assertion": assertion}

    def perform(self, form: StepForm, seen: int) -> Document:
        self._require_current(seen)
        self._require_no_baseline(form)
        self._number += not self._session.dump
        outcome = self._reviewed(self._session.perform(form.step()))
        return {"step": outcome.to_dict(), "view": self.look()}

    def add(self, form: StepForm) -> Document:
        with self._case.changing() if self._case else nullcontext():
            added = self._session.append(form.step())
        return {"added": added, **self._about_the_case()}

    def _about_the_case(self) -> Document:
        return {"case": self._case and self._case.describe()}

    def _try_intent(self, step: WrittenStep) -> Document:
        """A frozen screen keeps a dialog that a run would close, so what it covers is tried."""
        session = self._session
        tried, screen = session.try_step(step).message, session.state.screen
        if tried.interruptions and tried.error:
            shown, session.state = session.state, AppState(screen=_uncovered(screen))
            try:
                behind = session.try_step(step).message
            finally:
                session.state = shown
            behind.interruptions[:] = tried.interruptions
            tried = behind
        return StepOutcome.of(tried).to_dict()

    def _reviewed(self, outcome: StepOutcome) -> StepOutcome:
        """A run judges a step's writes and errors once it knows what follows. Here nothing does."""
        return outcome if outcome.red else next(reversed(self._session.review()), outcome)

    def _element(self, index: int, seen: int) -> Element:
        self._require_current(seen)
        if not 0 <= index < len(elements := self._session.state.screen.elements):
            raise InputError("the screen has no such element")
        return elements[index]

    def _require_no_baseline(self, form: StepForm) -> None:
        if any(map(has_visual_check, self._session.compile(form.step()).case.steps)):
            raise InputError("only a run has a visual check's baseline; add the step, and run it")

    def _require_current(self, seen: int) -> None:
        if seen != self._number:
            raise InputError("the screen has changed since this page showed it; look again")


def action_on(element: Element, template: str = "") -> Action:
    """What using a control means. `template` is the text for one that holds a value."""
    if element.role in TOGGLES:
        checked = element.role == tree_pb2.ROLE_RADIO or not element.state.checked
        return Action(toggle=Action.Toggle(checked=checked))
    if not (template and element.role in HOLD_A_VALUE):
        return Action(tap=Action.Tap())
    action = usual_action(Target(selector=Selector(role=element.role)))
    action.ClearField("target")
    fill_text(action, lambda _: template)
    return action


def _uncovered(screen: Screen) -> Screen:
    behind = Screen(
        platform=screen.platform,
        width=screen.width,
        height=screen.height,
        location=screen.location,
        whole_page=screen.whole_page,
        elements=screen.covered_elements,
        lines=screen.covered_lines,
    )
    for element in behind.elements:
        element.ClearField("region")
    return behind


@contextmanager
def open_inspector(
    workspace: Workspace,
    dump: Path | None = None,
    screenshot: Path | None = None,
    stack: Stack | None = None,
) -> Iterator[Inspector]:
    """Raises `Unreachable` if a live app cannot be opened."""
    workspace = replace(workspace, start=_LEAVE_THE_APP_AS_IT_IS)
    with Session(workspace, stack, dump, screenshot) as session:
        yield Inspector(session)
