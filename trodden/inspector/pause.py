"""The inspector on a case that has been replayed up to a step, where pointing mends the script."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import chain

from trodden.authoring.session import Session, StepOutcome
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError
from trodden.files.nodes import node_of
from trodden.hosting.stack import Stack
from trodden.inspector.asked import Asked
from trodden.inspector.inspector import Inspector, action_on
from trodden.inspector.step_form import StepForm
from trodden.reports.json_report import Document
from trodden.results import CaseRun
from trodden.suites.loading import without_passwords
from trodden.terminal import Terminal
from trodden_core.cases.step_titles import condition, heading
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.text import same
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.live_pb2 import Pointed
from trodden_core.v1.result_pb2 import StepResult


class PausedInspector(Inspector):
    """Steps are numbered from 1, with set-up, sub-flows and tear-down written out."""

    def __init__(self, workspace: Workspace, stack: Stack) -> None:
        super().__init__(Session(workspace, stack))
        self._stack = stack
        self.red: StepOutcome | None = None
        self.saved: CaseRun | None = None
        """Once every step has gone through."""
        self._pointed: list[tuple[Pointed, str]] = []
        self._mended: dict[int, list[str]] = {}
        """The warnings of each, such as that a value of the step was never entered."""
        self._version = ""
        self._resumes = False
        """A recorded action has missed its target, so only that is to be pointed out."""
        self._strayed = False
        """A step has been performed that the case does not have."""

    def start(self, at: int | None) -> None:
        """Opens the app afresh, and stops before that step or at a red one."""
        session = Session(replace(self._session.workspace), self._stack)
        if at is not None and not 1 <= at <= len(session.steps) + 1:
            cause = f"the case has no step {at}; it has {len(session.steps)}"
            raise InputError(cause, session.workspace.case)
        self.close()
        self._session, self._version = session, self._case.version if self._case else ""
        self.red, self.saved, self._pointed, self._mended = None, None, [], {}
        self._resumes, self._strayed = False, True
        session.__enter__()
        self._strayed = False
        self._go_on(None if at is None else at - 1)

    def close(self) -> None:
        self._session.close(keep=False)

    @property
    def at(self) -> int:
        """The red step's number, or else the next one's."""
        steps, taken = self._session.steps, self._session.taken
        place = self.red and (self.red.message.file, self.red.message.line)
        own = (n for n, s in enumerate(steps[: taken + 1], 1) if (s.file, s.line) == place)
        return max(own, default=taken + 1)

    def answer(self, request: str, asked: Asked) -> Document:
        match request:
            case "restart":
                self.start(None if (at := asked.number("at")) < 0 else at)
            case "step" | "continue":
                self._require(self._why_stuck() or "Mend this step first." * bool(self.red))
                self._go_on(self._session.taken + 1 if request == "step" else None)
            case "point":
                self._point(asked)
                return self._about_the_case()
            case "mend":
                self._point(asked)
                self._mend()
            case _:
                return super().answer(request, asked)
        return self.look()

    def suggest(self, index: int, seen: int) -> Document:
        """With the value that the paused step most likely has for this control."""
        element, steps = self._element(index, seen), self._session.steps[self.at - 1 :]
        text = None
        if steps and element.role in HOLD_A_VALUE:
            step = steps[0]
            named = [each.value for each in step.data if same(each.key, element.label)]
            unused = [each.value for each in step.data][len(self._pointed) :]
            quotations = [found["text"] for found in QUOTED.finditer(step.intent)]
            text = next(iter([*named, *unused, *quotations]), "")
        return super().suggest(index, seen) | {"text": None if self._resumes else text}

    def perform(self, form: StepForm, seen: int) -> Document:
        self._session.compile(form.step())
        self._strayed |= seen == self._number
        return super().perform(form, seen)

    def _about_the_case(self) -> Document:
        saved = self.saved
        pause = {
            "steps": list(map(_title, self._session.steps)),
            "at": self.at,
            "red": self.red and self.red.to_dict(),
            "stuck": self._why_stuck(),
            "unmendable": self._why_unmendable(),
            "resumes": self._resumes,
            "pointed": [said for _, said in self._pointed],
            "mended": list(self._mended),
            "saved": saved
            and {
                "path": str(saved.script_path),
                "state": str(saved.script_state),
                "diff": saved.diff,
                "warnings": [*saved.result.warnings, *chain(*self._mended.values())],
            },
        }
        return super()._about_the_case() | {"pause": pause}

    def _point(self, asked: Asked) -> None:
        self._require(self._why_stuck() or self._why_unmendable())
        element = self._element(asked.number("index"), asked.number("seen"))
        pointed = Pointed(element=element.id, by_person=True)
        if not self._resumes:
            text = self._session.entry.file.data.template(node_of(asked.text("text")), "the text")
            pointed.action.CopyFrom(action_on(element, text))
        self._pointed.append((pointed, describe_element(element)))

    def _mend(self) -> None:
        pointed, self._pointed = [each for each, _ in self._pointed], []
        number, outcome = self.at, self._session.mend(pointed)
        self.red = outcome if outcome.red else None
        self._resumes &= outcome.red
        self._mended[number] = list(outcome.message.warnings)
        self._review()
        self._go_on(None)

    def _go_on(self, until: int | None) -> None:
        """The script is saved only when the whole case is green, since a mend may be wrong."""
        session = self._session
        self._pointed = []
        while not self.red and session.taken < len(session.steps[:until]):
            self.red = session.replay(session.taken + 1)
            self._resumes = self.red is not None and self._lacks_a_target(self.red.message)
            self._review()
        if not self.red and session.taken == len(session.steps):
            self.red = next(iter(session.review(final=True)), None)
            self.saved = None if self.red else session.save_script()

    def _review(self) -> None:
        """As in a run, a step that only asserts may yet check the error of the one before."""
        ahead = self._session.steps[self._session.taken :][:1]
        if not self.red and all(step.intent or heading(step) for step in ahead):
            self.red = next(iter(self._session.review()), None)

    def _lacks_a_target(self, red: StepResult) -> bool:
        self._session.review()
        recordings = self._session.state.script[red.script_step - 1 : red.script_step]
        return any(len(each.actions) > len(red.actions) for each in recordings)

    def _why_stuck(self) -> str:
        if self._case and self._case.version != self._version:
            return "The case has been edited. Start again to go on."
        return "The app is no longer where the case left it. Start again to go on." * self._strayed

    def _why_unmendable(self) -> str:
        session = self._session
        if self.at > len(session.steps):
            return "The case has no step left."
        if self.at <= session.taken:
            return "This step turned red after it had acted. Pause before it to point at a control."
        step = session.steps[session.taken]
        if step.actions or step.optional or not step.intent:
            return "Only a plain intent is mended by pointing. Edit this step, and start again."
        if self.red and self.red.message.checks:
            return "This step has acted, and its assertion failed. Edit it, or pause before it."
        return ""

    def _require(self, obstacle: str | None) -> None:
        if obstacle:
            raise InputError(obstacle)


def print_pause(out: Terminal, paused: PausedInspector) -> None:
    if paused.red:
        out.line((f"step {paused.at} {paused.red.status}: ", "red"), paused.red.error)
    elif paused.saved:
        saved = paused.saved
        out.line(("every step has passed; ", "green"), f"{saved.script_path}: {saved.script_state}")
        out.diff(saved.diff, indent=2)
    else:
        out.line(f"paused before step {paused.at}")


def _title(step: Step) -> str:
    return without_passwords(step.intent) or heading(step) or condition(step)


@contextmanager
def open_paused(
    workspace: Workspace, at: int | None, stack: Stack | None = None
) -> Iterator[PausedInspector]:
    """With no step's number, it stops only at a red one."""
    with ExitStack() as exits:
        stack = stack or exits.enter_context(Stack.of(workspace.options))
        paused = PausedInspector(workspace, stack)
        exits.callback(paused.close)
        paused.start(at)
        yield paused
