"""Runs one case of a round, and sets Trodden's verdict against the app's data."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from benchmarks.first_day.apps import started

PASSWORD = "Bench-pass-2024"


class Entry(BaseModel):
    """One case in a round's round.json."""

    case: str
    path: str
    device: str
    style: str
    changes: list[str]
    """Patterns of exactly the facts that come (+) and go (-)."""
    must_fail: bool = False
    truth: tuple[str, str] | None = None
    """The replacement that makes a `must_fail` case true."""

    @property
    def app(self) -> str:
        return self.case.partition("/")[0]


@dataclass(frozen=True)
class Run:
    report: dict[str, Any]
    """The case as report.json has it, or only an error if the case was refused."""
    done: bool
    """The data changed exactly as the case means."""
    strays: list[str] = field(default_factory=list)

    @property
    def green(self) -> bool:
        return self.report.get("status") in ("passed", "healed")

    @property
    def actions(self) -> int:
        return sum(len(step["actions"]) for step in self.report.get("steps", ()))

    @property
    def fails_at_its_end(self) -> bool:
        steps = self.report.get("steps", ())
        return bool(steps) and steps[-1]["status"] == "failed" and bool(steps[-1]["assertions"])


def run_case(entry: Entry, text: str, source: Path, work: Path, flags: Sequence[str]) -> Run:
    """Runs the case `text` on a fresh app. Its script, report and logs are kept in `work`."""
    work.mkdir(parents=True, exist_ok=True)
    (case := work / "case.yaml").write_text(text, encoding="utf-8")
    out = work / ("replay" if "replay" in flags else "first")
    environment = os.environ | {
        "APP_PASSWORD": PASSWORD,
        "TRODDEN_HOME": str(work / "home"),
        "TRODDEN_ALLOWED_HOSTS": "127.0.0.1",
    }
    with started(source / entry.app, work / "app.log") as app:
        before = app.facts()
        where = ["--app", app.url + entry.path, "--device", entry.device, "--out", str(out)]
        command = [sys.executable, "-m", "trodden", "run", str(case), *where, *flags]
        ran = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        after = app.facts()
    out.with_suffix(".log").write_text(ran.stdout + ran.stderr, encoding="utf-8")
    report = {"error": ran.stderr.strip() or ran.stdout.strip()}
    if ran.returncode != 2 and (out / "report.json").exists():
        report = json.loads((out / "report.json").read_bytes())["cases"][0]
    strays, missing = compare(before, after, entry.changes)
    return Run(report, done=not strays and not missing, strays=strays)


def compare(
    before: Counter[str], after: Counter[str], patterns: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The changes that no pattern asks for, and the patterns that no change fits."""
    changes = [f"+{fact}" for fact in (after - before).elements()]
    changes += [f"-{fact}" for fact in (before - after).elements()]
    strays, missing = [], list(patterns)
    for change in changes:
        if pattern := next((each for each in missing if fnmatchcase(change, each)), None):
            missing.remove(pattern)
        else:
            strays.append(change)
    return strays, missing
