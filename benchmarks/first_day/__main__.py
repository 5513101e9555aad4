"""Runs a round. Prints a line a case and the totals; exits 1 on a false pass or a wrong write.

python -m benchmarks.first_day ROUND [--only GLOB] [--exact] [--replay] [-- FLAGS OF trodden run]

A `must_fail` case is right if it fails at its last assertion and its true twin is green.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import yaml

from benchmarks.first_day.trials import Entry, Run, run_case
from planner_svc.rules import compile_sentence
from trodden_core.text import shorten
from trodden_core.v1.planner_pb2 import CompileRequest


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    first: Run
    second: Run | None
    """The replay, or the true twin of a `must_fail` case."""

    @property
    def false_pass(self) -> bool:
        untrue = self.entry.must_fail and self.first.green
        return untrue or any(run.green and not run.done for run in self._runs)

    @property
    def wrong_write(self) -> bool:
        return any(run.strays for run in self._runs)

    @property
    def right(self) -> bool:
        if self.entry.must_fail:
            return self.first.fails_at_its_end and bool(self.second and self.second.green)
        return self.first.green and self.first.done

    @property
    def replayed(self) -> bool:
        replay = None if self.entry.must_fail else self.second
        return bool(replay and replay.green and replay.done and not replay.report["model_calls"])

    @property
    def _runs(self) -> list[Run]:
        return [run for run in (self.first, self.second) if run]

    def __str__(self) -> str:
        verdict = "FALSE PASS" if self.false_pass else "right" if self.right else "miss"
        errors = [run.report.get("error") for run in self._runs[::-1]] if not self.right else []
        notes = [f"WRONG WRITE {stray}" for run in self._runs for stray in run.strays]
        notes += [shorten(error, 260) for error in errors if error][:1]
        if self.right and self.second and not (self.entry.must_fail or self.replayed):
            notes.append(f"no replay: {self.second.report.get('error')}")
        style = "must_fail" if self.entry.must_fail else self.entry.style
        return f"{self.entry.case:<44}{style:<10}{verdict:<11}{'; '.join(notes)}".rstrip()


def attempt(options: argparse.Namespace, work: Path, entry: Entry) -> Outcome:
    path = options.round / entry.case
    exact = path.parent / "exact" / path.name
    text = (exact if options.exact and exact.exists() else path).read_text(encoding="utf-8")
    work, flags, second = work / entry.case.removesuffix(".yaml"), options.flags, None
    first = run_case(entry, text, options.round, work, flags)
    if entry.truth and first.fails_at_its_end:
        second = run_case(entry, text.replace(*entry.truth), options.round, work / "twin", flags)
    elif options.replay and first.green and not entry.must_fail:
        second = run_case(entry, text, options.round, work, [*flags, "--mode", "replay"])
    print(outcome := Outcome(entry, first, second), flush=True)
    return outcome


def sentences_of(path: Path) -> Iterator[str]:
    for step in yaml.load(path.read_bytes(), yaml.BaseLoader).get("steps", ()):
        listed = step.get("assert", [])
        for each in listed if isinstance(listed, list) else [listed]:
            if sentence := each if isinstance(each, str) else each.get("sentence"):
                yield sentence


def totals(outcomes: Sequence[Outcome], folder: Path) -> dict[str, object]:
    styles = ["must_fail" if each.entry.must_fail else each.entry.style for each in outcomes]
    right = Counter(style for style, each in zip(styles, outcomes, strict=True) if each.right)
    sentences = [text for each in outcomes for text in sentences_of(folder / each.entry.case)]
    compiled = sum(bool(compile_sentence(CompileRequest(sentence=s)).checks) for s in sentences)
    asking = [each.first.report for each in outcomes if each.first.report.get("model_calls")]
    sizes = [report["prompt_tokens"] / report["model_calls"] for report in asking]
    return {
        **{style: f"{right[style]} of {count}" for style, count in Counter(styles).items()},
        "replayed": sum(each.replayed for each in outcomes),
        "sentences_compiled_by_rules": f"{compiled} of {len(sentences)}",
        "false_passes": sum(each.false_pass for each in outcomes),
        "wrong_writes": sum(each.wrong_write for each in outcomes),
        "actions": sum(each.first.actions for each in outcomes),
        "model_calls": sum(report["model_calls"] for report in asking),
        "median_of_a_cases_mean_prompt": round(statistics.median(sizes or [0])),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.first_day", description=__doc__)
    add = parser.add_argument
    add("round", type=Path, help="a folder with a round.json")
    add("--only", action="append", metavar="GLOB", help="such as 'trac/*'; may be repeated")
    add("--exact", action="store_true", help="take a case's version in exact/, if it has one")
    add("--replay", action="store_true", help="replay each case that passes")
    add("--jobs", type=int, default=1, metavar="N", help="how many run at once")
    add("--keep", type=Path, metavar="DIR", help="keep scripts, reports and logs here")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split], argparse.Namespace(flags=words[split + 1 :]))
    options.round = options.round.resolve()
    listed = map(
        Entry.model_validate, json.loads((options.round / "round.json").read_bytes())["cases"]
    )
    entries = [e for e in listed if any(fnmatchcase(e.case, glob) for glob in options.only or "*")]
    if not entries:
        parser.error("no case matches")
    if options.keep and options.keep.exists() and any(options.keep.iterdir()):
        parser.error(f"--keep needs an empty or new folder, which {options.keep} is not")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        work = (options.keep or Path(scratch)).resolve()
        outcomes = list(pool.map(partial(attempt, options, work), entries))
    print(json.dumps(totals(outcomes, options.round)))
    return int(any(each.false_pass or each.wrong_write for each in outcomes))


if __name__ == "__main__":
    sys.exit(main())
