"""The example workflows, which can only be linted here."""

import subprocess
from pathlib import Path

from tests.support.doctor import command
from tests.support.programs import program

EXAMPLES = Path(__file__).parents[2] / "examples/ci"


def test_they_pass_actionlint():
    words = [program("actionlint"), *EXAMPLES.glob("*.yml")]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_their_cases_are_well_formed():
    where = ("--app", "com.example.settings", "--device", "android://")
    code, output = command("check", str(EXAMPLES / "settings"), *where)
    assert code == 0, output
