"""The case that an agent is writing: its steps so far, each with what it recorded on the app."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from trodden.authoring.session import Session, StepOutcome
from trodden.errors import InputError
from trodden.files.nodes import node_of
from trodden.mcp_server.replies import failure_lines, remarks
from trodden.mcp_server.steps import SentStep, Written, is_plain, listed, pointed_actions, title
from trodden.mcp_server.view import View
from trodden.results import plural
from trodden_core.text import templates
from trodden_core.v1.live_pb2 import Pointed
from trodden_core.v1.result_pb2 import CheckResult, StepResult
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.script_pb2 import ScriptStep

_GO_ON = 'Finish the step with {"actions": […], "assert": …}, or send it in other words.'
_NAME_IT = " A refused control must be named in an intent, by its label and its row."
_REWORD = 'Its actions are kept, and the failed assertion is not. Add {"actions"} or {"assert"}.'
_EXPECT = 'If the app is right to answer so, {"assert": …} that answer. Otherwise tell the user.'


class Stopped(Exception):
    """A step was red. The text says why, and what to try."""


@dataclass
class Taken:
    written: Written
    places: range
    """In the session's script, from 1."""
    results: list[StepResult] = field(default_factory=list)
    script: list[ScriptStep] = field(default_factory=list)
    error: str = ""
    """Why it cannot be saved as it stands."""
    failed: bool = False
    """The last time that it was sent. Sending its intent again goes on with it."""
    unfinished: bool = False
    healed: bool = False

    @property
    def checks(self) -> list[CheckResult]:
        """Its strict ones."""
        return [each for result in self.results for each in result.checks if not each.check.soft]


@dataclass
class Origin:
    """What a draft begins with: a case file, or an earlier draft."""

    heading: Written = field(default_factory=dict)
    """All of the case but its steps."""
    steps: list[Written] = field(default_factory=list)
    script: list[ScriptStep] = field(default_factory=list)
    teardown_script: list[ScriptStep] = field(default_factory=list)
    path: Path | None = None
    secrets: set[str] = field(default_factory=set)
    files: dict[str, Path] = field(default_factory=dict)
    app: str = ""
    """The one that the agent has named."""
    healed: bool = False
    """Its script holds a heal that no person has accepted."""


class Draft:
    """A step that fails with nothing done leaves no trace, and nor does a failed assertion."""

    def __init__(self, session: Session, view: View, origin: Origin) -> None:
        self.session, self.origin, self._view = session, origin, view
        self.setup: list[Taken] = []
        self.steps: list[Taken] = []
        self._not_begun: Written = {}
        """The words of the last step, if nothing could be done for them."""
        self.flashed: list[str] = []
        """Texts that have appeared since the last step began."""

    @property
    def healed(self) -> bool:
        return self.origin.healed or any(step.healed for step in (*self.setup, *self.steps))

    @property
    def placeholders(self) -> dict[str, str]:
        """By each value that is generated anew for every run."""
        variables = self.session.entry.variables(self.session.workspace.options.seed)
        drawn = (each for each in variables if each.generated and not each.secret)
        return {each.value: templates.placeholder(each.name) for each in drawn}

    def replay(self, first: int, last: int) -> Iterator[str]:
        """Takes these of its origin's steps, by their numbers there."""
        steps = self.origin.steps
        if not 1 <= first <= last + 1 <= len(steps) + 1:
            raise InputError(f"the case that was opened has {plural(len(steps), 'step')}")
        begun = len(self.steps)
        for number in range(first, last + 1):
            try:
                list(self.take(SentStep(steps[number - 1], []), as_written=True))
            except Stopped as stopped:
                if self._not_begun:  # Mending its actions must not lose its assertions.
                    self._not_begun = _asserting(
                        self._not_begun, listed(steps[number - 1].get("assert"))
                    )
                raise Stopped("\n".join([str(stopped), *self._listing(number)])) from None
        if taken := list(enumerate(self.steps[begun:], begun + 1)):
            healed = "".join(f" Step {number} healed." for number, step in taken if step.healed)
            yield f"{begun + 1} to {len(self.steps)} replayed.{healed}"
        yield from self._listing(last + 1)

    def set_up(self) -> None:
        heading, sessions = self.origin.heading, self.session.entry.file.actors.opening_sessions()
        logins = [
            {"session": node.words('"session"'), "actor": who} for who, node in sessions if who
        ]
        logins += [{"session": heading["session"]}] if "session" in heading else []
        for written in (*logins, *listed(heading.get("setup"))):
            list(self.take(SentStep(written, []), as_written=True))
        self.settle()
        self.setup, self.steps = self.steps, []

    def take(self, step: SentStep, *, as_written: bool = False) -> Iterator[str]:
        """Gives the lines of the reply. Raises `Stopped` if the step is red."""
        words, self._not_begun = self._not_begun, {}
        if step.continues and step.actions:
            step = SentStep(words | step.written, step.actions)
        last = self.steps[-1] if self.steps else None
        retries = last and last.failed and last.written.get("intent") == step.written.get("intent")
        if last and step.continues and "actor" not in step.written and "actor" in last.written:
            step.written["actor"] = last.written["actor"]
        same = last and last.written.get("actor") == step.written.get("actor")
        if (
            last
            and same
            and is_plain(last.written)
            and not as_written
            and (step.continues or retries)
        ):
            yield from self._add_to(last, step)
            return
        if step.actions and "intent" not in step.written:
            raise InputError('give the step an "intent", in a tester\'s words')
        if last and last.error:
            yield f"Step {len(self.steps)} is left out of the case, since it stayed red."
            self.steps.pop()
        elif last:  # By going on, the agent takes it as it stands.
            last.failed = last.unfinished = False
        self.settle()
        self.flashed = []
        pointed, first = self._pointed(step), max(self.session.results, default=0) + 1
        outcome = self._perform(step.written, pointed)
        self.steps.append(Taken(step.written, range(first, max(self.session.results) + 1)))
        yield from self._conclude(outcome, pointed=bool(pointed), known=None)

    def settle(self, *, final: bool = False) -> None:
        """Judges the writes and errors so far, and takes in each step's recording."""
        objections, taken = self.session.review(final=final), [*self.setup, *self.steps]
        self.flashed += self.session.state.appeared
        for step in taken:
            step.script = list(self.session.state.script[step.places[0] - 1 : step.places[-1]])
        for result in (each.message for each in objections):
            for number, step in enumerate(taken, 1 - len(self.setup)):
                if result.script_step in step.places:
                    step.error = result.error
                    raise Stopped(f"{number} FAILED after all: {result.error}\n{_EXPECT}")

    def _listing(self, first: int) -> Iterator[str]:
        steps = list(enumerate(self.origin.steps, 1))[first - 1 :]
        if titles := "; ".join(f"{number} {title(step)}" for number, step in steps):
            yield f'Left of the old steps, which {{"resume": N}} takes from N on: {titles}'

    def _add_to(self, last: Taken, step: SentStep) -> Iterator[str]:
        known = listed(last.written.get("assert"))
        exact = last.written.keys() - {"actor", "intent", "data", "assert"}
        if step.actions and (exact or "intent" not in last.written or (known and not last.failed)):
            raise InputError('the last step is complete, so give these actions an "intent"')
        written = {key: value for key, value in last.written.items() if key != "assert"}
        merged = SentStep(step.written | written, step.actions)
        merged.written.pop("assert", None)
        if all(isinstance(each.get("data"), dict) for each in (written, step.written)):
            merged.written["data"] = written["data"] | step.written["data"]
        pointed = self._pointed(merged)
        new = [each for each in listed(step.written.get("assert")) if each not in known]
        written = _asserting(merged.written, known + new)
        outcome = self._perform(written, pointed, amends=True)
        last.written = written
        yield from self._conclude(outcome, pointed=bool(pointed), known=len(known))

    def _conclude(self, outcome: StepOutcome, *, pointed: bool, known: int | None) -> Iterator[str]:
        """`known` is how many of the step's assertions had held before, or None for a new step."""
        step, number, result = self.steps[-1], len(self.steps), outcome.message
        was_whole = step.results and not step.unfinished
        untouched = was_whole and len(result.actions) == len(step.results[-1].actions)
        self._note(step, outcome)
        if not outcome.red:
            said = "".join(remarks(step.results, is_new=known is None))
            yield f"{number} {'healed' if step.healed else 'ok'}{said}"
            return
        lines, advice = failure_lines(result), _GO_ON + _NAME_IT * pointed
        held = _holding(listed(step.written.get("assert")), result, known or 0)
        if not is_plain(step.written) or outcome.status == "blocked":
            advice = f"Start again with open(upto={number - 1})."
        elif not result.actions and not (result.checks and (held or "intent" in step.written)):
            self.session.forget()
            self.steps.pop()
            self._not_begun = {
                k: v for k, v in step.written.items() if k in ("actor", "intent", "data")
            }
            advice = f"Nothing was done. {advice}" if self._not_begun else ""
        elif result.checks or pointed:
            step.written = _asserting(step.written, held)
            self._note(step, self._perform(step.written, amends=True))
            advice = _REWORD if result.checks else advice
        step.failed, step.unfinished = True, not (result.checks or untouched)
        raise Stopped("\n".join(filter(None, [f"{number} FAILED: {lines[0]}", *lines[1:], advice])))

    def _note(self, step: Taken, outcome: StepOutcome) -> None:
        step.results = [self.session.results[p] for p in step.places if p in self.session.results]
        step.error = outcome.error if outcome.red else ""
        step.failed = step.unfinished = False
        step.healed |= any(result.HasField("heal") for result in step.results)

    def _pointed(self, step: SentStep) -> list[Pointed]:
        screen, file = self.session.state.screen, self.session.entry.file
        named = step.written.get("actor")
        actor = file.actors.actor(node_of(named)) if named else file.actors.first

        def element(number: int) -> Element:
            if actor != (self.session.actor or file.actors.first):
                raise InputError(f"the numbers are those of another actor's screen, not {actor}'s")
            return self._view.element(screen, number)

        return pointed_actions(step, file.data, element)

    def _perform(
        self, written: Written, pointed: Sequence[Pointed] = (), *, amends: bool = False
    ) -> StepOutcome:
        outcome = self.session.perform(written, pointed=pointed, amends=amends)
        self.flashed += self.session.state.appeared
        return outcome


def _asserting(step: Written, assertions: list[object]) -> Written:
    rest = {key: value for key, value in step.items() if key != "assert"}
    one_or_more = assertions[0] if len(assertions) == 1 else assertions
    return rest | ({"assert": one_or_more} if assertions else {})


def _holding(assertions: list[object], result: StepResult, known: int) -> list[object]:
    """A sentence may give several checks, which carry it. A mapping gives one, in its turn."""
    mapped = (each.held for each in result.checks if not each.check.sentence)
    held = []
    for assertion in assertions:
        sentence = assertion.get("sentence") if isinstance(assertion, dict) else assertion
        own = [each.held for each in result.checks if each.check.sentence == str(sentence).strip()]
        if all(own or [False]) if sentence else next(mapped, False):
            held.append(assertion)
    return held if result.checks else assertions[:known]
