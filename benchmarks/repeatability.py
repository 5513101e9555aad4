"""Record the demo suite, replay it many times, and count the distinct results."""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import trodden
from trodden.demo.shop import DEMO_ACCOUNT, Shop
from trodden.demo.tour import CASES


def essence(case: dict[str, Any]) -> str:
    """A result without what may differ: times, pictures and generated data."""
    steps = [
        (
            step["status"],
            [(action["description"], action["effect"]["change"]) for action in step["actions"]],
            [(check["held"], bool(check["weak"])) for check in step["assertions"]],
        )
        for step in case["steps"]
    ]
    return json.dumps([case["status"], case["error"], case["model_calls"], steps])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repeatability", description=__doc__)
    parser.add_argument("-n", "--rounds", type=int, default=20)
    rounds = parser.parse_args().rounds
    results: dict[str, Counter[str]] = {}
    red = 0
    with tempfile.TemporaryDirectory() as folder, Shop() as shop:
        os.environ.update(SHOP_PASSWORD=DEMO_ACCOUNT.password, TRODDEN_HOME=folder)
        with trodden.Stack() as stack:
            for number in range(rounds + 1):
                for language in ("en", "zh"):
                    run = trodden.Runner(
                        CASES / language,
                        app=shop.url(language),
                        mode="replay" if number else "agent",
                        scripts=Path(folder, language),
                        stack=stack,
                    ).run()
                    print(number or "record", language, run.summary(), flush=True)
                    for case in run.to_dict()["cases"]:
                        if case["status"] != "passed":
                            red += 1
                            print("   ", case["name"], case["error"])
                        if number:
                            results.setdefault(case["path"], Counter())[essence(case)] += 1
    varying = {Path(path).as_posix(): dict(seen) for path, seen in results.items() if len(seen) > 1}
    print(json.dumps({"rounds": rounds, "cases": len(results), "red": red, "varying": varying}))
    return 1 if red or varying else 0


if __name__ == "__main__":
    sys.exit(main())
