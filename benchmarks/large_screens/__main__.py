"""What a screen of 5,000 nodes costs, as a multiple of what one of 500 does. 10 is linear.

Times are CPU time, stage by stage. Memory is the peak of Python's heap over all stages, which
leaves out protobuf's own; for a web page it is the length of its snapshot.

    python -m benchmarks.large_screens [SHAPE ...] [--memory]
"""

import argparse
import asyncio
import gc
import statistics
import sys
import time
import tracemalloc

from benchmarks.large_screens import pages, shapes
from benchmarks.large_screens.stages import screen_of, stages
from device_agent.web.browser import Chromium
from device_agent.web.options import Options

USUAL, LARGE = 500, 5000
LIMIT = 15
"""A quadratic stage gives about 100. Caches and the collector take a linear one past 10."""


def seconds(shape: str, size: int) -> dict[str, float]:
    spent = {}
    gc.collect()
    for name, stage in stages(shape, size, intents=1):
        started = time.process_time()
        stage()
        spent[name] = time.process_time() - started
    return spent


def peak(shape: str, size: int) -> int:
    for name, stage in stages(shape, size, intents=1):
        if name == "parse":
            tracemalloc.start()
        stage()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def on_a_phone(shape: str) -> dict[str, tuple[float, float]]:
    usual, large = [seconds(shape, USUAL) for _ in range(3)], seconds(shape, LARGE)
    costs = {name: (statistics.median(each[name] for each in usual), large[name]) for name in large}
    total = sum(cost for cost, _ in costs.values()), sum(large.values())
    return costs | {"all": total}


async def on_the_web(names: list[str]) -> dict[str, dict[str, tuple[float, float]]]:
    chromium, costs = Chromium(), {}
    try:
        context = await chromium.new_context(Options())
        for shape in names:
            usual, large = [
                min([await pages.read(context, shapes.web(screen_of(shape, size))) for _ in "ab"])
                for size in (USUAL, LARGE)
            ]
            costs[shape] = {"web": (usual[0], large[0]), "web size": (usual[1], large[1])}
    finally:
        await chromium.close()
    return costs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(shapes.SHAPES))
    parser.add_argument("--memory", action="store_true", help="takes four times as long")
    options = parser.parse_args()
    names = options.shapes or list(shapes.SHAPES)
    if unknown := set(names) - set(shapes.SHAPES):
        parser.error(f"there is no shape {min(unknown)}")
    web, worst = asyncio.run(on_the_web(names)), 0.0
    seconds(names[0], USUAL)
    for shape in names:
        costs = on_a_phone(shape) | web[shape]
        if options.memory:
            costs["memory"] = peak(shape, USUAL), peak(shape, LARGE)
        ratios = {name: large / usual for name, (usual, large) in costs.items()}
        if shape == names[0]:
            print(f"{'':9}", *(f"{name:>8}" for name in ratios), "  at 5,000 nodes")
        whole = f"{costs['all'][1]:.1f} s, web {costs['web'][1]:.2f} s"
        whole += f", {costs['memory'][1] / 1e6:.0f} MB" if options.memory else ""
        print(
            f"{shape:9}", *(f"{ratio:8.1f}" for ratio in ratios.values()), f"  {whole}", flush=True
        )
        worst = max(worst, *(ratios.get(name, 0) for name in ("all", "memory", "web", "web size")))
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
