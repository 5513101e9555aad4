"""The tools. Each method's docstring and signature are what the agent is told of it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.resources import files as package_files
from typing import Any

from trodden.authoring.session import Session
from trodden.errors import InputError
from trodden.files.discovery import find_cases
from trodden.files.nodes import node_of
from trodden.files.uploads import file_in
from trodden.hosting.stack import Stack
from trodden.mcp_server import saving
from trodden.mcp_server.draft import Draft, Origin, Stopped
from trodden.mcp_server.origins import of_case, of_draft
from trodden.mcp_server.project import Project
from trodden.mcp_server.replies import explanation, red_step, verdict_line
from trodden.mcp_server.steps import as_written, is_visual, read_step, runs_a_command
from trodden.mcp_server.view import View, with_placeholders
from trodden.reports.run_result import RunResult
from trodden.runner import run_suite
from trodden.suites.loading import load_suite
from trodden_core.screen_outline import quote
from trodden_core.text import shorten, templates
from trodden_core.text.urls import without_credentials

Steps = Sequence[str | dict[str, Any]]
Reply = Iterator[str | bytes]
"""Lines of text, and pictures."""

_MOST_STEPS, _MOST_LISTED = 100, 30


class Tools:
    """Call one at a time. They raise `InputError`, `Unreachable` or `Stopped`."""

    def __init__(self, project: Project, stack: Stack | None = None) -> None:
        self._project, self._view = project, View()
        self._exits = ExitStack()
        self._started = stack
        self._draft: Draft | None = None
        self._is_open = False
        self._ran: RunResult | None = None

    def close(self) -> None:
        with self._exits:
            self._close_app()

    def open(
        self,
        app: str = "",
        case: str = "",
        upto: int = -1,
        data: dict[str, Any] = {},  # noqa: B006 (None would lengthen the schema)
        files: Sequence[str] = (),
        steps: Steps = (),
        actors: Sequence[str] = (),
    ) -> Reply:
        """Begin a new case on a clean start of `app` (default: the project's), then do `steps`.
        With `case`, replay that file's first `upto` steps and go on from there; with `upto` alone,
        the present case's. `data` names values for ${name}. `files` may be uploaded.
        `actors` names several users."""
        project = self._project
        if case:
            origin = of_case(project, project.path(case))
        elif upto >= 0:
            origin = of_draft(self._present())
        else:
            origin = Origin()
        if upto > len(origin.steps):
            raise InputError(f"the case has only {len(origin.steps)} steps")
        if actors:
            origin.heading["actors"] = as_written(list(actors), project.hide)
        draft = self._begin(origin, app, data, files)
        count = upto if upto >= 0 else len(origin.steps)
        about = draft.session.workspace.tree.keys() - origin.heading.get("data", {}).keys()
        if about and not (steps or count):
            yield "Project data: " + ", ".join(map(templates.placeholder, sorted(about)))
        if (sessions := draft.session.entry.file.actors.sessions) and not (steps or count):
            yield 'Log in with {"session": NAME}: ' + ", ".join(sessions)
        yield from self._take(draft, steps, replays=count)

    def do(self, steps: Steps) -> Reply:
        """Do steps and add them to the case, up to the first that fails. Gives what changed on
        the screen. A step is an intent, or {intent, data?, actions?, assert?}:
        {"intent":"Log in","data":{"Username":"ann","Password":"${secret:PW}"}}
        {"intent":"Add a note","actions":[{"input_text":7,"text":"Plan ${random_int}"},
        {"select":8,"option":"High"},{"check":9},{"tap":12}],
        "assert":["page contains \\"Plan ${random_int}\\"","Priority is High"]}
        Intents in the screen's own words need no actions: 'Tap Save', 'Choose High from Priority',
        'Delete Fern and confirm', 'Open /path'. A target is a [number], or for an unseen screen
        a selector: "button[name=Save]". The intent must ask for what the actions do.
        With no intent, actions and assert add to the last step."""
        yield from self._take(self._open_draft(), steps)

    def check(self, assertions: Steps) -> Reply:
        """Add assertions to the last step, such as: page does not contain "X"; Status is Open;
        the "Fern" row shows "Paid"; the table has 3 rows; the URL ends with /cart."""
        yield from self._take(self._open_draft(), [{"assert": list(assertions)}])

    def look(self, find: str = "", screenshot: bool = False) -> Reply:
        """The whole screen, or only the lines with a word of `find`, or a screenshot."""
        session = self._open_draft().session
        screen = session.look().message
        if screenshot:
            yield session.picture() or "The device gives no picture."
        if find or not screenshot:
            yield self._view.find(screen, find) if find else self._view.whole(screen)

    def save(
        self,
        name: str,
        steps: Steps = (),
        leave_out: Sequence[int] = (),
        file: str = "",
        overwrite: bool = False,
        verify: bool = True,
    ) -> Reply:
        """Do any last `steps`, replay the case from a clean start, and write it with its script.
        `leave_out` lists the numbers of steps that were detours."""
        draft, name = self._present(), self._project.hide(name)
        path = saving.destination(self._project, draft, name, file, overwrite)
        if steps:
            yield from self._take(self._open_draft(), steps, quietly=True)
        if self._is_open:
            draft.settle(final=True)
        for number in set(leave_out) - set(range(1, len(draft.steps) + 1)):
            raise InputError(f"there is no step {number} to leave out")
        kept = [(n, step) for n, step in enumerate(draft.steps, 1) if n not in leave_out]
        try:
            saving.require_proof(kept, draft.placeholders)
        except InputError:
            if steps:
                yield from self._view.after_a_step(draft.session.state.screen, "", draft.flashed)
            raise
        self._close_app()
        yield from saving.save_case(
            self._project, self._stack, draft, kept, path, name, verify=verify
        )

    def run(self, cases: Sequence[str] = ()) -> Reply:
        """Run case files or folders (default: all), with a line for each."""
        project = self._project
        options = project.options()
        paths = [*map(project.path, cases)] or [*options.project.cases] or [project.cases]
        for path in find_cases(paths, options.project.files, options.encoding).cases:
            project.inside(path)
        options = replace(options, cases=tuple(paths))
        suite = load_suite(options)
        if self._draft and self._draft.session.entry.platform != "web":
            self._close_app()  # A phone serves one run at a time.
        self._ran = ran = run_suite(suite, options, self._stack)
        worst_first = sorted(ran.cases, key=lambda run: (run.green, run.status == "passed"))
        yield from map(verdict_line, worst_first[:_MOST_LISTED])
        yield ran.summary()

    def explain(self, case: str = "", screenshot: bool = False) -> Reply:
        """Why a case of the last run failed or healed (default: the first that did)."""
        if self._ran is None:
            raise InputError("nothing has run yet; call run")
        path = case and self._project.path(case).resolve()
        runs = [
            run for run in self._ran.cases if not path or (run.path and run.path.resolve() == path)
        ]
        if not runs:
            raise InputError("was not in the last run", case)
        run = min(runs, key=lambda each: (each.green, each.status == "passed"))
        yield from explanation(run)
        step, blobs = red_step(run), self._ran.blobs
        heals = (each.heal.picture for each in run.result.steps if each.HasField("heal"))
        picture = step.picture if step else next(heals, None)
        if screenshot and picture and blobs.has(picture):
            yield blobs.path(picture).read_bytes()

    def guide(self) -> Reply:
        """More on steps, actions, selectors, assertions and data."""
        yield (package_files(__package__) / "guide.md").read_text(encoding="utf-8")

    @property
    def _stack(self) -> Stack:
        if self._started is None:
            self._started = self._exits.enter_context(Stack())
        return self._started

    def _present(self) -> Draft:
        if self._draft is None:
            raise InputError("no case has been begun; call open")
        return self._draft

    def _open_draft(self) -> Draft:
        draft = self._present()
        if not self._is_open:
            again = f"open(upto={len(draft.steps)}) to go on with the last"
            raise InputError(f"the app is closed; call open for a new case, or {again}")
        return draft

    def _close_app(self) -> None:
        if self._draft and self._is_open:
            self._is_open = False
            self._draft.session.close(keep=False)

    def _begin(self, origin: Origin, app: str, data: dict[str, Any], files: Sequence[str]) -> Draft:
        """The present case is given up only once the new one's input is known to be good."""
        project, heading = self._project, origin.heading
        if app := app or origin.app:
            heading["app"], origin.app = without_credentials(app), app
        if data:
            heading["data"] = heading.get("data", {}) | as_written(data, project.hide)
        workspace = project.workspace(app, heading, origin.path, origin.secrets)
        if workspace.options.app and "app" not in heading:
            heading["app"] = without_credentials(workspace.options.app)
        session = Session(workspace, self._stack)
        entry, folder = session.entry, origin.path.parent if origin.path else project.cases
        for name in files:
            if not (path := file_in(project.inside(folder), name)):
                raise InputError(f"there is no file {quote(name)} in or under {folder}")
            origin.files[name] = path
        entry.script, entry.files = origin.script, entry.files | origin.files
        # So that they are covered on every screen, before any step has used them.
        entry.file.data.offer(f"secret:{name}" for name in project.secrets() | origin.secrets)
        self._close_app()
        self._draft, self._is_open = Draft(session.__enter__(), self._view, origin), True
        self._view.forget_screen()
        return self._draft

    def _take(
        self, draft: Draft, steps: Steps, replays: int | None = None, *, quietly: bool = False
    ) -> Iterator[str]:
        """A new draft first `replays` so many steps. `quietly`, only a failure shows the screen."""
        if len(steps) > _MOST_STEPS:
            raise InputError(f"send at most {_MOST_STEPS} steps at a time")
        lines: list[str] = []
        pending, present, failed = list(steps), "", True
        try:
            if replays is not None:
                draft.set_up()
                lines.extend(draft.replay(1, replays))
            while pending:
                present = str(pending[0])
                lines.extend(self._take_one(draft, pending.pop(0)))
            draft.settle()
            failed = False
        except Stopped as stopped:
            lines.append(str(stopped))
        except InputError as error:
            lines.append(f"Not done, {shorten(present, 60)}: {error}" if present else str(error))
        lines += [f"Not tried: the last {len(pending)} that you sent."] * bool(pending)
        self._view.placeholders = placeholders = draft.placeholders
        if failed or not quietly:
            lines += self._view.after_a_step(draft.session.state.screen, present, draft.flashed)
            draft.flashed = []
        text = with_placeholders(placeholders, "\n".join(lines))
        if failed:
            raise Stopped(text)
        yield text

    def _take_one(self, draft: Draft, sent: str | dict[str, Any]) -> Iterator[str]:
        if isinstance(sent, dict) and sent.keys() == {"resume"}:
            first = node_of(sent["resume"]).whole_number('"resume"', 1, _MOST_STEPS**2)
            return draft.replay(first, len(draft.origin.steps))
        step = read_step(as_written(sent, self._project.hide))
        if is_visual(step.written):
            raise InputError("a person accepts a baseline, so leave a visual check to the user")
        if runs_a_command(step.written):
            raise InputError(
                'only the user adds "run", "call" or "javascript"; "use" a sub-flow that has it'
            )
        return draft.take(step)
