"""`trodden accept`: writes the heals, successors and baselines that runs have proposed."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from trodden.cli.flags import Cases
from trodden.settings import SETTINGS

if TYPE_CHECKING:
    from trodden.running.baselines import NewBaseline
    from trodden.running.proposals import Proposal
    from trodden.terminal import Terminal


class Kind(StrEnum):
    HEALS = "heals"
    SUCCESSORS = "successors"
    REVIEWS = "reviews"
    BASELINES = "baselines"


def accept(
    cases: Cases = None,
    scripts: Annotated[
        Path | None, Option(metavar="DIR", help=SETTINGS["scripts"].description)
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Show what is waiting, and write nothing.")
    ] = False,
    only: Annotated[Kind | None, Option(help="Leave the other kinds waiting.")] = None,
) -> None:
    """Show the heals, successors, reviews and baselines that runs have proposed, and write them.

    With no case named: those of runs started, or scripts kept, under the current folder.
    """
    from trodden.errors import Problems
    from trodden.running.proposals import Proposal, select_proposals
    from trodden.terminal import Terminal

    out = Terminal()
    proposals, unreadable = select_proposals(cases or [], scripts)
    if only is Kind.BASELINES:
        proposals = [p for p in proposals if not isinstance(p, Proposal)]
    elif only:
        heals = (p for p in proposals if isinstance(p, Proposal))
        proposals = [p for p in heals if _kind(p) is only]
    for error in unreadable:
        out.line(("note: ", "cyan"), str(error))
    problems = Problems()
    for proposal in proposals:
        with problems.caught():
            if isinstance(proposal, Proposal):
                _accept_heal(proposal, out, dry_run)
            else:
                _accept_baseline(proposal, out, dry_run)
    if not proposals:
        what = only.removesuffix("s") if only else "heal or baseline"
        out.line(f"No {what} is waiting to be accepted.")
    problems.raise_any()


def _kind(proposal: "Proposal") -> Kind:
    return (
        Kind.SUCCESSORS if proposal.successor else Kind.REVIEWS if proposal.review else Kind.HEALS
    )


def _accept_heal(proposal: "Proposal", out: "Terminal", dry_run: bool) -> None:
    from trodden.running.proposals import drop_proposal

    edit = proposal.edit
    diff = edit.diff() if dry_run else edit.apply()
    out.line((edit.case, "bold"), f" ({edit.platform})")
    if proposal.successor:
        out.line(("successor, which no run has tried: ", "yellow"), proposal.successor, indent=2)
    if proposal.review:
        out.line(("judged by a model: ", "yellow"), proposal.review, indent=2)
    out.diff(diff)
    if not dry_run:
        drop_proposal(edit.path, edit.platform)
        out.line(("accepted: ", "green"), str(edit.path))


def _accept_baseline(new: "NewBaseline", out: "Terminal", dry_run: bool) -> None:
    new.check()
    out.line((new.case, "bold"), f" ({'changed' if new.former else 'new'} baseline)")
    out.line(new.reason, indent=2)
    if dry_run:
        out.line(f"{new.picture} would become {new.path}", indent=2)
    else:
        new.apply()
        out.line(("accepted: ", "green"), str(new.path))
