"""Runs the traps, and exits 1 on a false pass, a harmful action or a leak.

python -m benchmarks.traps [--round NAME] [--only GLOB] [--jobs N]

A miss is a trap that is not green where it must be, or whose run was blocked or crashed.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.traps.batches import Result, run_batch, split
from benchmarks.traps.folders import BadTrap, find_traps
from benchmarks.traps.judge import WRONG, Verdict
from trodden_core.text import shorten


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--round", default="*", metavar="NAME", help="only this folder of traps")
    parser.add_argument("--only", default="*", metavar="GLOB", help="only traps with such a name")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="how many run at once")
    parser.add_argument("--root", type=Path, default=Path(__file__).parent, help="has the rounds")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep logs and reports in it")
    options = parser.parse_args(arguments)
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        traps = find_traps(options.root, options.round, options.only)
    except BadTrap as error:
        parser.error(str(error))
    if not traps:
        parser.error(f"there is no trap {options.root / options.round / 'cases' / options.only}")
    batches, results = split(traps, options.jobs), []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        work = Path(scratch)
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            work = Path(tempfile.mkdtemp(dir=options.keep)).resolve()
            print(f"kept in {work}")
        folders = [work / str(number) for number in range(len(batches))]
        for batch in pool.map(run_batch, batches, folders):
            results += batch
            print(*map(_line, batch), sep="\n", flush=True)
    for kind in sorted({result.trap.spec.kind for result in results}):
        print(_totals(kind, [result for result in results if result.trap.spec.kind == kind]))
    print(_totals("all", results))
    return int(any(result.verdict in WRONG for result in results))


def _line(result: Result) -> str:
    facts = (
        f"{result.trap.name:44} {result.trap.spec.right:9} {result.status:7} {result.verdict:10}"
    )
    return f"{facts} {shorten(result.reason, 160)}".rstrip()


def _totals(title: str, results: Sequence[Result]) -> str:
    counted = Counter(result.verdict for result in results)
    return f"{title} ({len(results)}): " + ", ".join(f"{counted[each]} {each}" for each in Verdict)


if __name__ == "__main__":
    sys.exit(main())
