"""How long the HTML report of a large suite takes to write and to open in Chromium.

Run with `python -m benchmarks.report`. The suite is one real run of the demo shop, repeated with
every picture made different, since the report keeps equal ones only once.
"""

import argparse
import io
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import trodden
import trodden.demo
from trodden.demo.shop import BUG, DEMO_ACCOUNT, Shop
from trodden.reports import write_reports
from trodden.results import CaseRun, RunResult
from trodden_core import blobs
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.result_pb2 import CaseResult

LIMIT_SECONDS = 2
OPENINGS = 3
RED_EVERY = 10
_CASES = Path(trodden.demo.__file__).with_name("cases")
# By then the whole file has been read, and the first case shows its pictures.
_READY = """async () => {
  await Promise.all([...document.querySelectorAll(".case[open] img")].map((img) => img.decode()));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now();
}"""


def _pictures(result: CaseResult) -> Iterator[Blob]:
    for step in result.steps:
        pictures = [step.picture, *(action.picture for action in step.actions)]
        yield from (picture for picture in pictures if picture.sha256)


def _copy(case: CaseRun, number: int, store: blobs.BlobFolder) -> CaseRun:
    result, stamped = CaseResult(), dict[str, Blob]()
    result.CopyFrom(case.result)
    result.name += f" {number}"
    for blob in _pictures(result):
        if blob.sha256 not in stamped:
            with Image.open(store.path(blob)) as picture, io.BytesIO() as file:
                ImageDraw.Draw(picture).text((4, 4), str(number), fill="red")
                picture.save(file, picture.format, quality="keep")
                data = file.getvalue()
            stamped[blob.sha256] = blobs.describe(data, blob.media_type)
            for chunk in blobs.chunks(stamped[blob.sha256], data):
                store.receive(chunk)
        blob.CopyFrom(stamped[blob.sha256])
    return replace(case, result=result)


def _suite(size: int, folder: Path) -> RunResult:
    os.environ.update(SHOP_PASSWORD=DEMO_ACCOUNT.password, TRODDEN_HOME=str(folder))
    paths = [_CASES / "en" / f"{name}.yaml" for name in ("cart", "login", "search")]
    with Shop(BUG) as shop:
        run = trodden.Runner(paths, app=shop.url(), scripts=folder, timeout=5).run()
    red, *green = run.cases
    cases = [red if number % RED_EVERY == 0 else green[number % 2] for number in range(size)]
    return replace(run, cases=[_copy(case, n, run.blobs) for n, case in enumerate(cases)])


def _open(report: Path) -> Iterator[tuple[float, float]]:
    """Seconds on the clock, and seconds of CPU in the page's process."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(OPENINGS):
            page = browser.new_page(offline=True)
            devtools = page.context.new_cdp_session(page)
            devtools.send("Performance.enable")
            page.goto(report.as_uri(), timeout=300_000)
            wall = page.evaluate(_READY) / 1000
            metrics = devtools.send("Performance.getMetrics")["metrics"]
            yield wall, next(each["value"] for each in metrics if each["name"] == "ProcessTime")
            page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument("--out", type=Path, help="keep the report in this folder")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        suite, out = _suite(given.cases, Path(folder)), given.out or Path(folder, "report")
        started = time.process_time()
        write_reports(suite, out)
        writing = time.process_time() - started
        report = (out / "report.html").resolve()
        pictures = len({blob.sha256 for case in suite.cases for blob in _pictures(case.result)})
        print(f"{suite.summary()}; {pictures:,} pictures; {report.stat().st_size / 1e6:.1f} MB")
        wall, cpu = map(statistics.median, zip(*_open(report), strict=True))
    print(f"writing all four reports: {writing:.1f} s of CPU")
    print(f"opening, median of {OPENINGS}: {wall:.2f} s, with {cpu:.2f} s of the page's CPU")
    sys.exit(0 if wall < LIMIT_SECONDS else 1)


if __name__ == "__main__":
    main()
