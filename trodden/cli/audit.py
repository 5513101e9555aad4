"""`trodden audit`: looks for cases that cannot fail."""

from typing import Annotated, Any

from typer import Exit, Option

from trodden.cli.flags import Cases, Device, flags


@flags(
    "project env app device data encoding mode scripts seed timeout dialogs permissions",
    "server model_url model_name",
    device=Device,
)
def audit(
    cases: Cases = None,
    skip_steps: Annotated[
        bool, Option("--skip-steps", help="Also replay each case without each step in turn.")
    ] = False,
    **given: Any,
) -> None:
    """Run cases to see whether they can fail at all. Never writes a script.

    Exits 0 with no finding, 1 with one or if a case fails, 3 if one could not be audited.
    """
    from trodden.audit import audit_suite
    from trodden.errors import Unreachable
    from trodden.results import plural
    from trodden.suites.loading import load_suite
    from trodden.suites.options import resolve_options
    from trodden.terminal import Terminal

    options = resolve_options(cases=cases, **given)
    out = Terminal()
    suite = load_suite(options)
    for note in suite.notes:
        out.line(("note: ", "cyan"), note)
    audits = []
    try:
        for found in audit_suite(suite, options, skip_steps=skip_steps):
            audits.append(found)
            run = found.run
            out.line((run.name, "bold"))
            for finding in found.findings:
                place = f"{run.path}:{finding.line}" if finding.line else run.path
                out.line((f"{place}: ", "yellow"), finding.text, indent=2)
            if not run.green:
                out.line((f"not audited ({run.status}): ", "red"), run.result.error, indent=2)
            elif found.unfinished:
                out.line(("steps were not all tried: ", "magenta"), found.unfinished, indent=2)
            elif not found.findings:
                out.line(("no finding", "green"), indent=2)
    except (Unreachable, KeyboardInterrupt) as error:
        out.line(("blocked: ", "bold magenta"), str(error) or "the audit was interrupted")
        raise Exit(3) from None
    count = sum(len(found.findings) for found in audits)
    out.line(f"{plural(len(audits), 'case')}, {plural(count, 'finding')}")
    if count or any(found.run.status == "failed" for found in audits):
        raise Exit(1)
    if any(found.unfinished or not found.run.green for found in audits):
        raise Exit(3)
