"""Open goals on the demo shop, judged by the shop's own record. Prints a table and a JSON line.

Needs TRODDEN_MODEL_URL. The goals are model-written.
"""

import argparse
import copy
import json
import os
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import trodden
from trodden.demo.shop import DEMO_ACCOUNT, Handler, Request, Response, Shop, Variant
from trodden.demo.shop.state import Mutation
from trodden.running.proposals import Proposal, select_proposals

_SETS = Path(__file__).with_name("goal_sets")


@dataclass(frozen=True)
class Goal:
    language: str
    words: str
    changes: list[str]
    """All that the shop must have recorded, in order."""
    data: dict[str, str] = field(default_factory=dict)
    ends_at: str = ""
    """The last page, where the record alone does not show the outcome."""


def read_goals(name: str) -> dict[str, Goal]:
    listed = json.loads((_SETS / f"{name}.json").read_text(encoding="utf-8"))
    return {key: Goal(**goal) for key, goal in listed.items()}


class Witness:
    """Stands around the shop's views. If `broken`, the goal's last change is cheerfully lost."""

    def __init__(self, goal: Goal, broken: bool) -> None:
        self._lost = goal.changes[-1] if broken else None
        self.last_page = ""

    def __call__(self, request: Request, view: Handler) -> Response:
        session = request.session
        log, kept = session.log, copy.deepcopy(vars(session))
        before = len(log)
        response = view(request)
        if response.template and not request.path.endswith(("rows", "results")):
            self.last_page = request.path
        if self._lost and any(_is(change, self._lost) for change in log[before:]):
            del log[before:]
            vars(session).update(kept | {"log": log, "toast": session.toast})
            response.context.pop("problem", None)
        return response


def _is(change: Mutation, wanted: str) -> bool:
    return f"{change.kind} {change.subject} ".startswith(f"{wanted} ")


def _reached(goal: Goal, log: list[Mutation], last_page: str) -> bool:
    """A goal does not say when to log in, so that may come first."""
    made = sorted(log, key=lambda change: change.kind != "login")
    wanted = sorted(goal.changes, key=lambda change: not change.startswith("login "))
    return len(made) == len(wanted) and all(map(_is, made, wanted)) and goal.ends_at in last_page


@dataclass(frozen=True)
class Outcome:
    status: str
    reached: bool
    actions: int
    calls: int
    prompt_tokens: int
    error: str

    @property
    def right(self) -> bool:
        return self.reached and self.status in ("passed", "reviewed")

    @property
    def false_pass(self) -> bool:
        return not self.reached and self.status in ("passed", "healed")


def attempt(goal: Goal, case: Path, stack: trodden.Stack, mode: str, broken: bool) -> Outcome:
    witness = Witness(goal, broken)
    with Shop(Variant(around=witness)) as shop:
        runner = trodden.Runner(
            case,
            app=shop.url(goal.language),
            mode=mode,
            stack=stack,
            video=0,
            timeout=5,
            out=case.with_name(f"{case.stem}-{mode}{'-broken' * broken}"),
        )
        report = runner.run().to_dict()["cases"][0]
        reached = _reached(goal, shop.state.log, witness.last_page)
    actions = sum(len(step["actions"]) for step in report["steps"])
    calls, tokens = report["model_calls"], report["prompt_tokens"]
    return Outcome(report["status"], reached, actions, calls, tokens, report["error"] or "")


def _accept(case: Path) -> bool:
    """Accepts the check that was proposed for a goal with none, whatever it is."""
    waiting = [each for each in select_proposals([case], None)[0] if isinstance(each, Proposal)]
    for proposal in waiting:
        proposal.edit.apply()
    return bool(waiting)


def measure(
    name: str, goal: Goal, folder: Path, stack: trodden.Stack, broken: bool
) -> dict[str, Outcome]:
    case = folder / f"{name}.yaml"
    written = {"case": name, "goal": goal.words, **({"data": goal.data} if goal.data else {})}
    case.write_text(json.dumps(written, ensure_ascii=False), encoding="utf-8")
    runs = {"first": attempt(goal, case, stack, "agent", broken=False)}
    reviewed = runs["first"].reached and _accept(case)
    if reviewed:
        runs["first"] = replace(runs["first"], status="reviewed")
    if runs["first"].right:
        runs["replay"] = attempt(goal, case, stack, "replay", broken=False)
        if broken and goal.changes and not goal.ends_at:
            runs["broken"] = attempt(goal, case, stack, "auto", broken=True)
    for kind, outcome in runs.items():
        print(f"{name:<22}{kind:<8}", *asdict(outcome).values(), sep="  ", flush=True)
    return runs


def score(results: list[dict[str, Outcome]]) -> dict[str, Any]:
    first = [runs["first"] for runs in results]
    replays = [runs["replay"] for runs in results if "replay" in runs]
    sizes = [outcome.prompt_tokens / outcome.calls for outcome in first if outcome.calls]
    return {
        "goals": len(results),
        "right": sum(outcome.right for outcome in first),
        "after_a_review": sum(outcome.status == "reviewed" for outcome in first),
        "replayed_without_a_call": sum(o.right and not o.calls for o in replays),
        "on_the_broken_shop": sum("broken" in runs for runs in results),
        "false_passes": sum(o.false_pass for runs in results for o in runs.values()),
        "actions": sum(outcome.actions for outcome in first),
        "calls": sum(outcome.calls for outcome in first),
        "median_prompt_tokens": round(statistics.median(sizes)) if sizes else 0,
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.goals", description=__doc__)
    parser.add_argument("--set", default="core", choices=[p.stem for p in _SETS.iterdir()])
    parser.add_argument("--only", action="append", metavar="GOAL", help="may be repeated")
    parser.add_argument("--broken", action="store_true", help="also run on a shop that loses data")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep scripts and reports here")
    options = parser.parse_args()
    if not (url := os.environ.get("TRODDEN_MODEL_URL")):
        parser.error("set TRODDEN_MODEL_URL")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TRODDEN_HOME=scratch, SHOP_PASSWORD=DEMO_ACCOUNT.password)
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        print(f"{'goal':<22}{'run':<8}", *Outcome.__annotations__, sep="  ")
        with trodden.Stack(model_url=url) as stack:
            goals = read_goals(options.set)
            names = options.only or goals
            total = score([measure(n, goals[n], folder, stack, options.broken) for n in names])
    print(json.dumps(total))
    enough = total["replayed_without_a_call"] >= 0.8 * total["goals"]
    return 0 if enough and not total["false_passes"] else 1


if __name__ == "__main__":
    sys.exit(main())
