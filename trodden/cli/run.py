from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from trodden.cli import flags


def run(
    cases: flags.Cases = None,
    goal: Annotated[
        str | None, Option(metavar="TEXT", help="Run one sentence instead of a case file.")
    ] = None,
    app: flags.App = None,
    device: flags.Devices = None,
    label: Annotated[
        list[str] | None, Option(metavar="LABEL", help="What every device must have. Repeatable.")
    ] = None,
    every_device: Annotated[
        bool, Option("--every-device", help="Run each case on each device, not on one of them.")
    ] = False,
    workers: Annotated[int | None, Option(metavar="N", help="How many cases run at once.")] = None,
    data: flags.Data = None,
    mode: flags.Mode = "auto",
    update: Annotated[bool, Option("--update", help="Write heals into the scripts.")] = False,
    strict: Annotated[bool, Option("--strict", help="Fail a step that had to be healed.")] = False,
    verify: Annotated[
        bool, Option("--verify", help="Replay a new or healed script before keeping it.")
    ] = False,
    retries: Annotated[
        int, Option(metavar="N", help="Rerun a red case; one that then passes is flaky.")
    ] = 0,
    scripts: flags.Scripts = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the reports go.")] = Path(
        "trodden-report"
    ),
    seed: flags.Seed = None,
    timeout: flags.Timeout = None,
    dialogs: flags.Dialogs = None,
    permissions: flags.Permissions = "allow",
    pictures: Annotated[
        str, Option(metavar="all|few", help="few pictures only steps that heal or do not pass.")
    ] = "all",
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
    from trodden.cli.live import LiveProgress
    from trodden.runner import Interrupted, Runner

    progress = LiveProgress()
    runner = Runner(
        cases,
        data,
        device,
        model_url,
        app=app,
        goal=goal,
        workers=workers,
        every_device=every_device,
        labels=label or (),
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
        pictures=pictures,
        video=video,
        lookup_retries=lookup_retries,
        step_actions=step_actions,
        goal_actions=goal_actions,
        model_name=model,
        server=server,
        progress=progress,
    )
    try:
        result = runner.run()
    except Interrupted as interrupt:
        result = interrupt.result
    progress.run_finished(result, out)
    raise Exit(result.exit_code)
