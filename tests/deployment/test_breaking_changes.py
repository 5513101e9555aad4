import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import program

ROOT = Path(__file__).parents[2]
LAST_FIELD = "  int64 size = 3;\n"


@pytest.fixture
def clone(tmp_path):
    """A repository whose one commit is its release."""
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--message=Release"], ["tag", "v1"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    (tmp_path / "protos/RELEASED").write_text("# A comment\nv1\n")
    return tmp_path


def check(clone, name="blob", old=LAST_FIELD, new=LAST_FIELD):
    proto = clone / f"protos/trodden_core/v1/{name}.proto"
    assert old in proto.read_text()
    proto.write_text(proto.read_text().replace(old, new))
    command = ["sh", ROOT / "scripts/check-breaking.sh", program("buf")]
    return subprocess.run(command, cwd=clone, capture_output=True, text=True)


def test_a_new_field_passes(clone):
    done = check(clone, new=LAST_FIELD + "  string note = 999;\n")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_removed_field_fails(clone):
    done = check(clone, new="")
    assert done.returncode and '"size" on message "Blob" was deleted' in done.stdout


@pytest.mark.parametrize(
    ("name", "old", "breaks"),
    [
        ("executor", "rpc Cancel", True),
        ("device", "rpc Observe", True),
        ("planner", "int32 model_calls", True),  # A run's result has a Usage.
        ("planner", "rpc PlanNext", False),
        ("planner", "repeated string new_lines", False),
        ("perception", "rpc Mark", False),
    ],
)
def test_only_what_the_executor_and_device_services_use_is_held(clone, name, old, breaks):
    done = check(clone, name, old, f"{old}_renamed")
    assert bool(done.returncode) == breaks, done.stdout + done.stderr
    assert ("_renamed" in done.stdout or "was deleted" in done.stdout) == breaks


@pytest.mark.parametrize("released", ["v0\n", "# Only a comment\n"])
def test_a_release_that_cannot_be_found_is_no_pass(clone, released):
    (clone / "protos/RELEASED").write_text(released)
    done = check(clone)
    assert done.returncode and "protos/RELEASED names" in done.stderr
