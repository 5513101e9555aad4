"""The time and memory of `trodden check`, as a whole process.

The cases are the demo shop's, each with a script that was recorded on it.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import trodden
from trodden.demo.shop import DEMO_ACCOUNT, Shop
from trodden.results import plural

CASES = Path(trodden.__file__).parent / "demo" / "cases"
SIZES = (1, 300)
NAMES = ("address", "cart", "login", "order", "register")


def record(folder: Path) -> None:
    with Shop() as shop, trodden.Stack() as stack:
        for language in ("en", "zh"):
            (folder / language).mkdir(parents=True)
            for name in NAMES:
                shutil.copy(CASES / language / f"{name}.yaml", folder / language)
            result = trodden.Runner(folder / language, app=shop.url(language), stack=stack).run()
            if result.status != "passed":
                sys.exit(f"the cases could not be recorded: {result.summary()}")


def pairs(recorded: Path) -> list[tuple[str, str]]:
    scripts = sorted(recorded.glob("*/*.script.yaml"))
    cases = [path.with_name(path.name.replace(".script", "")) for path in scripts]
    texts = [path.read_text(encoding="utf-8") for path in (*cases, *scripts)]
    return list(zip(texts[: len(cases)], texts[len(cases) :], strict=True))


def write(folder: Path, name: str, case: str, script: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, text in {".yaml": case, ".script.yaml": script}.items():
        named = re.sub(r"^case: .*", rf"\g<0> {name}", text, count=1, flags=re.M)
        (folder / f"{name}{suffix}").write_text(named, encoding="utf-8")


def many_cases(folder: Path, recorded: Path, count: int) -> Path:
    models = pairs(recorded)
    for number in range(count):
        write(folder / f"area-{number // 30}", f"case-{number}", *models[number % len(models)])
    return folder


def measure(folder: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of CPU and peak megabytes."""
    command, started = [sys.executable, "-m", "trodden", "check", str(folder)], time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"trodden check found a problem in {folder}")
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the cases for the next run")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    os.environ["SHOP_PASSWORD"] = DEMO_ACCOUNT.password
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        # Compiling the modules is the first start's cost, not every start's.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
        if not (recorded := folder / "recorded").exists():
            record(recorded)
        for count in SIZES:
            measure(suite := many_cases(folder / str(count), recorded, count))
            runs = [measure(suite) for _ in range(arguments.repeats)]
            clock, cpu, megabytes = map(median, zip(*runs, strict=True))
            usage = f"{clock:.2f} s ({cpu:.2f} s of CPU), {megabytes:.0f} MB"
            print(f"{plural(count, 'case'):>9}: {usage}, median of {len(runs)}", flush=True)


if __name__ == "__main__":
    main()
