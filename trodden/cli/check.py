from typing import TYPE_CHECKING

from typer import Exit

from trodden.cli import flags

if TYPE_CHECKING:
    from trodden.suites.loading import Suite
    from trodden.suites.options import RunOptions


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
    import gc
    from dataclasses import replace
    from pathlib import Path

    from trodden.cli.terminal import Terminal
    from trodden.results import plural
    from trodden.suites.checking import check_suite, spare_flows
    from trodden.suites.loading import load_suite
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
        mode=mode,
        scripts=scripts,
        dialogs=dialogs,
        server=server,
        model_url=model_url,
        model_name=model,
    )
    options = replace(options, cases=options.cases or options.project.cases or (Path(),))
    out = Terminal()
    suite = load_suite(options, need_device=False)
    checked = plural(len(suite.entries), "case")
    if spare := spare_flows(suite):
        checked += f" and {plural(len(spare), 'unused sub-flow')}"
        suite.entries += spare
    gc.freeze()  # What has been read stays until the end, so the collector may leave it alone.
    try:
        if options.server:
            _check_on_the_server(suite, options)
        else:
            check_suite(suite, options)
    finally:
        for note in dict.fromkeys(suite.notes):
            out.line(("note: ", "cyan"), note)
    out.line((f"{checked} checked, no problem found", "green"))


def _check_on_the_server(suite: "Suite", options: "RunOptions") -> None:
    from trodden.cli.terminal import Terminal
    from trodden.running.client import Unreachable
    from trodden.running.session import connect

    try:
        with connect(suite, options, stack=None):
            return
    except Unreachable as error:
        Terminal().line(("blocked: ", "bold magenta"), str(error))
        raise Exit(3) from None
