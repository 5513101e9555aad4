"""Saves a draft as a case and its script, once the two have replayed from a clean start."""

import re
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from trodden.errors import InputError, file_errors
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.emit import lines_of
from trodden.files.patch import patch
from trodden.files.script_edits import Edit
from trodden.files.script_paths import place_scripts
from trodden.files.scripts import SUFFIX, read_script
from trodden.files.text import encode_new, write_atomically
from trodden.hosting.stack import Stack
from trodden.mcp_server.draft import Draft, Stopped, Taken
from trodden.mcp_server.project import Project
from trodden.mcp_server.replies import failure_lines, red_step
from trodden.mcp_server.steps import Written, listed, read_content
from trodden.results import CaseRun, plural
from trodden.running.progress import Progress
from trodden.running.proposals import drop_proposal
from trodden.running.suite_run import SuiteRun
from trodden.suites.loading import entry_for, load_suite
from trodden_core.cases.check_base import ALREADY_HELD
from trodden_core.cases.checks import kind_of
from trodden_core.cases.flow import walk
from trodden_core.cases.values import Values
from trodden_core.v1.case_pb2 import Case, Variable
from trodden_core.v1.result_pb2 import CheckResult

_NO_CASE = re.compile(r"(\.script|\.flow|^trodden)\.ya?ml$", re.IGNORECASE)
_OWN_DATA = "Let the case create what it changes."
_REPEATABLE = (
    "A replay meets the data that your steps left, and draws new ${random_…} values. "
    f"{_OWN_DATA} Spell out no id or count. open(upto=N) goes back to step N. "
    "If it can run only once for each reset of the app, save with verify=false."
)


def destination(project: Project, draft: Draft, name: str, file: str, overwrite: bool) -> Path:
    stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-")[:60].strip("-")
    if not stem:
        raise InputError("give the case a name")
    origin = draft.origin
    path = project.cases / f"{stem}.yaml"
    if origin.path and name == origin.heading.get("case"):
        path = origin.path
    path = project.path(file) if file else project.inside(path)
    hidden = any(
        part.startswith(".") for part in path.resolve().relative_to(project.root.resolve()).parts
    )
    if path.suffix not in (".yaml", ".yml") or _NO_CASE.search(path.name) or hidden:
        raise InputError("is no name for a case; give one such as cases/login.yaml", path)
    with file_errors("cannot be written", path):
        if not path.exists():
            return path
    if "case" not in (old := read_content(path, project.options().encoding)[1]):
        raise InputError("is not a case, so it is not replaced", path)
    if not overwrite:
        raise InputError(
            "exists; choose another name, or replace its steps with overwrite=true", path
        )
    if draft.healed:
        raise InputError("a step has healed, and only a person accepts that; use run, then explain")
    if lost := sorted(old.keys() - origin.heading.keys() - {"case", "draft", "steps"}):
        raise InputError(f'would lose its "{lost[0]}"; begin with open(case=…, upto=0)', path)
    return path


def require_proof(steps: Sequence[tuple[int, Taken]], generated: Collection[str]) -> None:
    for number, step in steps:
        if step.error or step.unfinished:
            why = step.error or "it is not finished"
            raise InputError(f"step {number} is red ({why}); mend it, or give leave_out=[{number}]")
    if not any(_came_true(check, generated) for _, step in steps for check in step.checks):
        raise InputError(
            "not saved: the case would pass with the feature broken. Assert something that only "
            "becomes true through its steps"
        )


def _came_true(result: CheckResult, generated: Collection[str]) -> bool:
    """Through its own step, or an earlier one: what it denies was seen, or it reads new data."""
    if result.weak != ALREADY_HELD:
        return not result.weak
    return kind_of(result.check).negative or any(each in result.expected for each in generated)


def save_case(
    project: Project,
    stack: Stack,
    draft: Draft,
    steps: Sequence[tuple[int, Taken]],
    path: Path,
    name: str,
    *,
    verify: bool,
) -> Iterator[str]:
    """`steps` have the numbers that the agent knows them by. The app must be closed."""
    options, platform = draft.session.workspace.options, draft.session.entry.platform
    content = _content(draft.origin.heading, name, [step.written for _, step in steps], verify)
    taken = [*draft.setup, *(step for _, step in steps)]
    script = [each for step in taken for each in step.script] + draft.origin.teardown_script
    old = read_content(path, options.encoding) if path.exists() else ("", {})
    data = encode_new(_text(path, *old, content), options.encoding)
    replay = replace(
        project.options(),
        app=options.app,
        device=draft.session.entry.devices[:1],
        mode="replay",
        scripts=None,
        retries=0,
    )
    with _on_trial(data, Edit(path, name, platform, [], script)) as trial:
        replay = replace(replay, cases=(trial,))
        (suite := load_suite(replay)).problems.raise_any()
        if suite.shared.hooks and (hooks := draft.session.workspace.hooks):
            suite.shared.hooks.app = hooks.app
        run = SuiteRun(suite, replay, Progress()).run(stack).cases[0] if verify else None
    if run and not run.green:
        raise Stopped("\n".join(_replay_failure(run, draft.setup, steps)))

    file = replace(suite.entries[0].file, path=path)
    script_path = project.inside(place_scripts([file], options.scripts, read_script)[0])
    entry = entry_for(file, draft.session.workspace.place, script_path, options)
    whole = Edit(script_path, name, platform, [], script)
    edits = entry.recordings.parted(whole, entry.own_script, anew=True)
    for edit in [each for each in reversed(edits) if project.inside(each.path)]:
        edit.apply()
    with file_errors("cannot be written", path):
        write_atomically(path, data)
    drop_proposal(script_path, platform)
    how = "it replayed from a clean start" if run else "it is a draft until a run proves it"
    yield f"Saved {path} and its script, {plural(len(steps), 'step')}; {how}."
    if lost := [each for each in _assertions(old[1]) if each not in _assertions(content)]:
        yield f"Warning: it has lost {plural(len(lost), 'assertion')} that it had; tell the user."
    yield from _warnings(run, steps, file.case, file.data.draw(""))


def _content(heading: Written, name: str, steps: list[Written], verified: bool) -> Written:
    rest = {key: value for key, value in heading.items() if key not in ("case", "draft")}
    teardown = {"teardown": rest.pop("teardown")} if "teardown" in rest else {}
    mark = {} if verified else {"draft": "true"}
    return {"case": name, **mark, **rest, "steps": steps, **teardown}


def _assertions(content: Written) -> list[object]:
    steps = (step for step in listed(content.get("steps")) if isinstance(step, dict))
    return [each for step in steps for each in listed(step.get("assert"))]


@contextmanager
def _on_trial(case: bytes, script: Edit) -> Iterator[Path]:
    """Both under another name beside `script.path`, to find the same sub-flows and files."""
    path = script.path
    trial = path.with_name(f".trodden-{secrets.token_hex(6)}.yaml")
    script = replace(script, path=trial.with_name(trial.stem + SUFFIX))
    try:
        with file_errors("cannot be written", path):
            write_atomically(trial, case)
        script.apply()
        yield trial
    except InputError as error:
        raise InputError(f"not saved: {error}".replace(trial.stem, path.stem)) from None
    finally:
        drop_proposal(script.path, script.platform)
        for each in (trial, script.path):
            with suppress(OSError):
                each.unlink()


def _text(path: Path, old_text: str, old: Written, content: Written) -> str:
    """A file that is replaced keeps its comments and layout, where that can be done."""
    if old:
        patched = patch(parse_document(old_text, path), old, content)
        with suppress(InputError):
            if plain(parse_document(patched, path).root) == content:
                return patched
    return "".join(f"{line}\n" for line in lines_of(content))


def _replay_failure(
    run: CaseRun, setup: Sequence[Taken], steps: Sequence[tuple[int, Taken]]
) -> Iterator[str]:
    red = red_step(run)
    numbers = [n for n, step in [*((0, each) for each in setup), *steps] for _ in step.script]
    number = numbers[red.script_step - 1 : red.script_step] if red else []
    yield "Not saved: the replay failed" + "".join(f" at step {each}" for each in number if each)
    yield from failure_lines(red) if red else [run.result.error]
    yield _REPEATABLE


def _warnings(
    run: CaseRun | None,
    steps: Sequence[tuple[int, Taken]],
    case: Case,
    variables: Sequence[Variable],
) -> Iterator[str]:
    proved = max((n for n, step in steps if not all(c.weak for c in step.checks)), default=0)
    after = [step for number, step in steps if number > proved]
    if after and not after[-1].checks:
        yield f"Warning: nothing checks what step {steps[-1][0]} does."
    elif after:
        yield "Warning: its last assertions are weak. Be sure that a broken app would fail them."
    again = [check for result in (run.result.steps if run else ()) for check in result.checks]
    first = {c.check.sentence or c.expected for _, step in steps for c in step.checks if not c.weak}
    for check in (c for c in again if c.weak and (c.check.sentence or c.expected) in first):
        yield f"Warning: in the replay, {check.expected}: {check.weak}. {_OWN_DATA}"
    values = Values(variables)
    for step in walk(case):
        values.enter(step, step.intent)
    from_outside = {v.value for v in variables if v.secret or v.generated}
    if any(not any(each in secret for each in from_outside) for secret in values.redactor.secrets):
        yield "Warning: the case spells out a password; the user should make it a ${secret:NAME}."
