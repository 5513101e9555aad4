"""Fuzzes the parsers with atheris, and keeps one input for each kind of failure.

python -m tests.fuzz [--seconds N] [--out FOLDER] [PARSER ...]
"""

import argparse
import contextlib
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

NAMES = (
    "case script selector sentence intent android ios rows pattern requirements"
    " maestro arithmetic values cell reply"
)
SLOW_SECONDS = 3
MEMORY_BYTES = 3 * 1024**3
_INSTRUMENTED = ["trodden", "device_agent", "planner_svc", "executor_svc", "trodden_core"]
_WORD = re.compile(r"\w+|\s+|.", re.S | re.ASCII)
_ODD = [*"\0\t\r\x85\u2028\ufeff\u3000²٣İß😀\U000f0000\\\"'${}[]()&*!|>#", "9" * 12, "-1", "1e99"]


def fuzz(name, seconds, out):
    """Never returns: libFuzzer ends the process."""
    import atheris

    with atheris.instrument_imports(include=_INSTRUMENTED, enable_loader_override=False):
        from tests.fuzz.parsers import PARSERS
    from tests.fuzz.seeds import seeds_of

    seeds, corpus = seeds_of(name), out / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = sorted({word for seed in seeds for word in _WORD.findall(seed.decode())})
    lines = [line for seed in seeds for line in seed.decode().splitlines(keepends=True)]
    if name in ("sentence", "intent"):
        from trodden_core.lexicon import lexicon

        words += sorted(f"{p} " for phrases in lexicon().grammar.values() for p in phrases)

    def mutate(data, most, seed):
        """Coverage cannot see into libyaml or a regular expression, so whole words are moved."""
        random = Random(seed)
        if random.random() < 0.3:
            return atheris.Mutate(data, most)
        parts = _WORD.findall(data.decode(errors="ignore"))
        at = random.randint(0, len(parts))
        again = "".join(parts[at : at + random.randint(1, 4)]) * random.choice([2, 20, 200])
        new = random.choice(random.choice([words, words, lines, _ODD, ["", again]]))
        parts[at : at + random.randint(0, 2)] = [new]
        return "".join(parts).encode()[:most]

    def run(data):
        started = time.process_time()
        try:
            PARSERS[name](data)
            if time.process_time() - started > SLOW_SECONDS:
                raise TimeoutError
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{name}-{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
            if not (kept := out / f"failure-{kind}").exists() or len(data) < kept.stat().st_size:
                kept.write_bytes(data)

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    longest = max(2000, *map(len, seeds))
    flags = [f"-max_total_time={seconds}", f"-max_len={longest}", "-timeout=60", "-len_control=0"]
    flags += [f"-artifact_prefix={out}/failure-{name}-", "-print_final_stats=1"]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], run, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsers", nargs="*", default=NAMES.split(), help=NAMES)
    parser.add_argument("--seconds", type=int, default=45, help="for each parser")
    parser.add_argument("--out", type=Path, default=Path(".fuzz"), help="corpus and failures")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    out = arguments.out.resolve()
    if arguments.inside:
        with contextlib.chdir(arguments.inside):
            fuzz(arguments.parsers[0], arguments.seconds, out)
    for name in arguments.parsers:
        for old in out.glob(f"failure-{name}-*"):
            old.unlink()
        with tempfile.TemporaryDirectory() as scratch:
            command = [sys.executable, "-m", "tests.fuzz", name, "--inside", scratch]
            command += ["--seconds", str(arguments.seconds), "--out", str(out)]
            before = os.times()
            log = subprocess.run(command, capture_output=True, text=True, errors="replace").stderr
        if not (runs := re.search(r"number_of_executed_units: *(\d+)", log)):
            sys.exit(log[-3000:])
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
        print(f"{name:>12}: {int(runs[1]):9,} inputs in {seconds:.0f} s of CPU", flush=True)
    failures = [path for name in arguments.parsers for path in out.glob(f"failure-{name}-*")]
    sys.exit("\n".join(map(str, sorted(failures))) or 0)


main()
