"""Decides what a run does to its script: save it, propose a change, or leave it alone."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from trodden.errors import InputError
from trodden.files.checks import write_check
from trodden.files.script_edits import Edit
from trodden.results import CaseRun, ScriptState
from trodden.running.proposals import Proposal, drop_proposal, drop_unproved, withdraw_proposal
from trodden.suites.loading import Entry
from trodden_core.datamodel.selectors import targets_of
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.screen_pb2 import Target
from trodden_core.v1.script_pb2 import ScriptStep


def edit_for(entry: Entry, result: CaseResult, mode: str) -> Edit:
    """From the script that the run began with to the one that it stands for."""
    steps = list(result.script or result.script_to_review)
    # A run knows nothing of people's additions in agent mode, or once its goal has been edited.
    if mode == "agent" or (steps and _added(steps) < _added(entry.script)):
        steps = _with_additions(steps, entry.script)
    if mode == "replay" or not steps:
        steps = entry.script
    return Edit(entry.script_path, entry.file.case.name, entry.platform, entry.script, steps)


def keep_script(run: CaseRun, entry: Entry, edit: Edit, mode: str, *, update: bool) -> None:
    """New and re-planned steps are saved at once. Healed ones wait for `trodden accept`."""
    unhealed = replace(edit, after=_without_heals(edit.after, run.result))
    heal = replace(edit, before=unhealed.after)
    own = entry.own_script
    try:
        run.script_state = ScriptState.UNCHANGED
        edits = _parted(entry, edit if update else unhealed, own, anew=mode == "agent")
        # The sub-flows' first, since the case's script will lack what they hold.
        diffs = [(each, each.apply()) for each in reversed(edits) if not each.empty]
        if diffs:
            run.script_state = ScriptState.UPDATED if own else ScriptState.RECORDED
            run.diff = "".join(diff for each, diff in diffs if each.before)
        drop_proposal(edit.path, edit.platform)
        if not any(step.passed_over and step.file for step in run.result.steps):
            for path, platform in entry.recordings.sections:
                withdraw_proposal(path, platform, entry.script_path)
        if not (update or heal.empty):
            _propose_all(run, _parted(entry, heal, edits[0].after if edits else own))
    except InputError as error:
        run.script_state = ScriptState.NOT_SAVED
        run.result.warnings.append(f"The script was not saved. {error}")


def _parted(
    entry: Entry, edit: Edit, own: Sequence[ScriptStep], *, anew: bool = False
) -> list[Edit]:
    """The edits of the case's file, which holds `own`, and of its sub-flows' scripts."""
    if edit.empty and not anew:
        return []
    return entry.recordings.parted(edit, own, anew=anew)


def propose_for_review(run: CaseRun, entry: Entry, mode: str) -> None:
    """A failed run writes no script, even with `--update`. It leaves the choice to a person."""
    drop_unproved(entry.script_path, entry.platform)
    for section in entry.recordings.sections:
        drop_unproved(*section)
    if run.result.script_to_review:
        edit, judged = edit_for(entry, run.result, mode), run.result.error.rpartition("; ")[0]
        _propose(run, entry, edit, review=judged)
    else:
        _propose_successor(run, entry)
    _note_a_borrowed_recording(run, entry)


def _note_a_borrowed_recording(run: CaseRun, entry: Entry) -> None:
    red = next((step.script_step for step in run.result.steps if step.error), 0)
    flow = next((step.file for step in run.result.steps if step.script_step == red), "")
    in_a_flow = any(flow == str(use.flow.path) for use in entry.file.uses)
    if in_a_flow and not entry.own_script and any(step.file for step in entry.script):
        run.result.warnings.append(
            f"Another case has recorded {flow}. If it is meant to go differently here, "
            'add "own_recording: true" beside its "use"'
        )


def _propose(run: CaseRun, entry: Entry, edit: Edit, successor: str = "", review: str = "") -> None:
    try:
        _propose_all(run, _parted(entry, edit, entry.own_script), successor, review)
    except InputError as error:
        run.result.warnings.append(f"The proposed script cannot be accepted. {error}")


def _propose_all(run: CaseRun, edits: list[Edit], successor: str = "", review: str = "") -> None:
    changes = [edit for edit in edits if not edit.empty]
    diff = "".join(edit.diff() for edit in changes)
    for edit in changes:
        users = [] if edit is edits[0] else [*filter(None, [run.path]), edits[0].path]
        Proposal(edit, run.path, Path.cwd(), successor, review, users).save()
    if changes:
        run.diff, run.script_state = diff, ScriptState.PROPOSED


def _propose_successor(run: CaseRun, entry: Entry) -> None:
    step = next((step for step in run.result.steps if step.HasField("successor")), None)
    if step is None:
        return
    successor, steps = step.successor, deepcopy(list(entry.script))
    places = [at for at, each in enumerate(steps) if _name(each) == _name(successor.before)]
    if not places:
        return
    place = min(places, key=lambda at: abs(at + 1 - step.script_step))
    steps[place] = successor.after
    for target in (target for later in steps[place + 1 :] for target in targets_of(later)):
        if _identity(target) == _identity(successor.old_target):
            target.CopyFrom(successor.new_target)
    edit = Edit(entry.script_path, entry.file.case.name, entry.platform, entry.script, steps)
    change = f"{successor.old} would become {successor.new}"
    _propose(run, entry, edit, change)


def _identity(target: Target) -> tuple[object, ...]:
    """The same selector may name another control on another screen."""
    known = target.fingerprint
    return target.selector, known.key, known.link, known.section, list(known.near)


def _without_heals(steps: Sequence[ScriptStep], result: CaseResult) -> list[ScriptStep]:
    kept = list(steps)
    for position, step in enumerate(result.steps):
        if step.HasField("heal"):
            # A loop's rounds are many results, and one step of the script.
            place = step.script_step - 1 if step.script_step else position
            same = [i for i, other in enumerate(steps) if _name(other) == _name(step.heal.after)]
            if same:
                kept[min(same, key=lambda index: abs(index - place))] = step.heal.before
    return kept


def _name(step: ScriptStep) -> tuple[str, str]:
    return step.digest, step.intent


def _added(steps: Sequence[ScriptStep]) -> int:
    return sum(not step.digest for step in steps)


def _with_additions(planned: list[ScriptStep], old: Sequence[ScriptStep]) -> list[ScriptStep]:
    """The planned steps, with the steps and checks that people added to the old ones."""
    steps: list[ScriptStep] = []
    rest = [deepcopy(step) for step in planned if step.digest]
    for index, step in enumerate(old):
        if not step.digest:
            steps.append(step)
            continue
        at = next((i for i, new in enumerate(rest) if new.intent == step.intent), None)
        if at is not None:
            if rest[at].digest == step.digest:
                known = [_meaning(check) for check in rest[at].checks]
                rest[at].checks.extend(c for c in step.checks if _meaning(c) not in known)
            steps, rest = steps + rest[: at + 1], rest[at + 1 :]
        elif rest and all(rest[0].intent != later.intent for later in old[index + 1 :]):
            steps.append(rest.pop(0))  # The same step, reworded.
    return steps + rest


def _meaning(check: Check) -> object:
    return check.sentence or write_check(check)
