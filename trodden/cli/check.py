from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from typer import Exit

from trodden.cli import flags


def check(
    cases: flags.Cases = None,
    project: flags.Project = None,
    env: flags.Env = None,
    priority: flags.Priority = None,
    tags: flags.Tags = None,
    skip_tags: flags.SkipTags = None,
    names: flags.Names = None,
    app: flags.App = None,
    device: flags.Devices = None,
    data: flags.Data = None,
    encoding: flags.Encoding = None,
    mode: flags.Mode = None,
    scripts: flags.Scripts = None,
    dialogs: flags.Dialogs = None,
    server: flags.Server = None,
    model_url: flags.ModelUrl = None,
    model: flags.Model = None,
) -> None:
    """Find mistakes in the project file, cases, sub-flows, data and scripts, without a device.

    With --mode replay, a script that is missing or older than its case is a mistake too.
    """
    from dataclasses import replace
    from pathlib import Path

    from trodden.cli.terminal import Terminal
    from trodden.results import plural
    from trodden.suites.checking import check_project
    from trodden.suites.options import resolve_options
    from trodden.suites.selection import Selection

    options = resolve_options(
        project,
        env,
        cases=tuple(cases or ()),
        selection=Selection(
            priority, tuple(tags or ()), tuple(skip_tags or ()), tuple(names or ())
        ),
        app=app,
        device=device,
        data=data,
        encoding=encoding,
        mode=mode,
        scripts=scripts,
        dialogs=dialogs,
        server=server,
        model_url=model_url,
        model_name=model,
    )
    options = replace(options, cases=options.cases or options.project.cases or (Path(),))
    out = Terminal()
    with _blocked_if_unreachable() if options.server else nullcontext():
        found = check_project(options)
    for note in dict.fromkeys(found.notes):
        out.line(("note: ", "cyan"), note)
    found.problems.raise_any()
    spare = f" and {plural(found.spare_flows, 'unused sub-flow')}" if found.spare_flows else ""
    out.line((f"{plural(found.cases, 'case')}{spare} checked, no problem found", "green"))


@contextmanager
def _blocked_if_unreachable() -> Iterator[None]:
    from trodden.cli.terminal import Terminal
    from trodden.errors import Unreachable

    try:
        yield
    except Unreachable as error:
        Terminal().line(("blocked: ", "bold magenta"), str(error))
        raise Exit(3) from None
