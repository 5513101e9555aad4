"""Run the trust benchmark. Prints a table and one JSON line; exits 1 if a target is missed."""

import argparse
import json
import os
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

import trodden
from benchmarks.trust.admin.site import django_admin
from benchmarks.trust.bench import Bench
from benchmarks.trust.scenario import Scenario
from benchmarks.trust.score import Outcome, Score
from benchmarks.trust.selection import all_scenarios, on_django, quick_scenarios
from benchmarks.trust.shop.site import ShopSite

ROW = "{:<38}{:<21}{:<11}{:<12}{:>7}  {}"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.trust", description=__doc__)
    add = parser.add_argument
    add("--only", action="append", metavar="GLOB", help="such as 'bug/twin-*'; may be repeated")
    add("--quick", action="store_true", help="six short scenarios, drawn by the seed")
    add("--seed", type=int, default=1, help="for generated data, pop-up times and --quick")
    add("--no-django", action="store_true", help="leave out the faults on Django admin")
    add("--model-url", metavar="URL", help="plan with this model too, not by rules alone")
    add("--timeout", type=float, default=5, metavar="SECONDS", help="the longest wait (5)")
    add("--keep", type=Path, metavar="DIR", help="keep scripts and reports in this empty folder")
    return parser


def choose(options: argparse.Namespace) -> list[Scenario]:
    return [
        scenario
        for scenario in (quick_scenarios if options.quick else all_scenarios)(options.seed)
        if any(fnmatchcase(scenario.name, glob) for glob in options.only or ["*"])
        and not (options.no_django and on_django(scenario))
    ]


def run(scenarios: list[Scenario], folder: Path, options: argparse.Namespace) -> Iterator[Outcome]:
    os.environ["TRODDEN_HOME"] = str(folder / "home")
    os.environ.pop("TRODDEN_MODEL_URL", None)
    with trodden.Stack(model_url=options.model_url) as stack:
        keep_reports = options.keep is not None
        bench = Bench(stack, folder, options.seed, options.timeout, keep_reports)
        shop = ShopSite()
        yield from (bench.run(shop, each) for each in scenarios if not on_django(each))
        if faults := list(filter(on_django, scenarios)):
            with django_admin(folder) as admin:
                yield from (bench.run(admin, each) for each in faults)


def print_row(outcome: Outcome) -> None:
    name, case, seconds = outcome.scenario.name, outcome.scenario.case, f"{outcome.seconds:.1f}"
    verdict = "; ".join(outcome.complaints) or "right"
    print(ROW.format(name, case, outcome.status, outcome.blame, seconds, verdict), flush=True)
    if outcome.complaints and outcome.detail:
        print("   ", textwrap.shorten(outcome.detail, 300), flush=True)


def main() -> int:
    parser = make_parser()
    options = parser.parse_args()
    scenarios = choose(options)
    if not scenarios:
        parser.error("no scenario matches")
    if options.keep:
        if options.keep.exists() and (options.keep.is_file() or any(options.keep.iterdir())):
            parser.error(f"--keep needs an empty or new folder, which {options.keep} is not")
        options.keep.mkdir(parents=True, exist_ok=True)
    print(ROW.format("scenario", "case", "status", "blame", "seconds", "verdict"))
    outcomes = []
    with nullcontext(options.keep) if options.keep else tempfile.TemporaryDirectory() as folder:
        for outcome in run(scenarios, Path(folder), options):
            print_row(outcome)
            outcomes.append(outcome)
    score = Score.of(outcomes)
    print(json.dumps({**asdict(score), "seed": options.seed, "targets_met": score.meets_targets}))
    return 0 if score.meets_targets else 1


if __name__ == "__main__":
    sys.exit(main())
