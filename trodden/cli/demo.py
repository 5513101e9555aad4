"""`trodden demo`: runs the example cases on the bundled shop, or only serves the shop."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option


def demo(
    out: Annotated[
        Path, Option(metavar="DIR", help="Where the cases, scripts and reports go.")
    ] = Path("trodden-demo"),
    serve: Annotated[
        bool, Option("--serve", help="Only serve the shop, to try your own cases on it.")
    ] = False,
    port: Annotated[int, Option(metavar="N", help="The port for --serve.")] = 8800,
) -> None:
    """Record and replay the example cases on a bundled shop, heal a redesign, catch a bug."""
    from trodden.demo import tour

    if serve:
        tour.serve_shop(port)
    else:
        raise Exit(tour.run_tour(out))
