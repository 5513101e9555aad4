"""What the plan cache alone saves: the demo suite planned twice by a model, with the rules off.

Needs TRODDEN_MODEL_URL. No script is used. Prints a table and a JSON line.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

import trodden
from trodden.demo.shop import DEMO_ACCOUNT, Shop
from trodden.demo.tour import CASES


def plan_suite(stack: trodden.Stack, languages: list[str], scripts: Path) -> dict[str, int]:
    totals = dict.fromkeys(("cases", "passed", "calls", "from_the_cache"), 0)
    for language in languages:
        for path in sorted((CASES / language).glob("*.yaml")):
            with Shop() as shop:
                runner = trodden.Runner(
                    path, app=shop.url(language), mode="agent", scripts=scripts, stack=stack
                )
                case = runner.run().to_dict()["cases"][0]
            rungs = [action["rung"] for step in case["steps"] for action in step["actions"]]
            counts = (1, case["status"] == "passed", case["model_calls"], rungs.count("cache"))
            totals = {name: totals[name] + n for name, n in zip(totals, counts, strict=True)}
            print(language, path.stem, case["status"], *counts[2:], case["error"] or "", flush=True)
    return totals


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.plan_cache", description=__doc__)
    parser.add_argument("--language", action="append", choices=("en", "zh"))
    languages = parser.parse_args().language or ["en", "zh"]
    if not (url := os.environ.get("TRODDEN_MODEL_URL")):
        parser.error("set TRODDEN_MODEL_URL")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            TRODDEN_HOME=home, TRODDEN_RULES="false", SHOP_PASSWORD=DEMO_ACCOUNT.password
        )
        with trodden.Stack(model_url=url) as stack:
            cold, warm = (plan_suite(stack, languages, Path(home, name)) for name in ("1", "2"))
    # The first run's own calls already gain from the cache, so this understates what it saves.
    saved = round(1 - warm["calls"] / cold["calls"], 3)
    print(json.dumps({"cold": cold, "warm": warm, "saved": saved}))
    return 0 if saved >= 0.6 else 1


if __name__ == "__main__":
    sys.exit(main())
