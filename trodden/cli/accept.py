from typing import Annotated

from typer import Option

from trodden.cli import flags


def accept(
    cases: flags.Cases = None,
    scripts: flags.Scripts = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show the diffs, and write nothing.")
    ] = False,
) -> None:
    """Show the heals that runs have proposed, and write them into the scripts.

    With no case named: those of runs started, or scripts kept, under the current folder.
    """
    from trodden.cli.terminal import Terminal
    from trodden.errors import Problems
    from trodden.proposals import drop_proposal, select_proposals

    out = Terminal()
    proposals, unreadable = select_proposals(cases or [], scripts)
    for error in unreadable:
        out.line(("note: ", "cyan"), str(error))
    problems = Problems()
    for proposal in proposals:
        edit = proposal.edit
        with problems.caught():
            diff = edit.diff() if dry_run else edit.apply()
            out.line((edit.case, "bold"), f" ({edit.platform})")
            out.diff(diff)
            if not dry_run:
                drop_proposal(edit.path, edit.platform)
                out.line(("accepted: ", "green"), str(edit.path))
    if not proposals:
        out.line("No heal is waiting to be accepted.")
    problems.raise_any()
