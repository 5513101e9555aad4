"""Reads everything that a run needs, and makes the executor's jobs from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.cases import CaseFile, case_of_goal, read_case
from trodden.files.data import read_data_file
from trodden.files.emit import Plain
from trodden.files.finding import file_in, find_cases, find_uploads, place_scripts
from trodden.files.nodes import Node, Scalar, did_you_mean
from trodden.files.scripts import Script, read_script, write_steps
from trodden.options import MODES, RunOptions, is_web_address
from trodden_core import templates
from trodden_core.enums import PLATFORMS
from trodden_core.text import shorten
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.device_pb2 import App
from trodden_core.v1.executor_pb2 import Job, Options, Problem
from trodden_core.v1.script_pb2 import ScriptStep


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

    @property
    def device(self) -> str:
        return self.devices[0]

    def job(self, seed: int, mode: str, script: Sequence[ScriptStep] | None = None) -> Job:
        name = self.file.path.stem if self.file.path else ""
        variables = self.file.data.draw(f"{seed}/{name}/{self.file.case.name}")
        job = Job(
            case=self.file.case,
            variables=variables,
            script=[] if mode == "agent" else self.script if script is None else script,
            mode=MODES[mode],
            device=self.device,
            app=self.app,
            options=self.options,
        )
        job.app.id = templates.render(self.app.id, {v.name: v.value for v in variables})
        return job

    def errors(self, problems: Iterable[Problem]) -> Iterator[InputError]:
        for problem in problems:
            path = self.script_path if problem.in_script else self.file.path
            yield InputError(problem.message, path, problem.line)


@dataclass
class Suite:
    entries: list[Entry]
    notes: list[str]
    """What a person should know, such as files that were passed over."""
    problems: Problems
    """Of the cases that could not be read. The executor may find more in the others."""


def load_suite(options: RunOptions, *, need_device: bool = True) -> Suite:
    suite = Suite([], [], Problems())
    for_executor = options.for_executor()
    if options.server and options.model_url:
        suite.notes.append("the model's address is not used: a --server has its own planner")
    files = _read_cases(options, suite)
    read = cache(read_script)
    for file, path in zip(files, place_scripts(files, options.scripts, read), strict=True):
        with suite.problems.caught():
            file.case.labels[:] = dict.fromkeys([*file.case.labels, *options.labels])
            if file.case.goal:
                file.data.offer(templates.WRONG_CREDENTIALS)
            for platform, devices, app in _places(file, options, need_device, suite):
                entry = Entry(file, devices, platform, app, for_executor, path)
                _load_script(entry, options.mode, read, suite)
                _find_files(entry, entry.job(options.seed, "auto"))
                suite.entries.append(entry)
    return suite


def without_passwords(words: str) -> str:
    """An intent or a goal as the executor would show it, for what only the client reports."""
    from executor_svc.values import Values

    return Values([]).enter(Step(intent=words), words).intent


def _read_cases(options: RunOptions, suite: Suite) -> list[CaseFile]:
    overrides = read_data_file(options.data) if options.data else {}
    if options.goal is not None:
        file = case_of_goal(options.goal, overrides)
        file.case.name = shorten(without_passwords(options.goal))
        return [file]
    paths, skipped = find_cases(options.cases, [p for p in (options.data, options.dialogs) if p])
    suite.notes += [f"{path}: skipped, since it is not a case" for path in skipped]
    files = []
    for path in paths:
        with suite.problems.caught():
            files.append(read_case(path, overrides))
    return files


def _places(
    file: CaseFile, options: RunOptions, need_device: bool, suite: Suite
) -> list[tuple[str, tuple[str, ...], App]]:
    """The platform, the devices to choose from and the app, for each run of a case."""
    apps = {"": Scalar(None, value=options.app)} if options.app else file.apps
    devices = [d for d in options.devices if _fits(_platform_of(d), apps, file)]
    if not devices:
        platform, device, app = _choose_app(
            file, apps, next(iter(options.devices), ""), need_device
        )
        return [(platform, (device,), app)]
    groups: list[tuple[str, ...]]
    if options.every_device:
        suite.notes += [
            f"{file.path}: not run on {device}, for which it names no app"
            for device in options.devices
            if device not in devices
        ]
        groups = [(device,) for device in devices]
    else:
        groups = [tuple(d for d in devices if _platform_of(d) == _platform_of(devices[0]))]
    return [
        (_platform_of(group[0]), group, _choose_app(file, apps, group[0], need_device)[2])
        for group in groups
    ]


def _fits(platform: str, apps: Mapping[str, Node], file: CaseFile) -> bool:
    if "" not in apps:
        return platform in apps or (not apps and platform != "web")
    return ("://" in _drawn(file.data.template(apps[""], '"app"'), file)) == (platform == "web")


def _drawn(template: str, file: CaseFile) -> str:
    return templates.render(template, {v.name: v.value for v in file.data.draw("")})


def _choose_app(
    file: CaseFile, apps: Mapping[str, Node], device: str, need_device: bool
) -> tuple[str, str, App]:
    platform = _platform_of(device) if device else "web"
    if not device and not need_device and apps and "" not in apps:
        platform = next(iter(apps))
    app = App()
    app.CopyFrom(file.start)
    node = apps.get(platform) or apps.get("")
    if node is not None:
        app.id = file.data.template(node, '"app"').strip()
    elif apps:
        remedy = f'add "{platform}:" to it' if device else "choose a device with --device"
        raise next(iter(apps.values())).error(f'"app" names no {platform} app; {remedy}')
    elif platform == "web" and need_device:
        raise InputError('which app? Add "app:" to the case, or give --app', file.path)
    if node is not None and platform == "web":
        address = _drawn(app.id, file)
        if not is_web_address(address) and not address.startswith("file://"):
            if need_device or ":" in address:
                raise _not_a_url(node, app.id, device)
            platform = "android"
    if install := file.install.get(platform) or file.install.get(""):
        app.install = "" if platform == "web" else install.words('"install"')
    return platform, device or f"{platform}://", app


def _platform_of(device: str) -> str:
    platform, separator, _ = device.partition("://")
    if not separator or platform not in PLATFORMS.values:
        raise InputError(
            f'--device is web://, android://SERIAL or ios://HOST:PORT, not "{device}"'
            + did_you_mean(platform + "://", [f"{name}://" for name in PLATFORMS.values])
        )
    return platform


def _not_a_url(node: Node, app: str, device: str | None) -> InputError:
    remedy = (
        "" if device else ", or for a phone app add --device android://SERIAL or ios://HOST:PORT"
    )
    return node.error(f'the app "{app}" is not a URL; start it with http:// or https://{remedy}')


def _load_script(entry: Entry, mode: str, read: Callable[[Path], Script], suite: Suite) -> None:
    try:
        sections = read(entry.script_path).sections
    except InputError as error:
        if mode != "agent":
            raise
        suite.notes.append(f"{error.problems[0]} (ignored in agent mode, and not replaced)")
        return
    entry.script = sections.get(entry.platform, [])
    if mode == "replay" and not entry.script:
        lacks = f"has no steps for {entry.platform}" if sections else "does not exist"
        cause = f"nothing to replay: {entry.script_path} {lacks}; record it without --mode replay"
        raise InputError(cause, entry.file.path)
    entry.file.data.offer(_placeholders(write_steps(entry.script)))


def _placeholders(value: Plain) -> Iterator[str]:
    if isinstance(value, str):
        yield from templates.names(value)
    elif value:
        for part in value.values() if isinstance(value, dict) else value:
            yield from _placeholders(part)


def _find_files(entry: Entry, job: Job) -> None:
    folder = entry.file.path.parent if entry.file.path else Path()
    values = {variable.name: variable.value for variable in job.variables if not variable.secret}
    entry.files |= find_uploads(templates.render(job.case.goal, values), [], folder)
    for step in job.case.steps:
        data = [templates.render(datum.value, values) for datum in step.data]
        entry.files |= find_uploads(templates.render(step.intent, values), data, folder)
    for recorded in (action for step in job.script for action in step.actions):
        name = templates.render(recorded.action.upload.file, values)
        if name and (path := file_in(folder, name)):
            entry.files[name] = path
    if name := entry.app.install:
        if not (folder / name).is_file():
            node = entry.file.install.get(entry.platform) or entry.file.install[""]
            raise node.error(f"there is no file {folder / name} to install")
        entry.files[name] = folder / name
