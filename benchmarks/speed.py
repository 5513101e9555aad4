"""Replay and a first run against a hand-written Playwright script, on the demo shop.

Each round runs all three in rotating order, each in a newly launched browser. All are timed from
opening the app to the last assertion, and Trodden keeps its default pictures and video. A run
counts only if it is green and the shop has recorded exactly one more order.

    python -m benchmarks.speed [-n ROUNDS]
"""

import argparse
import asyncio
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.async_api import async_playwright, expect

import trodden
from device_agent.web.browser import Chromium
from trodden.demo.shop import DEMO_ACCOUNT, Shop

BY_HAND = "playwright"
TARGETS = {"replay": 0.9, "first run": 1.2}
CASE = f"""\
case: Order a lamp
steps:
  - intent: Tap "Not now"
  - intent: Go to the login page
  - intent: Log in
    data:
      username: {DEMO_ACCOUNT.username}
      password: ${{secret:SHOP_PASSWORD}}
  - intent: Open Desk Lamp
  - intent: Add it to the cart
    assert: {{type: toast, value: Added to cart}}
  - intent: Open the cart
  - intent: Check out
  - intent: Place the order
    assert: page contains "Thank you for your order"
"""


def chromium() -> str:
    """The browser that Trodden would start."""

    async def find() -> str:
        finder = Chromium()
        try:
            return await finder.executable()
        finally:
            await finder.close()

    return asyncio.run(find())


async def by_hand(executable: str, url: str) -> float:
    """The same flow as a careful Playwright user would write it. Returns milliseconds."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable)
        page = await browser.new_page(
            viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True
        )
        start = time.perf_counter()
        await page.goto(url)
        await page.get_by_role("button", name="Not now").click()
        await page.get_by_role("link", name="Log in").click()
        await page.get_by_label("Username").fill(DEMO_ACCOUNT.username)
        await page.get_by_label("Password", exact=True).fill(DEMO_ACCOUNT.password)
        await page.get_by_role("button", name="Log in").click()
        await page.get_by_role("link", name="Desk Lamp").click()
        await page.get_by_role("button", name="Add to cart").click()
        await expect(page.get_by_text("Added to cart")).to_be_visible(timeout=30_000)
        await page.get_by_role("link", name="Cart").last.click()
        await page.get_by_role("link", name="Checkout").click()
        await page.get_by_role("button", name="Place order").click()
        await expect(page.get_by_text("Thank you for your order")).to_be_visible(timeout=30_000)
        elapsed = time.perf_counter() - start
        await browser.close()
    return elapsed * 1000


def by_trodden(case: Path, url: str, mode: str) -> float:
    scripts = case.parent / ("planned" if mode == "agent" else "recorded")
    result = trodden.Runner(case, app=url, mode=mode, scripts=scripts).run()
    if result.status != "passed":
        sys.exit(f"the run in mode {mode} does not count: {result.summary()}")
    return result.duration_ms


def counted(shop: Shop, run: Callable[[], float]) -> float:
    def orders() -> int:
        return sum(len(session.orders) for session in shop.state.sessions.values())

    before, elapsed = orders(), run()
    if orders() != before + 1:
        sys.exit(f"a green run placed {orders() - before} orders, not one")
    return elapsed


def measure(rounds: int) -> dict[str, list[float]]:
    with tempfile.TemporaryDirectory(prefix="trodden-speed-") as folder, Shop() as shop:
        os.environ.update(SHOP_PASSWORD=DEMO_ACCOUNT.password, TRODDEN_HOME=folder)
        os.environ.pop("TRODDEN_MODEL_URL", None)
        case, url = Path(folder, "order.yaml"), shop.url("en")
        case.write_text(CASE, encoding="utf-8")
        counted(shop, partial(by_trodden, case, url, "auto"))
        contenders: dict[str, Callable[[], float]] = {
            BY_HAND: lambda: asyncio.run(by_hand(chromium(), url)),
            "replay": partial(by_trodden, case, url, "replay"),
            "first run": partial(by_trodden, case, url, "agent"),
        }
        names = list(contenders)
        times: dict[str, list[float]] = {name: [] for name in names}
        for number in range(rounds):
            turn = number % len(names)
            for name in names[turn:] + names[:turn]:
                times[name].append(counted(shop, contenders[name]))
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("ROUNDS must be at least 1")
    times = measure(rounds)
    medians = {name: statistics.median(each) for name, each in times.items()}
    ratios = {name: round(medians[name] / medians[BY_HAND], 3) for name in TARGETS}
    print(f"{'':<11}{'median ms':>10}{'ratio':>7}{'target':>7}  runs, ms")
    for name, each in times.items():
        runs = " ".join(f"{elapsed:.0f}" for elapsed in each)
        ratio, target = ratios.get(name, ""), TARGETS.get(name, "")
        print(f"{name:<11}{medians[name]:>10.0f}{ratio:>7}{target:>7}  {runs}")
    print(json.dumps({"rounds": rounds, **ratios, "load": round(os.getloadavg()[0], 1)}))


if __name__ == "__main__":
    main()
