"""Reads what a draft begins with: the steps and script of a case file, or of an earlier draft."""

from dataclasses import replace
from pathlib import Path

from trodden.errors import InputError
from trodden.files.data import secrets_among
from trodden.mcp_server.draft import Draft, Origin
from trodden.mcp_server.project import Project
from trodden.mcp_server.steps import listed, read_content
from trodden.suites.loading import load_suite
from trodden_core.cases.flow import descend


def of_case(project: Project, path: Path) -> Origin:
    if not path.is_file():
        raise InputError("there is no such case", path)
    options = replace(project.options(), cases=(path,), mode="auto")
    suite = load_suite(options)
    suite.problems.raise_any()
    entry, heading = suite.entries[0], read_content(path, options.encoding)[1]
    if heading.keys() & {"goal", "rows"}:
        raise InputError('a case with "goal" or "rows" can be run, but not opened', path)
    secrets = secrets_among(variable.name for variable in entry.variables(0))
    project.conceal(secrets)
    own = [at for at, step in enumerate(entry.script) if step.digest]
    last = len(list(descend(entry.file.case.teardown)))
    teardown = entry.script[own[-last] :] if 0 < last <= len(own) else []
    steps = [_keyed(step) for step in listed(heading.pop("steps"))]
    return Origin(heading, steps, entry.script, teardown, path, secrets, entry.files)


def of_draft(draft: Draft) -> Origin:
    script = [each for step in (*draft.setup, *draft.steps) for each in step.script]
    steps = [step.written for step in draft.steps]
    heading = dict(draft.origin.heading)
    return replace(draft.origin, heading=heading, steps=steps, script=script, healed=draft.healed)


def _keyed(step: object) -> dict[str, object]:
    """A verb that takes nothing may stand alone, as in "- back"."""
    return (
        {k.casefold(): v for k, v in step.items()} if isinstance(step, dict) else {str(step): None}
    )
