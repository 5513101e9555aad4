"""Writes recorded steps into a case, and makes and verifies its script."""

from collections.abc import Sequence
from dataclasses import replace

from trodden.authoring.session import Session, StepOutcome
from trodden.authoring.workspace import Workspace
from trodden.files.case_edits import append_step
from trodden.hosting.stack import Stack
from trodden.recorder.steps import RecordedStep
from trodden.results import CaseRun
from trodden_core.v1.live_pb2 import Pointed


def write_steps(workspace: Workspace, steps: Sequence[RecordedStep]) -> None:
    assert workspace.case
    for step in steps:
        append_step(workspace.case, step.written, workspace.heading, workspace.options.encoding)


def make_script(
    workspace: Workspace, steps: Sequence[RecordedStep], stack: Stack
) -> CaseRun | StepOutcome:
    """Takes the person's actions again from a clean start, then replays the script of that.

    `steps` are the last of the case's own. Gives the replay, or the step that was red before it.
    """
    with Session(workspace, stack) as session:
        end = len(session.steps) - len(session.entry.file.case.teardown)
        if red := session.replay(end - len(steps)):
            return red
        for step in steps:
            pointed = [Pointed(action=action, by_person=True) for action in step.actions]
            outcome = session.mend(pointed) if pointed else session.replay(session.taken + 1)
            if outcome and outcome.red:
                return outcome
        if red := session.replay() or next(iter(session.review(final=True)), None):
            return red
        session.save_script()
    replaying = replace(workspace, options=replace(workspace.options, mode="replay"))
    return Session(replaying, stack).verify()
