"""How long the reports of a suite take to write, and the HTML one to open in Chromium.

Run with `python -m benchmarks.report [CASES ...]`. A suite is one real run of the demo shop,
repeated with every picture made a different file, since the report keeps equal ones only once.
"""

import argparse
import os
import resource
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import trodden
import trodden.demo
from trodden.demo.shop import BUG, DEMO_ACCOUNT, Shop
from trodden.reports.run_result import RunResult
from trodden.reports.writing import write_reports
from trodden.results import CaseRun
from trodden_core.rpc import blobs
from trodden_core.v1.blob_pb2 import Blob
from trodden_core.v1.result_pb2 import CaseResult

USUAL_SIZE, LIMIT_SECONDS = 300, 2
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
    result = CaseResult()
    result.CopyFrom(case.result)
    result.name += f" {number}"
    for blob in _pictures(result):
        data = store.path(blob).read_bytes() + str(number).encode()  # Decoders ignore the tail.
        blob.CopyFrom(blobs.describe(data, blob.media_type))
        store.path(blob).write_bytes(data)
    return replace(case, result=result)


def _real_run(folder: Path) -> RunResult:
    os.environ.update(SHOP_PASSWORD=DEMO_ACCOUNT.password, TRODDEN_HOME=str(folder))
    paths = [_CASES / "en" / f"{name}.yaml" for name in ("cart", "login", "search")]
    with Shop(BUG) as shop:
        return trodden.Runner(paths, app=shop.url(), scripts=folder, timeout=3).run()


def _suite(run: RunResult, size: int) -> RunResult:
    red, *green = run.cases
    cases = [green[n % 2] if (n + 1) % RED_EVERY else red for n in range(size)]
    return replace(run, cases=[_copy(case, n, run.blobs) for n, case in enumerate(cases)])


def _write(suite: RunResult, out: Path) -> str:
    """The first call also imports what it needs, as the end of a run does."""
    peak, started = _peak_megabytes(), time.process_time()
    write_reports(suite, out)
    spent, grown = time.process_time() - started, _peak_megabytes() - peak
    return f"{spent * 1000:,.0f} ms of CPU, and the peak of memory rose by {grown:.0f} MB"


def _peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _open(browser: Browser, report: Path) -> tuple[float, float]:
    """Seconds on the clock, and seconds of CPU in the page's process."""
    with browser.new_page(offline=True) as page:
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable")
        page.goto(report.as_uri(), timeout=300_000)
        wall = page.evaluate(_READY) / 1000
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return wall, next(each["value"] for each in metrics if each["name"] == "ProcessTime")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=int, nargs="*", default=[1, USUAL_SIZE, 10 * USUAL_SIZE])
    parser.add_argument("--out", type=Path, help="keep the reports in this folder")
    given, met = parser.parse_args(), True
    with tempfile.TemporaryDirectory() as folder:
        run = _real_run(Path(folder))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for size in given.cases:
                suite, out = _suite(run, size), Path(given.out or folder, str(size))
                pictures = {blob.sha256 for case in suite.cases for blob in _pictures(case.result)}
                print(f"{suite.summary()}; {len(pictures):,} pictures")
                print(f"  writing all four reports: {_write(suite, out)}")
                report = (out / "report.html").resolve()
                openings = [_open(browser, report) for _ in range(OPENINGS)]
                wall, cpu = map(statistics.median, zip(*openings, strict=True))
                print(
                    f"  opening {report.stat().st_size / 1e6:.1f} MB, median of {OPENINGS}: "
                    f"{wall:.2f} s, with {cpu:.2f} s of the page's CPU"
                )
                met &= size > USUAL_SIZE or wall < LIMIT_SECONDS
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
