"""What a tester can do with the screen under inspection."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from perception_svc.finding.selectors import describe
from trodden.errors import InputError
from trodden.files.case_edits import append_step
from trodden.files.emit import Plain, item_lines
from trodden.hosting.stack import Stack
from trodden.inspector.drafts import Draft
from trodden.inspector.rehearsal import rehearse
from trodden.inspector.views import View, live_view, saved_view
from trodden.intents import intent_for, quoted
from trodden.live import LiveApp
from trodden.pages import data_url
from trodden.reports.document import Document, describe_step
from trodden.reports.screens import describe_screen
from trodden.suites.visit import Visit
from trodden_core.datamodel.selectors import format_selector
from trodden_core.rpc.blobs import picture_type
from trodden_core.text.urls import without_credentials
from trodden_core.v1 import tree_pb2
from trodden_core.v1.perception_pb2 import DescribeRequest


@dataclass
class Desk:
    """Each method gives plain data, or raises `InputError`. Call one at a time."""

    visit: Visit
    view: View
    app: LiveApp | None = None
    number: int = 0
    """Counts the views, so that nothing is done on one that the tester has not seen."""

    def show(self) -> Document:
        screen, picture = self.view.screen, self.view.picture
        return {
            "number": self.number,
            "screen": describe_screen(screen),
            "picture": picture and data_url(picture, picture_type(picture) or "image/png"),
            "size": self.view.size or (screen.width, screen.height),
            "live": self.app is not None,
            "case": self.visit.case and str(self.visit.case),
        }

    def look(self) -> Document:
        if self.app is not None:
            self.view, self.number = live_view(self.app), self.number + 1
        return self.show()

    def suggest(self, index: int, seen: int) -> Document:
        """Ways to name an element: in a script, in an intent and in an assertion."""
        self._require(seen)
        screen = self.view.screen
        if not 0 <= index < len(screen.elements):
            raise InputError("the screen has no such element")
        element, verb = screen.elements[index], "Tap"
        if element.options:
            verb = f"Choose {quoted(element.options[-1])} from"
        elif element.role == tree_pb2.ROLE_FIELD and not element.state.read_only:
            verb = 'Type "text" into'
        target = describe(DescribeRequest(screen=screen, element=index))
        return {
            "selector": format_selector(target.selector),
            "intent": intent_for(screen, index, verb) if element.interactive else None,
            "assertion": element.label and f"page contains {quoted(element.label)}",
        }

    def attempt(self, draft: Draft) -> Document:
        """The intent and the assertion apart, each on the screen as it is."""
        self._require_no_baseline(draft)
        acting, asserting = Draft(draft.intent, draft.data), Draft(assertion=draft.assertion)
        return {
            "intent": self._rehearse(acting) if draft.intent.strip() else None,
            "assertion": self._rehearse(asserting) if draft.assertion.strip() else None,
        }

    def perform(self, draft: Draft, seen: int) -> Document:
        if self.app is None:
            raise InputError("a saved screen cannot be acted on")
        self._require(seen)
        self._require_no_baseline(draft)
        step: dict[str, Any] = draft.step()
        self.number += 1
        result = self.app.step(step.get("intent", ""), step.get("data"), expect=step.get("assert"))
        return {"step": describe_step(result), "view": self.look()}

    def add(self, draft: Draft) -> Document:
        if self.visit.case is None:
            raise InputError("start the inspector with --case FILE to add steps to that file")
        draft.job(self.visit)
        if draft.assertion.strip():  # Only the executor refuses a sentence that gives no check.
            self._rehearse(Draft(assertion=draft.assertion))
        app = without_credentials(self.visit.app or "")
        heading: dict[str, Plain] = {"case": self.visit.case.stem, **({"app": app} if app else {})}
        append_step(self.visit.case, draft.step(), heading, self.visit.options.encoding)
        return {"added": "\n".join(item_lines(draft.step()))}

    def _rehearse(self, draft: Draft) -> Document:
        return describe_step(rehearse(draft.job(self.visit), self.view, self.visit.options))

    def _require_no_baseline(self, draft: Draft) -> None:
        steps = draft.job(self.visit).case.steps
        if any(each.check.HasField("visual") for step in steps for each in step.assertions):
            raise InputError("only a run has a visual check's baseline; add the step, and run it")

    def _require(self, seen: int) -> None:
        if seen != self.number:
            raise InputError("the screen has changed since this page showed it; look again")


@contextmanager
def open_desk(
    visit: Visit,
    dump: Path | None = None,
    screenshot: Path | None = None,
    stack: Stack | None = None,
) -> Iterator[Desk]:
    """Raises `Unreachable` if a live app cannot be opened."""
    if dump and (visit.app or visit.device):
        raise InputError("inspect a saved dump, or give --app or --device, but not both")
    if screenshot and not dump:
        raise InputError("--screenshot goes with a saved dump")
    if dump:
        visit.blank_case()
        yield Desk(visit, saved_view(dump, screenshot))
    else:
        with visit.live(stack, afresh=False) as app:
            yield Desk(visit, live_view(app), app)
