"""One recording from start to end, as the terminal shows it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from trodden.authoring.session import Session, StepOutcome
from trodden.authoring.workspace import Workspace
from trodden.errors import InputError, Unreachable
from trodden.files.case_edits import require_appendable, written_steps
from trodden.files.emit import item_lines
from trodden.hosting.stack import Stack
from trodden.inspector.server import serve_page
from trodden.recorder.picture import RecordingInspector
from trodden.recorder.recording import Act, Recording
from trodden.recorder.saving import make_script, write_steps
from trodden.recorder.steps import RecordedStep, StepWriter
from trodden.recorder.window import Window, watched
from trodden.results import plural
from trodden.terminal import Terminal
from trodden_core.datamodel.actions import type_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.secrecy.redaction import Redactor

_HOW = (
    "Use the app in the window. Alt-click a text, a cell or a field to check it, and "
    "Shift-Alt-click a list to check its length. Close the window, or press Ctrl-C, to save."
)
_AGAIN = (
    "The case is saved. If the app kept what you entered, reset it or use data such as "
    "${random_int}; `trodden run --debug` then records the script, or stops at the step."
)


class Recorder:
    def __init__(self, case: Path, **flags: Any) -> None:
        self._case, self._flags, self._out = case, flags, Terminal()
        self._workspace = Workspace.for_tool(case, **flags)
        self._recording = Recording()

    def run(self, *, through_picture: bool = False, port: int = 0) -> str:
        """The status of the clean replay, or "empty"."""
        workspace = self._workspace
        require_appendable(self._case, workspace.options.encoding)
        device = workspace.place.devices[0]
        in_a_window = workspace.place.platform == "web" and not through_picture
        if in_a_window and not _has_a_display():
            raise InputError("there is no display for a window; add --serve to use the picture")
        with Stack.of(workspace.options) as stack:
            with self._opened(watched(device) if in_a_window else device, stack) as session:
                try:
                    if in_a_window:
                        self._watch(session)
                    else:
                        serve_page(RecordingInspector(session, self._recording), port)
                finally:
                    steps = self._save()
            return self._verify(steps, device, stack) if steps else "empty"

    @contextmanager
    def _opened(self, device: str, stack: Stack) -> Iterator[Session]:
        """From a clean start, and after the steps that the case already has."""
        continues = written_steps(self._case, self._workspace.options.encoding)
        load = Workspace.to_replay if continues else Workspace.for_tool
        with Session(load(self._case, **self._flags | {"device": device}), stack) as session:
            if red := session.replay(len(session.steps) - len(session.entry.file.case.teardown)):
                if red.status == "blocked":
                    raise Unreachable(red.error)
                cause = f"it cannot be continued, since this step fails: {red.error}"
                raise InputError(cause, red.message.file or self._case, red.message.line)
            if continues:
                session.watch(0)  # What the replay did is not the person's.
            yield session

    def _watch(self, session: Session) -> None:
        """Ctrl-C must not cut a reply short, which may hold the last gestures."""
        stop = threading.Event()
        earlier = {
            s: signal.signal(s, lambda *_: stop.set()) for s in (signal.SIGINT, signal.SIGTERM)
        }
        self._out.line(_HOW)
        try:
            for act in Window(session, self._recording).watch(stop.is_set):
                self._echo(act)
        finally:
            for number, handler in earlier.items():
                signal.signal(number, handler)

    def _echo(self, act: Act) -> None:
        if act.check:
            said = f"check: {item_lines(act.check)[0][2:]}"
        elif not act.kind:
            said = "no check can be written for that"
        elif act.lacks_a_target:
            return
        else:
            target = describe_element(act.element) if act.index is not None else ""
            said = f"{type_of(act.action).verb(act.action)} {target}".strip()
        passwords = (each.action.input_text.text for each in self._recording.acts if each.is_secret)
        redactor = Redactor()
        redactor.add({f"${{password {at}}}": text for at, text in enumerate(passwords, 1)})
        self._out.line((redactor.text(said), "dim"), indent=2)

    def _save(self) -> list[RecordedStep]:
        out, writer = self._out, StepWriter(self._recording)
        if not (steps := writer.steps()):
            out.line("Nothing was recorded.")
            return []
        lines = [line for step in steps for line in item_lines(step.written)]
        for line in ["", *lines, ""]:
            out.line(line, indent=2 * bool(line))
        write_steps(self._workspace, steps)
        out.line(f"Saved {plural(len(steps), 'step')} to ", (str(self._case), "bold"), ".")
        if writer.unnamed:
            left_out = plural(writer.unnamed, "action")
            out.line(("warning: ", "yellow"), f"left out {left_out} whose target has no name")
        if not any("assert" in step.written for step in steps):
            out.line(("warning: ", "yellow"), "these steps check nothing, so they prove little")
        for name in self._recording.variables.values():
            if any(f"secret:{name}}}" in line for line in lines):
                out.line(f"A run reads a password from the environment: export {name}=…")
        return steps

    def _verify(self, steps: list[RecordedStep], device: str, stack: Stack) -> str:
        out = self._out
        out.line(("Taking the steps again from a clean start, then replaying their script.", "dim"))
        workspace = Workspace.to_replay(self._case, **self._flags | {"device": device})
        made = make_script(workspace, steps, stack)
        if isinstance(made, StepOutcome):
            place = f"{made.message.file or self._case}:{made.message.line}"
            out.line((f"{made.status}: ", "bold red"), f"{place}: {made.error}")
        elif made.green:
            out.line(("verified: ", "bold green"), f"{made.script_path} replays")
            return made.status
        else:
            out.line((f"the replay {made.status}: ", "bold red"), made.result.error)
        out.line(_AGAIN)
        return made.status


def _has_a_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
