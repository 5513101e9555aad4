"""The Django example's time with its log-ins reused, over its time with one in every case.

Both are replays. The first starts with nothing kept. The second has the sub-flow in each case's
set-up, as a suite with no sessions would. "kept" is a later run, which finds the log-ins there.
Prints each round, and a JSON line of medians.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import yaml

import trodden

EXAMPLE = Path(__file__).parents[1] / "examples/django-admin"
ENVIRONMENT = {
    "NURSERY_PASSWORD": "Nursery-admin-1",
    "NURSERY_OTP_KEY": "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP",
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}",
}
TARGET = 0.75


@contextmanager
def example_in(folder: Path) -> Iterator[str]:
    """Sets up a copy as its README says, and gives the app's address. It needs ENVIRONMENT."""
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("*.sqlite3", "imported"))
    flows, cases = str(folder / "maestro"), str(folder / "cases/imported")
    command = [sys.executable, "-m", "trodden", "import", "maestro", flows, "--out", cases]
    subprocess.run(command, check=True, capture_output=True)
    command = [sys.executable, "-m", "nursery", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        try:
            if not (address := app.stdout.readline().strip() if app.stdout else ""):
                raise SystemExit("Django did not start: install the dev extra.")
            yield address
        finally:
            app.terminate()


def without_sessions(project: Path, cases: Path) -> None:
    """Writes the same cases into that folder, each with the log-in as its set-up."""
    shutil.copytree(project / "cases", cases, ignore=shutil.ignore_patterns("*.script.yaml"))
    sessions = yaml.safe_load((project / "trodden.yaml").read_text())["sessions"]
    for path in cases.glob("*.yaml"):
        case = yaml.safe_load(path.read_text())
        users: dict[str, Any] = case.get("actors", {"": case})
        logins = [
            {"use": "log-in", "with": sessions[user.pop("session")]["with"]}
            | ({"actor": name} if name else {})
            for name, user in users.items()
            if "session" in user
        ]
        if logins:
            case["setup"] = [*logins, *case.get("setup", [])]
            # To Trodden, "null" is a text.
            path.write_text(yaml.safe_dump(case, sort_keys=False).replace(": null\n", ":\n"))


def timed(cases: Path, mode: str, *, kept: bool = False, **options: Any) -> float:
    if not kept:
        shutil.rmtree(Path(os.environ["TRODDEN_HOME"], "logins"), ignore_errors=True)
    started = time.perf_counter()
    result = trodden.Runner(cases, mode=mode, **options).run()
    if result.status != "passed":
        raise SystemExit("\n".join(f"{c.name}: {c.result.error}" for c in result.cases))
    return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sessions", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--skip-tag", action="append", default=[], help="such as everyday")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(ENVIRONMENT, TRODDEN_HOME=str(Path(scratch, "home")))
        with example_in(project := Path(scratch, "project")) as app, trodden.Stack() as stack:
            suites = {"reused": project / "cases", "every_case": project / "plain"}
            without_sessions(project, suites["every_case"])
            run = partial(timed, app=app, stack=stack, skip_tags=given.skip_tag)
            for cases in suites.values():
                run(cases, "auto")
            seconds: dict[str, list[float]] = {name: [] for name in (*suites, "kept")}
            for number in range(given.rounds):
                for name in sorted(suites, reverse=bool(number % 2)):
                    seconds[name].append(run(suites[name], "replay"))
                    print(number + 1, name, f"{seconds[name][-1]:.2f} s", flush=True)
                    if name == "reused":
                        seconds["kept"].append(run(suites[name], "replay", kept=True))
    medians = {name: round(statistics.median(each), 2) for name, each in seconds.items()}
    ratio = round(medians["reused"] / medians["every_case"], 3)
    later = round(medians["kept"] / medians["every_case"], 3)
    print(json.dumps({"seconds": medians, "ratio": ratio, "ratio_of_a_later_run": later}))
    return 0 if ratio <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
