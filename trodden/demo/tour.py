"""The scenarios of `trodden demo`: record, replay, heal and fail on the bundled shop."""

import os
import shutil
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from trodden.demo.shop import BUG, DEMO_ACCOUNT, REDESIGN, Shop, Variant
from trodden.doctor.connections import reach
from trodden.errors import InputError
from trodden.hosting.stack import Stack
from trodden.results import CaseRun, format_duration
from trodden.runner import Interrupted, Runner
from trodden.running.progress import Progress
from trodden.running.terminal_progress import TerminalProgress
from trodden.terminal import Terminal

CASES = Path(__file__).with_name("cases")


@dataclass(frozen=True)
class Scenario:
    name: str
    title: str
    cases: str
    """A file or folder under `cases`, whose name starts with its language."""
    mode: str
    expected: str
    variant: Variant | None = None


SCENARIOS = (
    Scenario(
        "record-en", "Plan the English cases and record their scripts", "en", "agent", "passed"
    ),
    Scenario("record-zh", "The same in Chinese", "zh", "agent", "passed"),
    Scenario("replay-en", "Replay the English scripts, with no planner", "en", "replay", "passed"),
    Scenario("replay-zh", "The same in Chinese", "zh", "replay", "passed"),
    Scenario(
        "redesign", "The shop is redesigned: heal", "en/login.yaml", "auto", "healed", REDESIGN
    ),
    Scenario(
        "bug", "Its cart now forgets what is added: fail", "en/cart.yaml", "auto", "failed", BUG
    ),
    Scenario("canvas", "Record on a page that is only drawn", "en-pixels", "agent", "passed"),
    Scenario(
        "canvas-moved", "Replay that on its new layout", "en-pixels", "replay", "passed", REDESIGN
    ),
)


class _OneLineEach(Progress):
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal

    def case_finished(self, run: CaseRun) -> None:
        time = f"  {format_duration(run.result.duration_ms)}"
        status = (run.status, "green" if run.green else "red")
        self._terminal.line(status, f"  {run.name}", (time, "dim"), indent=2)
        if run.result.error:
            self._terminal.line(run.result.error, indent=4)


def run_tour(out: Path) -> int:
    """Returns 0 if every scenario ended as it should, or else that one's exit code, or 1."""
    terminal = Terminal()
    os.environ["SHOP_PASSWORD"] = DEMO_ACCOUNT.password
    _copy_cases(out / "cases")
    with Stack() as stack:
        if remedy := reach(stack.device, "web://").remedy:
            terminal.line(("blocked: ", "bold magenta"), remedy)
            return 3
        for scenario in SCENARIOS:
            terminal.line((scenario.title, "bold"))
            report = out / scenario.name
            with Shop(scenario.variant) as shop:
                runner = Runner(
                    out / "cases" / scenario.cases,
                    app=shop.url(scenario.cases[:2]),
                    project="none",
                    mode=scenario.mode,
                    out=report,
                    timeout=3 if scenario.variant is BUG else None,
                    stack=stack,
                    progress=TerminalProgress() if scenario.variant else _OneLineEach(terminal),
                )
                try:
                    result = runner.run()
                except Interrupted as interrupt:
                    result = interrupt.result
            terminal.line(("Report: ", "dim"), str(report / "report.html"), indent=2)
            terminal.line()
            if result.status != scenario.expected:
                terminal.line(
                    (f"This should have {scenario.expected}: {result.summary()}", "bold red")
                )
                return result.exit_code or 1
    terminal.line(("Recorded, replayed, one redesign healed and one bug caught.", "bold green"))
    terminal.line(f"The cases and their scripts are in {out / 'cases'}.")
    terminal.line(f"Start with the report {out / SCENARIOS[0].name / 'report.html'}")
    return 0


def serve_shop(port: int) -> None:
    try:
        shop = Shop(port=port)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"cannot listen on port {port}: {error}; choose another with --port"
        ) from None
    with shop, suppress(KeyboardInterrupt):
        print(f"The shop is at {shop.url('en')} and {shop.url('zh')}")
        print(f"Log in as {DEMO_ACCOUNT.username} with {DEMO_ACCOUNT.password}", flush=True)
        threading.Event().wait()


def _copy_cases(folder: Path) -> None:
    """A case that is already there may have been edited, and is kept."""
    try:
        for case in CASES.glob("*/*.yaml"):
            copy = folder / case.relative_to(CASES)
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(case, copy)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}; choose another folder with --out"
        raise InputError(cause, folder) from None
