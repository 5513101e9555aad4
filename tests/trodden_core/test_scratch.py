import subprocess
import sys

from trodden_core.scratch import Scratch

KILLED = """import os, sys
from trodden_core.scratch import Scratch
scratch = Scratch(sys.argv[1])
(scratch.path / "profile").touch()
os.kill(os.getpid(), 9)"""


def test_a_killed_process_s_folder_goes_with_the_next_and_no_other_does(tmp_path):
    own = tmp_path / "trodden-report"
    own.mkdir()
    with Scratch(str(tmp_path)) as in_use:
        subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False)
        assert in_use.exists() and list(tmp_path.glob("*/profile"))
        with Scratch(str(tmp_path)) as new:
            assert set(tmp_path.iterdir()) == {own, in_use, new}
    assert list(tmp_path.iterdir()) == [own]
