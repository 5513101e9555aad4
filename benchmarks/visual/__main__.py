"""Seeds faults, changed digits and harmless re-renderings, and counts the verdicts.

python -m benchmarks.visual [--pages tuning|held-out] [--seed N] [--keep FOLDER]
"""

import argparse
import asyncio
import io
import os
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from benchmarks.visual.changes import DIGITS, DIGITS_IN_NOISE, FAULTS, HARMLESS, WIDESPREAD, Change
from device_agent.web.browser import Chromium
from perception_svc.comparing.comparison import compare
from trodden.demo.shop import Shop
from trodden_core.cases.baselines import THRESHOLD
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.visual_pb2 import CompareRequest

HERE = Path(__file__).parent
WIDTH, HEIGHT = 390, 844
PAGES = {
    "tuning": [
        *("en/", "zh/", "zh/login", "en/register", "en/product?id=mug", "zh/product?id=lamp"),
        *("dashboard.html", "article.html", "settings.html", "inbox.html"),
    ],
    "held-out": ["en/login/sms", "zh/register", "zh/product?id=aurora", "trains.html", "bank.html"],
}
KINDS = {
    "faults caught": FAULTS,
    "harmless re-renderings passed": HARMLESS,
    "widespread faults caught": WIDESPREAD,
    "changed digits caught": DIGITS,
    "changed digits caught under another rendering": DIGITS_IN_NOISE,
}
GOAL = 0.95


@dataclass
class Trial:
    change: Change
    pages: list[str]
    """Those that it may use, in order. The first that has the right kind of thing is kept."""
    place: float
    requests: list[CompareRequest] = field(default_factory=list)
    """The screen before the change, then after it."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", choices=PAGES, default="held-out")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="save each comparison's request and difference")
    parser.add_argument("--only", default="", help="a regular expression for the changes' names")
    parser.add_argument(
        "--at-density", type=float, help="only the faults, rendered at this density and not at 1"
    )
    options = parser.parse_args()
    chance, pages = Random(options.seed), PAGES[options.pages]
    trials = []
    changes = [change for kind in KINDS.values() for change in kind]
    if options.at_density:
        changes = [replace(fault, density=options.at_density) for fault in FAULTS]
    for change in changes:
        order = chance.sample(pages, len(pages))
        trials += [Trial(change, each, chance.random()) for each in (order, order[::-1])]
    trials = [trial for trial in trials if re.search(options.only, trial.change.name)]
    asyncio.run(_render(trials))
    sys.exit(0 if _score(trials, options.keep) else 1)


async def _render(trials: list[Trial]) -> None:
    """One browser at a time: first the ordinary one, which takes every baseline."""
    executable = await (finder := Chromium()).executable()
    await finder.close()
    work: dict[str, list[tuple[Trial, bool]]] = defaultdict(list)
    work[""] = [(trial, False) for trial in trials]
    for trial in trials:
        work[trial.change.fonts].append((trial, True))
    with Shop() as shop, tempfile.TemporaryDirectory() as folder:
        async with async_playwright() as playwright:
            for fonts, shots in work.items():
                settings = _environment(fonts, Path(folder))
                browser = await playwright.chromium.launch(executable_path=executable, env=settings)
                await _take(browser, shop.url("en").removesuffix("en/"), shots)
                await browser.close()


def _environment(fonts: str, folder: Path) -> dict[str, str | float | bool]:
    if not fonts:
        return {**os.environ}
    name, constant = fonts.split("=")
    (file := folder / "fonts.conf").write_text(
        '<fontconfig><include>/etc/fonts/fonts.conf</include><match target="font">'
        f'<edit name="{name}" mode="assign"><const>{constant}</const></edit></match></fontconfig>'
    )
    return {**os.environ, "FONTCONFIG_FILE": str(file)}


async def _take(browser: Browser, shop: str, shots: list[tuple[Trial, bool]]) -> None:
    tabs: dict[float, Page] = {}
    baselines: dict[tuple[str, str, float], bytes] = {}
    for trial, changed in shots:
        change = trial.change
        density = change.density if changed else change.baseline_density
        if density not in tabs:
            tabs[density] = await browser.new_page(
                viewport={"width": WIDTH, "height": HEIGHT}, device_scale_factor=density
            )
            await tabs[density].add_init_script(path=HERE / "pick.js")
            await tabs[density].goto(f"{shop}en/")  # Only a first visit meets the shop's advert.
        tab = tabs[density]
        while True:
            name = trial.pages[0]
            await tab.goto((HERE / "pages" / name).as_uri() if ".html" in name else shop + name)
            pick = f"const some = kinds.{change.of}(); it = some[some.length * {trial.place} | 0]"
            if await tab.evaluate(f"() => {{ {pick}; return !!it }}"):
                break
            trial.pages.pop(0)
        await tab.evaluate(f"() => {{ {change.prepare}; {change.script if changed else ''} }}")
        key = (name, change.prepare and f"{change.prepare} {trial.place}", density)
        if changed or (picture := baselines.get(key)) is None:
            picture = await tab.screenshot(caret="initial", animations="disabled")
        if not changed:
            baselines[key] = picture
        trial.requests.append(await _request(tab, _compressed(picture, change.jpeg)))


def _compressed(picture: bytes, quality: int) -> bytes:
    if not quality:
        return picture
    Image.open(io.BytesIO(picture)).convert("RGB").save(
        file := io.BytesIO(), "JPEG", quality=quality
    )
    return file.getvalue()


async def _request(tab: Page, picture: bytes) -> CompareRequest:
    masked, focused = await tab.evaluate("['[data-mask]', 'input:focus'].map(boxesOf)")
    screen = Screen(platform=tree_pb2.PLATFORM_WEB, width=WIDTH, height=HEIGHT)
    for box in focused:
        state = tree_pb2.State(focused=True)
        screen.elements.add(role=tree_pb2.ROLE_FIELD, bounds=Box(*box).rect(), state=state)
    request = CompareRequest(screen=screen, screenshot=picture, threshold=THRESHOLD)
    request.masks.add(key="mask", bounds=[Box(*box).rect() for box in masked])
    return request


def _score(trials: list[Trial], keep: Path | None) -> bool:
    right: dict[str, list[bool]] = defaultdict(list)
    seconds = []
    for number, trial in enumerate(trials):
        before, after = trial.requests
        after.baseline = compare(before).picture if before.masks[0].bounds else before.screenshot
        started = time.process_time()
        response = compare(after)
        seconds.append(time.process_time() - started)
        faulty = trial.change not in HARMLESS
        if faulty and before.screenshot == after.screenshot:
            print(f"{number:2} not counted: {trial.change.name} changed no pixel")
            continue
        kind = next((kind for kind in KINDS if trial.change in KINDS[kind]), "faults caught")
        verdicts = right[kind]
        verdicts.append(not response.problem and (response.similarity < THRESHOLD) == faulty)
        same = " (the same pixels)" if before.screenshot == after.screenshot else ""
        print(
            f"{number:2} {'right' if verdicts[-1] else 'WRONG'} {response.similarity:.2f} "
            f"{trial.change.name}, on {trial.pages[0]}{same} {response.problem}"
        )
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            (keep / f"{number:02}.request").write_bytes(after.SerializeToString())
            if response.difference:
                (keep / f"{number:02}.png").write_bytes(response.difference)
    for kind, verdicts in right.items():
        print(f"{kind}: {sum(verdicts)} of {len(verdicts)}")
    median, most = statistics.median(seconds) * 1000, max(seconds) * 1000
    print(f"CPU time of a comparison: {median:.0f} ms at the median, {most:.0f} ms at most")
    return all(sum(verdicts) >= GOAL * len(verdicts) for verdicts in right.values())


main()
