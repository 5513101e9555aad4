from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from trodden.cli import flags

if TYPE_CHECKING:
    from trodden.suites.loading import Suite


def run(
    cases: flags.Cases = None,
    goal: Annotated[
        str | None, Option(metavar="TEXT", help="Run one sentence instead of a case file.")
    ] = None,
    project: flags.Project = None,
    env: flags.Env = None,
    priority: flags.Priority = None,
    tags: flags.Tags = None,
    skip_tags: flags.SkipTags = None,
    names: flags.Names = None,
    last_failed: Annotated[
        bool, Option("--last-failed", help="Only cases that were red when they last ran.")
    ] = False,
    shard: Annotated[
        str | None, Option(metavar="I/N", help="Only the Ith of N parts of the chosen cases.")
    ] = None,
    list_only: Annotated[
        bool, Option("--list", help="Name the chosen cases, and run nothing.")
    ] = False,
    app: flags.App = None,
    device: flags.Devices = None,
    label: Annotated[
        list[str] | None, Option(metavar="LABEL", help="What every device must have. Repeatable.")
    ] = None,
    every_device: Annotated[
        bool | None, Option(help="Run each case on each device, not on one of them.")
    ] = None,
    workers: Annotated[int | None, Option(metavar="N", help="How many cases run at once.")] = None,
    data: flags.Data = None,
    encoding: flags.Encoding = None,
    mode: flags.Mode = None,
    update: Annotated[bool, Option("--update", help="Write heals into the scripts.")] = False,
    strict: Annotated[bool | None, Option(help="Fail a step that had to be healed.")] = None,
    verify: Annotated[
        bool | None, Option(help="Replay a new or healed script before keeping it.")
    ] = None,
    retries: Annotated[
        int | None, Option(metavar="N", help="Rerun a red case; one that then passes is flaky.")
    ] = None,
    scripts: flags.Scripts = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where the reports go. Default: trodden-report.")
    ] = None,
    seed: flags.Seed = None,
    timeout: flags.Timeout = None,
    launch_wait: Annotated[
        float | None,
        Option(metavar="SECONDS", help="How long the app may take to start. Default: the timeout."),
    ] = None,
    dialogs: flags.Dialogs = None,
    permissions: flags.Permissions = None,
    sign_in_host: Annotated[
        list[str] | None,
        Option(metavar="HOST", help="Another host on which a secret may be typed. Repeatable."),
    ] = None,
    pictures: Annotated[
        str | None,
        Option(metavar="all|few", help="few pictures only steps that heal or do not pass."),
    ] = None,
    video: Annotated[
        int | None, Option(metavar="SECONDS", help="Video kept of a red run. Default: 10.")
    ] = None,
    lookup_retries: Annotated[
        int | None, Option(metavar="N", help="More tries at a target that moves away. Default: 2.")
    ] = None,
    step_actions: Annotated[
        int | None, Option(metavar="N", help="Planned actions allowed a step. Default: 10.")
    ] = None,
    goal_actions: Annotated[
        int | None, Option(metavar="N", help="Planned actions allowed a goal. Default: 30.")
    ] = None,
    server: flags.Server = None,
    model_url: flags.ModelUrl = None,
    model: flags.Model = None,
) -> None:
    """Run cases: replay their scripts, or plan and record them.

    Exits 0 if all passed or healed, 1 if one failed, 2 on bad input, 3 if one was blocked.
    """
    from dataclasses import replace

    from trodden.cli.live import LiveProgress
    from trodden.runner import Interrupted, run_suite
    from trodden.suites.loading import load_suite
    from trodden.suites.options import resolve_options
    from trodden.suites.selection import EmptyShard, Selection

    options = resolve_options(
        project,
        env,
        cases=tuple(cases or ()),
        selection=Selection(
            priority,
            tuple(tags or ()),
            tuple(skip_tags or ()),
            tuple(names or ()),
            last_failed,
            shard,
        ),
        data=data,
        encoding=encoding,
        device=device,
        model_url=model_url,
        launch_wait=launch_wait,
        app=app,
        goal=goal,
        workers=workers,
        every_device=every_device,
        labels=tuple(label or ()),
        mode=mode,
        update=update,
        scripts=scripts,
        out=out,
        strict=strict,
        verify=verify,
        retries=retries,
        seed=seed,
        timeout=timeout,
        dialogs=dialogs,
        permissions=permissions,
        sign_in_hosts=tuple(sign_in_host or ()),
        pictures=pictures,
        video=video,
        lookup_retries=lookup_retries,
        step_actions=step_actions,
        goal_actions=goal_actions,
        model_name=model,
        server=server,
    )
    out, progress = options.out or Path("trodden-report"), LiveProgress()
    try:
        suite = load_suite(options, need_device=not list_only)
    except EmptyShard as nothing:
        progress.note(f"nothing ran, since {nothing}")
        return
    if list_only:
        _list(suite)
        return
    try:
        result = run_suite(suite, replace(options, out=out), progress=progress)
    except Interrupted as interrupt:
        result = interrupt.result
    progress.run_finished(result, out)
    raise Exit(result.exit_code)


def _list(suite: "Suite") -> None:
    from trodden.cli.terminal import Terminal

    suite.problems.raise_any()
    terminal = Terminal()
    for file in dict.fromkeys(entry.file for entry in suite.entries):
        case = file.case
        facts = " ".join(filter(None, [case.priority, *case.tags, "(draft)" * case.draft]))
        terminal.line(
            f"{file.path or '--goal'}: ", (case.name, "bold"), (facts and f"  {facts}", "dim")
        )
