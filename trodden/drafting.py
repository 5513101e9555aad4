"""Turns a requirements document into case files for review, and tries them on the app."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import grpc

from trodden.checking import check_suite
from trodden.errors import InputError, ModelUnavailable, file_errors
from trodden.files.cases import KEYS
from trodden.files.data import read_data_file
from trodden.files.document import read_document
from trodden.files.emit import Plain, lines_of
from trodden.files.requirements import Requirement, read_requirements
from trodden.files.text import encode_new, read_text, write_atomically
from trodden.files.variables import Data
from trodden.hosting.in_process import InProcess
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden_core.secrecy.passwords import passwords_in
from trodden_core.text import shorten, templates
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.planner_pb2 import DraftCaseRequest

SECRET = "APP_PASSWORD"
"""The environment variable that stands for a password which the document spells out."""
_LONGEST = 1000


@dataclass(frozen=True)
class Draft:
    requirement: Requirement
    path: Path | None = None
    problem: str = ""
    new: bool = True


def draft_cases(document: Path, folder: Path, options: RunOptions) -> Iterator[Draft]:
    """One for each requirement. A requirement that a case in `folder` quotes is passed over."""
    requirements = read_requirements(document, options.encoding)
    data = read_data_file(options.data, options.encoding) if options.data else {}
    variables = Data({}, data).draw("")
    names = [variable.name for variable in variables if ":" not in variable.name]
    earlier = {
        path: read_text(path, options.encoding).text for path in sorted(folder.glob("*.yaml"))
    }
    with InProcess(options.model_url, options.model_name) as services:
        for requirement in requirements:
            words = _concealed(requirement.words)
            comment = f"# Requirement: {''.join(filter(str.isprintable, words))}\n"
            if path := next((p for p, text in earlier.items() if comment in text), None):
                yield Draft(requirement, path, new=False)
                continue
            if len(words) > _LONGEST:
                yield Draft(requirement, problem=f"it has over {_LONGEST:,} characters; split it")
                continue
            try:
                reply = services.planner.DraftCase(DraftCaseRequest(requirement=words, data=names))
            except grpc.RpcError as error:
                raise ModelUnavailable(error.details()) from None
            text = comment + _written(reply.case, requirement, options.app)
            if problem := reply.problem or _problem_in(text, options):
                yield Draft(requirement, problem=problem)
            else:
                content = encode_new(text, options.encoding)
                yield Draft(requirement, _save(content, reply.case.name, folder))


def unproved(paths: Iterable[Path], options: RunOptions) -> Iterator[tuple[Path, str]]:
    """Those that are still marked as drafts, each with why it cannot be run, if it cannot."""
    for path in dict.fromkeys(paths):
        if "draft" not in read_document(path, options.encoding).root.fields("a case", KEYS):
            continue
        try:
            load_suite(replace(options, cases=(path,))).problems.raise_any()
        except InputError as error:
            yield path, error.problems[0].split(": ", 1)[-1]
        else:
            yield path, ""


def _concealed(words: str) -> str:
    template = templates.escape(words)
    for password in passwords_in(words):
        template = template.replace(password, templates.placeholder(f"secret:{SECRET}"))
    return template


def _written(case: Case, requirement: Requirement, app: str | None) -> str:
    steps: list[Plain] = []
    for step in case.steps:
        checks: list[Plain] = [each.sentence for each in step.assertions]
        steps.append({k: v for k, v in (("intent", step.intent), ("assert", checks)) if v})
    fields: dict[str, Plain] = {
        "case": case.name or shorten(requirement.heading) or "Draft",
        "draft": "true",
        "priority": requirement.priority,
        "app": app,
        "steps": steps,
    }
    return "\n".join(lines_of({key: value for key, value in fields.items() if value})) + "\n"


def _problem_in(text: str, options: RunOptions) -> str:
    """What `trodden check` would say of it."""
    with tempfile.TemporaryDirectory() as scratch, _any_secret():
        path = Path(scratch, "draft.yaml")
        path.write_bytes(encode_new(text, options.encoding))
        alone = replace(options, cases=(path,))
        try:
            check_suite(load_suite(alone, need_device=False), alone)
        except InputError as error:
            cause = error.problems[0].split(": ", 1)[-1]
            return f"its draft is no valid case: {cause}"
    return ""


@contextmanager
def _any_secret() -> Iterator[None]:
    """Checking needs the variable to be set. The app must never be sent this value."""
    if SECRET in os.environ:
        yield
        return
    os.environ[SECRET] = "a stand-in for the check"
    try:
        yield
    finally:
        del os.environ[SECRET]


def _save(data: bytes, name: str, folder: Path) -> Path:
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-")[:50] or "draft"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in count(1))
    path = next(path for path in paths if not path.exists())
    with file_errors("cannot be written", path):
        write_atomically(path, data)
    return path
