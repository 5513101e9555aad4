"""`trodden run --server` against the four services, each a process with TLS and a token."""

import json
import shutil
from pathlib import Path

import pytest

import trodden.demo

CASES = Path(trodden.demo.__file__).parent / "cases/en"


@pytest.fixture
def search(tmp_path):
    return shutil.copy(CASES / "search.yaml", tmp_path)


def report_in(folder):
    (case,) = json.loads((folder / "report.json").read_text())["cases"]
    return case


def test_a_case_passes(deployment, search, tmp_path):
    done = deployment.run(search, "--app", deployment.app, "--out", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert report_in(tmp_path)["status"] == "passed"


def test_a_wrong_token_blocks_the_run_and_says_why(deployment, search):
    done = deployment.run(search, "--app", deployment.app, TRODDEN_TOKEN="not-the-one-that-is-set")
    assert done.returncode == 3
    assert "the token is wrong" in " ".join(done.stdout.split())
