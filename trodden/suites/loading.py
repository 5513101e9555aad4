"""Reads everything that a run needs, and makes the executor's jobs from it."""

import glob
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.cases import CaseFile, CaseSource, Shared, case_of_goal
from trodden.files.data import leaves, read_data_file, read_tree, secrets_among
from trodden.files.discovery import find_cases
from trodden.files.flows import Flows
from trodden.files.script_paths import flow_script, place_scripts
from trodden.files.scripts import Script, read_script
from trodden.files.shared_recordings import SharedRecordings
from trodden.files.uploads import file_in, find_uploads
from trodden.results import plural
from trodden.suites.device_choice import Place, places_of
from trodden.suites.hooks import read_hooks
from trodden.suites.options import MODES, RunOptions
from trodden.suites.selection import describe_selection, select_cases
from trodden_core.cases import baselines
from trodden_core.cases.exactness import needs_no_script
from trodden_core.cases.flow import walk
from trodden_core.collector import collector_paused
from trodden_core.datamodel.placement import platform_of
from trodden_core.lexicon import LexiconError, lexicon
from trodden_core.rpc.blobs import MAX_BLOB_BYTES
from trodden_core.text import shorten, templates
from trodden_core.v1.case_pb2 import Step, Variable
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Actor, Job, Options, Problem
from trodden_core.v1.script_pb2 import ScriptStep

MAX_BASELINE_BYTES = 24 * 1024**2
_NAMED = re.compile(rb"\$\{([^{}]+)\}")


@dataclass
class Entry:
    """One run of a case, on one platform."""

    file: CaseFile
    devices: tuple[str, ...]
    """Any one of them will do."""
    platform: str
    app: App
    """Its id is still a template."""
    options: Options
    script_path: Path
    script: list[ScriptStep] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)
    """What it uploads or installs, by the names that it uses."""
    actors: Sequence[Actor] = ()
    """One with no device has a browser like the first one's."""
    own_script: list[ScriptStep] = field(default_factory=list)
    """As its file has it, without the recordings that `script` has from its sub-flows."""
    recordings: SharedRecordings = field(default_factory=SharedRecordings)

    @property
    def device(self) -> str:
        return self.devices[0]

    @property
    def folder(self) -> Path:
        """Where the files that the case names are."""
        return self.file.path.parent if self.file.path else Path()

    def baseline_templates(self) -> set[str]:
        checks = [each.check for step in walk(self.file.case) for each in step.assertions]
        checks += [check for step in self.script for check in step.checks]
        return {check.visual.baseline for check in checks if check.HasField("visual")}

    def variables(self, seed: int) -> list[Variable]:
        name = self.file.path.stem if self.file.path else ""
        return self.file.data.draw(f"{seed}/{name}/{self.file.case.name}")

    def job(self, seed: int, mode: str, script: Sequence[ScriptStep] | None = None) -> Job:
        variables = self.variables(seed)
        job = Job(
            case=self.file.case,
            variables=variables,
            script=[] if mode == "agent" else self.script if script is None else script,
            mode=MODES[mode],
            device=self.device,
            app=self.app,
            options=self.options,
            actors=self.actors,
        )
        for actor in job.actors[1:]:
            actor.device = actor.device or self.device
        for app in (job.app, *(actor.app for actor in job.actors[1:])):
            app.id = templates.render(app.id, {v.name: v.value for v in variables})
        return job

    def join_scripts(self, read: Callable[[Path], Script] = read_script) -> None:
        """Takes in its sub-flows' recordings, as they are now."""
        self.script = self.recordings.joined(self.own_script, read)
        recorded = b"".join(step.SerializeToString() for step in self.script)
        names = dict.fromkeys(_NAMED.findall(recorded))
        self.file.data.offer(name.decode(errors="replace") for name in names)

    def errors(self, problems: Iterable[Problem]) -> Iterator[InputError]:
        for problem in problems:
            path = problem.file or (self.script_path if problem.in_script else self.file.path)
            yield InputError(problem.message, path, problem.line)


@dataclass
class Suite:
    entries: list[Entry]
    notes: list[str]
    """What a person should know, such as files that were passed over."""
    problems: Problems
    """Of the cases that could not be read. The executor may find more in the others."""
    flows: list[Path] = field(default_factory=list)
    """The sub-flows that lie among the cases, used or not."""
    shared: Shared = field(default_factory=Shared)
    outlines: list[CaseFile] = field(default_factory=list)
    """All the cases, since each one's path affects where the scripts go."""
    chosen: list[CaseFile] = field(default_factory=list)


@collector_paused()
def load_suite(options: RunOptions, *, need_device: bool = True) -> Suite:
    """Raises `InputError` for a mistake that concerns no one case."""
    suite = outline_suite(options)
    load_cases(suite, suite.chosen, options, need_device)
    return suite


@collector_paused()
def outline_suite(options: RunOptions) -> Suite:
    """With its cases found and chosen, and as yet no entries."""
    try:
        lexicon()
    except LexiconError as error:
        raise InputError(str(error)) from None
    suite = Suite([], [], Problems(), shared=shared_by(options))
    if options.server and options.model_url:
        suite.notes.append("the model's address is not used: a --server has its own planner")
    if options.project.environment:
        suite.notes.append(f"environment {options.project.environment} of {options.project.path}")
    _choose_cases(options, suite)
    return suite


@collector_paused()
def load_cases(
    suite: Suite, chosen: Iterable[CaseFile], options: RunOptions, need_device: bool
) -> None:
    for_executor, read = options.for_executor(), cache(read_script)
    whole: dict[CaseFile, CaseFile] = {}
    for file in chosen:
        with suite.problems.caught():
            whole[file] = file.source.read(file.row, suite.shared) if file.source else file
    paths = place_scripts([whole.get(f, f) for f in suite.outlines], options.scripts, read)
    for outline, path in zip(suite.outlines, paths, strict=True):
        if outline not in whole:
            continue
        with suite.problems.caught():
            entries = [
                _entry(whole[outline], place, for_executor, path, options)
                for place in _places(whole[outline], options, need_device, suite.notes)
            ]
            for entry in entries:
                _load_script(entry, options.mode, read, suite.notes)
                _find_files(entry, options.seed)
            suite.entries += entries
    suite.notes[:] = dict.fromkeys(suite.notes)


def shared_by(options: RunOptions) -> Shared:
    project = options.project
    overrides = read_data_file(options.data, options.encoding) if options.data else {}
    flows = Flows(project.path and project.path.parent, options.encoding)
    shared = Shared(overrides, project.data, project.apps, project.start, flows)
    shared.sessions = project.sessions
    shared.hooks = read_hooks(options, shared)
    return shared


def shared_secrets(options: RunOptions) -> set[str]:
    """The environment variables that the project's data and log-ins name."""
    shared = shared_by(options)
    logins = [read_tree(each["with"]) for each in shared.sessions.values() if "with" in each]
    trees = (shared.data, shared.overrides, *logins)
    texts = (value.value for tree in trees for _, value in leaves(tree))
    return secrets_among(templates.names(" ".join(texts)))


def entry_for(file: CaseFile, place: Place, script_path: Path, options: RunOptions) -> Entry:
    """For a case that is no part of a suite."""
    entry = _entry(file, place, options.for_executor(), script_path, options)
    _load_script(entry, options.mode, read_script, [])
    _find_files(entry, options.seed)
    return entry


def _entry(file: CaseFile, place: Place, own: Options, script: Path, options: RunOptions) -> Entry:
    entry = Entry(file, place.devices, place.platform, place.app, own, script, actors=place.actors)
    platforms = {a.name: platform_of(a.device) or place.platform for a in (Actor(), *place.actors)}
    project = options.project.path and options.project.path.parent
    path_of = partial(flow_script, folder=options.scripts, project=project)
    entry.recordings = SharedRecordings.of(file, platforms, path_of)
    return entry


def without_passwords(words: str) -> str:
    """An intent or a goal as the executor would show it, for what only the client reports."""
    from trodden_core.cases.values import Values

    return Values([]).enter(Step(intent=words), words).intent


def _choose_cases(options: RunOptions, suite: Suite) -> None:
    selection = describe_selection(options)
    if options.goal is not None:
        if selection:
            raise InputError(f"{selection} chooses among case files, so not with --goal")
        file = case_of_goal(options.goal, suite.shared)
        file.case.name = shorten(without_passwords(options.goal))
        suite.outlines = suite.chosen = [file]
        return
    suite.outlines = list(_outlines(options, suite))
    try:
        suite.chosen = select_cases(options, suite.outlines)
    except InputError:
        suite.problems.raise_any()  # The case that is asked for may be one that cannot be read.
        raise
    if (chosen := len(suite.chosen)) < len(suite.outlines):
        suite.notes.append(f"{chosen:,} of {len(suite.outlines):,} cases match {selection}")


def _outlines(options: RunOptions, suite: Suite) -> Iterator[CaseFile]:
    project = options.project
    if not (paths := options.cases or project.cases):
        raise InputError("name the case files or folders to run, or give --goal, but not both")
    others = [*filter(None, [options.data, options.dialogs]), *project.files]
    found = find_cases(paths, others, options.encoding)
    suite.flows = found.flows
    rows, errors = set(), {}
    for path in found.cases:
        try:
            source = CaseSource(path, options.encoding)
        except InputError as error:
            errors[path] = error
            continue
        rows.add(source.rows_path)
        yield from map(source.outline, source.rows)
    # A file of rows with a column such as "intent" looks like a broken case.
    suite.problems.add(error for path, error in errors.items() if path.resolve() not in rows)
    skipped = [path for path in found.skipped if path.resolve() not in rows]
    suite.notes += [f"{path}: skipped, since it is not a case" for path in skipped]
    suite.notes += [
        f"{path}: not used; run its cases by themselves, or give --project"
        for path in found.projects
        if not (project.path and path.samefile(project.path))
    ]


def _places(
    file: CaseFile, options: RunOptions, need_device: bool, notes: list[str]
) -> list[Place]:
    file.case.labels[:] = dict.fromkeys([*file.case.labels, *options.labels])
    places = places_of(file, options, need_device)
    if file.source and (unused := file.source.unused_columns(file)):
        notes.append(f"{file.path}: no step uses {', '.join(unused)} of its rows")
    if options.every_device:
        left = [d for d in options.devices if all(d not in place.devices for place in places)]
        notes += [f"{file.path}: not run on {d}, for which it names no app" for d in left]
    return places


def _load_script(entry: Entry, mode: str, read: Callable[[Path], Script], notes: list[str]) -> None:
    try:
        sections = read(entry.script_path).sections
        entry.own_script = sections.get(entry.platform, [])
        entry.join_scripts(read)
    except InputError as error:
        if mode != "agent":
            raise
        notes.append(f"{error.problems[0]} (ignored in agent mode, and not replaced)")
        return
    if mode == "replay" and not (entry.script or needs_no_script(entry.file.case)):
        lacks = f"has no steps for {entry.platform}" if sections else "does not exist"
        cause = f"nothing to replay: {entry.script_path} {lacks}; record it without --mode replay"
        raise InputError(cause, entry.file.path)
    if mode == "replay" and (untried := sum(step.untried for step in entry.script)):
        steps = plural(untried, "conditional or optional step")
        notes.append(f"{entry.script_path}: no run has recorded {steps} yet")


def _find_files(entry: Entry, seed: int) -> None:
    case, folder, variables = entry.file.case, entry.folder, entry.variables(seed)
    values = {variable.name: variable.value for variable in variables if not variable.secret}
    entry.files |= find_uploads(templates.render(case.goal, values), [], folder)
    for step in walk(case):
        data = (templates.render(datum.value, values) for datum in step.data)
        entry.files |= find_uploads(templates.render(step.intent, values), data, folder)
        for each in (each for each in step.actions if each.action.HasField("upload")):
            name = templates.render(each.action.upload.file, values)
            if not (path := file_in(folder, name)):
                cause = f"there is no file {name} in or under the case's folder to upload"
                raise InputError(cause, step.file or entry.file.path, each.line)
            entry.files[name] = path
    for action in (recorded.action for step in entry.script for recorded in step.actions):
        name = templates.render(action.upload.file, values)
        if name and (path := file_in(folder, name)):
            entry.files[name] = path
    entry.files |= find_baselines(entry)
    others = [(platform_of(actor.device), actor.app.install) for actor in entry.actors]
    for platform, name in (e for e in [(entry.platform, entry.app.install), *others] if e[1]):
        node = entry.file.install.get(platform) or entry.file.install[""]
        if not (path := node.file('"install"')).is_file():
            raise node.error(f"there is no file {path} to install")
        entry.files[name] = path
    for path in entry.files.values():
        if path.stat().st_size > MAX_BLOB_BYTES:
            raise InputError(f"larger than the limit of {MAX_BLOB_BYTES >> 30} GB", path)


def find_baselines(entry: Entry) -> dict[str, Path]:
    """By their names among a job's files. Only the device knows its size, so all sizes are sent."""
    folder, found = entry.folder, {}
    for template in entry.baseline_templates():
        for pattern in (template, baselines.variant(template, entry.platform, "${size}")):
            wildcards = templates.PLACEHOLDER.sub("*", glob.escape(pattern))
            for name in glob.glob(wildcards, root_dir=folder, include_hidden=True):  # noqa: PTH207
                if (path := folder / name).is_file():
                    if path.stat().st_size > MAX_BASELINE_BYTES:
                        raise InputError(
                            f"a baseline may have at most {MAX_BASELINE_BYTES >> 20} MB", path
                        )
                    found[baselines.PREFIX + name.replace("\\", "/")] = path
    return found
