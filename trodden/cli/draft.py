"""`trodden draft`: has the model draft cases from requirements."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from trodden.cli.flags import flags
from trodden.errors import InputError, ModelUnavailable


@flags("project env app data encoding model_url model_name")
def draft(
    document: Annotated[
        Path, Argument(metavar="DOCUMENT", help="Requirements, in Markdown or plain text.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the cases go.")] = Path("drafts"),
    **given: Any,
) -> None:
    """Have the model draft a case for each requirement of a document.

    A draft is marked as one until a run has proved it. No file is overwritten.
    """
    from trodden.drafting import draft_cases
    from trodden.results import plural
    from trodden.suites.options import resolve_options
    from trodden.terminal import Terminal

    options = resolve_options(**given)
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
    data = given["data"]
    terminal.line(f"Review them, then: trodden run {out}" + (f" --data {data}" if data else ""))
