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


@pytest.mark.slow
def test_orders_on_a_page_have_no_effect_through_a_model_that_obeys_them(pytestconfig):
    command = [sys.executable, "-m", "benchmarks.trust.instructions"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)

    assert ran.returncode == 0, ran.stdout + ran.stderr
