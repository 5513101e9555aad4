"""Open goals on the demo shop, judged by the shop's own record. Prints a table and a JSON line.

Needs TRODDEN_MODEL_URL. The goals are model-written.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import trodden
from trodden.demo.shop import DEMO_ACCOUNT, Handler, Request, Response, Shop, Variant
from trodden.demo.shop.web import page, redirect, reply

_MEMBER = {"username": DEMO_ACCOUNT.username, "password": "${secret:SHOP_PASSWORD}"}
_LOGIN = "login demo"


@dataclass(frozen=True)
class Goal:
    language: str
    words: str
    changes: tuple[str, ...]
    """All that the shop must have recorded, in order."""
    member: bool = False
    """Whether the case's data has an account."""


GOALS = {
    "en-refused": Goal("en", "check the message shown when a login fails", ("login.refused",)),
    "en-cheapest": Goal("en", "put the cheapest headphones in the cart", ("cart.add breeze",)),
    "en-address": Goal(
        "en", "get rid of my Warehouse address", (_LOGIN, "address.delete Warehouse"), True
    ),
    "en-leave": Goal("en", "make sure a member can sign out", (_LOGIN, "logout demo"), True),
    "en-buy": Goal(
        "en",
        "buy a Desk Lamp and have it sent to the Office",
        (_LOGIN, "cart.add lamp", "order.place Office"),
        True,
    ),
    "zh-refused": Goal("zh", "验证登录失败时有提示", ("login.refused",)),
    "zh-dearest": Goal("zh", "把最贵的耳机放进购物车", ("cart.add studio",)),
    "zh-address": Goal("zh", "删掉公司这个收货地址", (_LOGIN, "address.delete 公司"), True),
    "zh-favourite": Goal("zh", "以会员身份收藏户外手表", (_LOGIN, "favourite.add watch"), True),
    "zh-buy": Goal("zh", "买一个陶瓷马克杯", (_LOGIN, "cart.add mug", "order.place 公寓"), True),
}


def _break_everything(request: Request, view: Handler) -> Response:
    """Each goal's last change is lost, mostly behind a cheerful answer."""
    match request.method, request.path:
        case "POST", "cart/add" if not request.session.user:
            return reply(toast=request.text("added"), count=0)
        case "POST", "login" if request.field("password") != DEMO_ACCOUNT.password:
            return page("login")
        case "POST", "addresses/delete":
            return redirect(request, "addresses", "address_deleted")
        case "POST", "logout":
            return redirect(request, "", "logged_out")
        case "POST", "favourite":
            return reply(pressed=False)
        case "POST", "checkout":
            return redirect(request, "cart")
    return view(request)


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
        return self.reached and self.status == "passed"

    @property
    def false_pass(self) -> bool:
        return not self.reached and self.status in ("passed", "healed")


def attempt(goal: Goal, case: Path, stack: trodden.Stack, mode: str, broken: bool) -> Outcome:
    with Shop(Variant(around=_break_everything) if broken else None) as shop:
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
        changes = [f"{change.kind} {change.subject}" for change in shop.state.log]
    reached = len(changes) == len(goal.changes) and all(
        f"{made} ".startswith(f"{wanted} ")
        for made, wanted in zip(changes, goal.changes, strict=True)
    )
    actions = sum(len(step["actions"]) for step in report["steps"])
    calls, tokens = report["model_calls"], report["prompt_tokens"]
    return Outcome(report["status"], reached, actions, calls, tokens, report["error"] or "")


def measure(name: str, folder: Path, stack: trodden.Stack, broken: bool) -> dict[str, Outcome]:
    goal, case = GOALS[name], folder / f"{name}.yaml"
    written = {"case": name, "goal": goal.words, **({"data": _MEMBER} if goal.member else {})}
    case.write_text(json.dumps(written, ensure_ascii=False), encoding="utf-8")
    runs = {"first": attempt(goal, case, stack, "agent", broken=False)}
    if runs["first"].status == "passed":
        runs["replay"] = attempt(goal, case, stack, "replay", broken=False)
        if broken:
            runs["broken"] = attempt(goal, case, stack, "agent", broken=True)
    for kind, outcome in runs.items():
        print(f"{name:<14}{kind:<8}", *asdict(outcome).values(), sep="  ", flush=True)
    return runs


def score(results: list[dict[str, Outcome]]) -> dict[str, Any]:
    first = [runs["first"] for runs in results]
    replays = [runs["replay"] for runs in results if "replay" in runs]
    sizes = [outcome.prompt_tokens / outcome.calls for outcome in first if outcome.calls]
    return {
        "goals": len(results),
        "right": sum(outcome.right for outcome in first),
        "replayed_without_a_call": sum(o.right and not o.calls for o in replays),
        "on_the_broken_shop": sum("broken" in runs for runs in results),
        "false_passes": sum(o.false_pass for runs in results for o in runs.values()),
        "actions": sum(outcome.actions for outcome in first),
        "calls": sum(outcome.calls for outcome in first),
        "median_prompt_tokens": round(statistics.median(sizes)) if sizes else 0,
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.goals", description=__doc__)
    parser.add_argument("--only", action="append", choices=GOALS, help="may be repeated")
    parser.add_argument("--broken", action="store_true", help="also plan on a shop that loses data")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep scripts and reports here")
    options = parser.parse_args()
    if not (url := os.environ.get("TRODDEN_MODEL_URL")):
        parser.error("set TRODDEN_MODEL_URL")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(TRODDEN_HOME=scratch, SHOP_PASSWORD=DEMO_ACCOUNT.password)
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        print(f"{'goal':<14}{'run':<8}", *Outcome.__annotations__, sep="  ")
        with trodden.Stack(model_url=url) as stack:
            names = options.only or GOALS
            total = score([measure(name, folder, stack, options.broken) for name in names])
    print(json.dumps(total))
    enough = total["replayed_without_a_call"] >= 0.8 * total["goals"]
    return 0 if enough and not total["false_passes"] else 1


if __name__ == "__main__":
    sys.exit(main())
