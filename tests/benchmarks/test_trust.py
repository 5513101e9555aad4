import json
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_the_quick_trust_benchmark_meets_its_targets(pytestconfig):
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.trust", "--quick"],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    score = json.loads(run.stdout.splitlines()[-1])
    assert (score["harmless_runs"], score["faulty_runs"]) == (3, 3)
