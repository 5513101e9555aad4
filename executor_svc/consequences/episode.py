"""A step with the assert-only steps that continue it, and the errors that its actions met."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from executor_svc.checks.tones import is_error, reported_errors
from executor_svc.context import Attempt, Mark, Performed, Run
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.identity.controls import is_entry, may_change_data
from trodden_core.lexicon import fixed_lexicon
from trodden_core.text import has_phrase
from trodden_core.v1 import tree_pb2
from trodden_core.v1.device_pb2 import Activity, Incident
from trodden_core.v1.result_pb2 import CheckResult

LAST = math.inf
"""The time of text that was found on the screen, and was not seen to come."""
_WAYS = (tree_pb2.ROLE_TAB, tree_pb2.ROLE_LINK)


@dataclass(frozen=True)
class Line:
    """A text that came, or an exception."""

    text: str
    time: float
    action: int
    thrown: bool = False


class Episode:
    def __init__(self, run: Run, head: Attempt) -> None:
        self.run, self.head = run, head
        self.attempts = [head]
        self.end = Mark.now(run.app)
        """Moves on until the next episode begins."""
        self.checked = self.end
        """When the last of its steps had been checked."""
        self.is_latest = True
        self.lines: list[Line] = []
        """The texts that its actions brought."""
        self._messages: list[Line] = []
        self._late: list[Line] = []
        self._foreign: set[str] = set()
        self._judged: Mark | None = None
        self._read = head.start.appeared

    @property
    def actions(self) -> list[int]:
        numbers = range(self.head.start.action + 1, self.end.action + 1)
        asides = self.run.app.history.asides
        return [number for number in numbers if number not in asides and self.head.performed]

    @property
    def activities(self) -> list[Activity]:
        return self.run.app.history.activities(self.actions)

    @property
    def results(self) -> list[CheckResult]:
        """Its strict checks that held."""
        results = (result for attempt in self.attempts for result in attempt.result.checks)
        return [result for result in results if result.held and not result.check.soft]

    @property
    def denials(self) -> list[CheckResult]:
        return [result for result in self.results if kind_of(result.check).negative]

    @property
    def commits(self) -> bool:
        """It has written, or has used a control that may change data."""
        wrote = any(each.wrote or each.open_writes for each in self.activities)
        return wrote or any(map(is_committing, self.head.performed))

    @property
    def may_write(self) -> bool:
        """As `commits`, or it has entered something that the app may save by itself."""
        actions = (done.move.action for done in self.head.performed)
        return self.commits or any(has_trait(a, Trait.MAY_SAVE | Trait.EDITS_TEXT) for a in actions)

    @property
    def only_visits(self) -> bool:
        """It has opened a tab or followed a link, so a loop that it starts is that view's own."""
        elements = (done.move.element for done in self.head.performed)
        return not self.commits and all(e.navigation or e.role in _WAYS for e in elements)

    def update(self) -> None:
        """Takes in what has happened since."""
        app = self.run.app
        if self.is_latest:
            self.end = Mark.now(app)
        actions = self.actions
        came = zip(app.appeared[self._read :], app.history.origins[self._read :], strict=True)
        self._read = len(app.appeared)
        for text, origin in came:
            if text and origin.action in actions:
                self.lines.append(line := Line(text, origin.time_ms, origin.action))
                if not self.is_latest and is_error(text, app.screen):
                    self._late.append(line)
            elif text and self.is_latest:
                self._foreign.add(text)
        if self.is_latest and actions and self.end != self._judged:
            self._judged, self._messages = self.end, self._error_messages()

    def errors(self) -> list[Line]:
        """The error messages and exceptions that its actions brought."""
        messages = {line.text: line for line in (*self._messages, *self._late)}
        refusals = [Line(a.invalid, LAST, a.action) for a in self.activities if a.invalid]
        thrown = [
            Line(each.detail, each.origin.time_ms, each.origin.action, thrown=True)
            for each in self.incidents()
            if each.kind == Incident.KIND_SCRIPT_ERROR
        ]
        return [*(m for m in messages.values() if not self.echoes(m.text)), *refusals, *thrown]

    def incidents(self) -> Iterator[Incident]:
        """Those that its actions caused, unless the page met the same by itself before."""
        actions, noise = set(self.actions), set()
        recovered = tuple(f"{name} " for each in self.activities for name in each.recovered)
        for incident in self.run.app.incidents:
            excused = incident.detail in noise or incident.detail.startswith(recovered)
            if incident.origin.incidental or not incident.origin.action:
                noise.add(incident.detail)
            elif incident.origin.action in actions and (incident.page or not excused):
                yield incident

    def echoes(self, text: str) -> bool:
        """Whether a text is what the case has typed, or a part of it."""
        sent = self.run.app.history.sent.values()
        typed = (self.run.values.redactor.text(each.action.input_text.text) for each in sent)
        return any(has_phrase(each, text) for each in typed if each)

    def _error_messages(self) -> list[Line]:
        """A form may complain of each unfinished word while it is typed, so that must stay."""
        sent = self.run.app.history.sent
        typing = {n for n in self.actions if n in sent and sent[n].action.HasField("input_text")}
        flashed = [line.text for line in self.lines if line.action not in typing]
        start, screen = self.head.start.screen, self.end.screen
        # The same error, shown once more, is no new line.
        again = [
            t for t in flashed if t in start.lines and t in screen.lines and is_error(t, screen)
        ]
        found = []
        for text in [*reported_errors(start, screen, flashed), *again]:
            times = [line.time for line in self.lines if line.text in text]
            if times or not any(each in text for each in self._foreign):
                found.append(Line(text, max(times, default=LAST), self.end.action))
        return found


def is_committing(done: Performed) -> bool:
    move = done.move
    if move.action.HasField("press_key"):
        return move.action.press_key.key == "enter" and move.element.input_type != "search"
    # A phone calls every row a button, and a tap on one opens it.
    on_a_phone = done.before.screen.platform != tree_pb2.PLATFORM_WEB
    if on_a_phone and is_entry(move.element) and not fixed_lexicon().commits(move.element.label):
        return False
    return is_a_tap(done) and not move.reveals and may_change_data(move.element)


def is_a_tap(done: Performed) -> bool:
    return has_trait(done.move.action, Trait.TAPS)
