"""`trodden draft`: has the model draft cases from requirements, and tries them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from trodden.cli.flags import Device, flags
from trodden.errors import InputError, ModelUnavailable

if TYPE_CHECKING:
    from trodden.suites.options import RunOptions
    from trodden.terminal import Terminal


@flags("project env app device data encoding timeout server model_url model_name", device=Device)
def draft(
    document: Annotated[
        Path, Argument(metavar="DOCUMENT", help="Requirements, in Markdown or plain text.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the cases go.")] = Path("drafts"),
    try_them: Annotated[
        bool, Option("--try/--no-try", help="Run each draft on the app. It changes the app's data.")
    ] = True,
    **given: Any,
) -> None:
    """Have the model draft a case for each requirement of a document, and try it on the app.

    A draft is marked as one until a run has proved it. No file is overwritten.
    Exits 1 if no requirement has a case or a draft failed, and 3 if one was blocked.
    """
    from trodden.drafting import draft_cases
    from trodden.results import plural
    from trodden.suites.options import resolve_options
    from trodden.terminal import Terminal

    # Whatever the project file says, a draft is planned, and its script must replay.
    options = resolve_options(**given, mode="auto", verify=True, retries=0)
    if not options.model_url:
        raise InputError("drafting needs a model; give --model-url or set TRODDEN_MODEL_URL")
    terminal, drafts = Terminal(), []
    try:
        for each in draft_cases(document, out, options):
            drafts.append(each)
            where = f"{document}:{each.requirement.line}: "
            if each.path is None:
                terminal.line(where, ("not drafted: ", "yellow"), each.problem)
            else:
                word = ("drafted ", "green") if each.new else ("already has ", "cyan")
                terminal.line(where, word, str(each.path))
    except ModelUnavailable as error:
        terminal.line(("blocked: ", "bold magenta"), str(error))
        raise Exit(3) from None
    covered = sum(each.path is not None for each in drafts)
    terminal.line(f"{covered} of {plural(len(drafts), 'requirement')} have a case.")
    if not covered:
        raise Exit(1)
    code = _try([each.path for each in drafts if each.path], options, terminal) if try_them else 0
    data = given["data"]
    terminal.line(f"Review them, then: trodden run {out}" + (f" --data {data}" if data else ""))
    raise Exit(code)


def _try(paths: list[Path], options: "RunOptions", terminal: "Terminal") -> int:
    from dataclasses import replace

    from trodden.drafting import unproved
    from trodden.runner import Interrupted, run_suite
    from trodden.running.terminal_progress import TerminalProgress
    from trodden.suites.loading import load_suite

    obstacles = dict(unproved(paths, options))
    ready = tuple(path for path, why in obstacles.items() if not why)
    code = 0
    if ready:
        out, progress = options.out or Path("trodden-report"), TerminalProgress()
        trial = replace(options, cases=ready, out=out)
        try:
            result = run_suite(load_suite(trial), trial, progress=progress)
        except Interrupted as interrupt:
            result = interrupt.result
        progress.run_finished(result, out)
        code, left = result.exit_code, dict(unproved(ready, options))
        terminal.line(f"The app has proved {len(ready) - len(left)} of {len(ready)} tried.")
    for path, why in obstacles.items():
        if why:
            terminal.line(f"{path}: ", ("not tried: ", "yellow"), why)
    return code
