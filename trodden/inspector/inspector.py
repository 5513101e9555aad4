"""Runs the inspector's requests on an authoring session, and gives the results as JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from trodden.authoring.session import Session, has_visual_check
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.files.actions import exact_step
from trodden.hosting.in_process import InProcess
from trodden.hosting.stack import Stack
from trodden.inspector.step_form import StepForm
from trodden.intents import intent_for, quoted
from trodden.pages import data_url
from trodden.reports.json_report import Document
from trodden.reports.screens import describe_screen
from trodden_core.datamodel.selectors import format_selector
from trodden_core.datamodel.usual_actions import usual_action
from trodden_core.rpc.blobs import picture_type
from trodden_core.v1 import tree_pb2
from trodden_core.v1.perception_pb2 import DescribeAllRequest, DescribeRequest, MeasureRequest, Shot
from trodden_core.v1.screen_pb2 import Target

_LEAVE_THE_APP_AS_IT_IS = dict.fromkeys(("restart", "clear_data", "reset_permissions"), "false")


class Inspector:
    """Each method gives plain data, or raises `InputError`. Call one at a time."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._number = 0
        """Counts the screens shown, so that nothing is done on one that the tester has not seen."""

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
            "case": session.workspace.case and str(session.workspace.case),
        }

    def suggest(self, index: int, seen: int) -> Document:
        """Ways to name an element: in an exact step, in an intent and in an assertion."""
        self._require_current(seen)
        screen = self._session.state.screen
        if not 0 <= index < len(screen.elements):
            raise InputError("the screen has no such element")
        element, verb = screen.elements[index], "Tap"
        if element.options:
            verb = f"Choose {quoted(element.options[-1])} from"
        elif element.role == tree_pb2.ROLE_FIELD and not element.state.read_only:
            verb = 'Type "text" into'
        with InProcess() as services:
            described = services.perception.Describe(DescribeRequest(screen=screen, element=index))
        return {
            "selector": format_selector(described.target.selector),
            "exact_step": exact_step(usual_action(Target(selector=described.target.selector))),
            "intent": intent_for(screen, index, verb) if element.interactive else None,
            "assertion": element.label and f"page contains {quoted(element.label)}",
        }

    def try_step(self, form: StepForm) -> Document:
        """The intent and the assertion apart, each on the screen as it is."""
        self._require_no_baseline(form)
        parts = {
            "intent": replace(form, assertion=""),
            "assertion": replace(form, intent="", data=""),
        }
        return {
            name: self._session.try_step(part.step()).to_dict()
            if getattr(form, name).strip()
            else None
            for name, part in parts.items()
        }

    def perform(self, form: StepForm, seen: int) -> Document:
        self._require_current(seen)
        self._require_no_baseline(form)
        self._number += not self._session.dump
        return {"step": self._session.perform(form.step()).to_dict(), "view": self.look()}

    def add(self, form: StepForm) -> Document:
        return {"added": self._session.append(form.step())}

    def _require_no_baseline(self, form: StepForm) -> None:
        if any(map(has_visual_check, self._session.compile(form.step()).case.steps)):
            raise InputError("only a run has a visual check's baseline; add the step, and run it")

    def _require_current(self, seen: int) -> None:
        if seen != self._number:
            raise InputError("the screen has changed since this page showed it; look again")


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
