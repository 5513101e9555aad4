"""Kills, full disks, read-only folders, runs at once and dying browsers, through real parts."""

import errno
import gc
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

import trodden
from tests.support.lab import Lab
from tests.support.mishaps import before_each_change
from trodden.cli.accept import accept
from trodden.running.history import open_history
from trodden.running.proposals import select_proposals

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]

PAGE = """<body style="background: {}"><h1>Kiln</h1>
<button id=fire onclick="did('fire'); say('Hot')">{}</button>"""
OLD, RENAMED = PAGE.format("white", "Fire"), PAGE.format("white", "Fire now")
FIRE = 'steps: [{intent: Tap Fire, assert: page contains "Hot"}]'
LOOK = "steps: [{assert: {type: visual, baseline: kiln.png}}]"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def files_in(folder):
    files = {}
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            with suppress(FileNotFoundError):
                files[path] = path.read_bytes()
    return files


def at_each_kill(folder, work):
    """Puts the folder into each state that a kill during the work would leave, and at last back."""
    states = []

    def note(path, emptied):
        if "evidence/run-" not in str(path) and not path.is_dir():  # No later run reads another's.
            states.append(files := files_in(folder))
            states.extend([files | {path: b""}] * emptied)

    with before_each_change(folder, note):
        work()
    states.append(files_in(folder))
    for state, following in zip(states, [*states[1:], None], strict=True):
        if state != following:
            for path in files_in(folder):
                path.unlink()
            for path, data in state.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
            yield


def assert_nothing_is_damaged(folder):
    proposals, unreadable = select_proposals([], None)
    assert not unreadable
    accept(dry_run=True)
    for path in [*folder.glob("home/pictures/*/" + "?" * 16), *folder.glob("*.png")]:
        Image.open(path).load()
    for path in folder.glob("out/report.json"):
        assert json.loads(path.read_bytes())["cases"]
    return proposals


def test_a_kill_at_any_write_leaves_a_script_old_or_new_and_the_next_run_green(lab, folder):
    def script():
        return lab.script_file.read_text() if lab.script_file.exists() else ""

    lab.pages["/"] = OLD
    lab.write(FIRE)
    for page, work, statuses in [
        (OLD, lambda: lab.run(out=folder / "out"), {"passed"}),
        (RENAMED, lambda: lab.run(out=folder / "out"), {"healed"}),
        (RENAMED, accept, {"healed", "passed"}),
    ]:
        lab.pages["/"], scripts, followed = page, [script()], {}
        for _ in at_each_kill(folder, work):
            state = script(), len(assert_nothing_is_damaged(folder))
            scripts.append(script())
            if state not in followed:
                kept = files_in(folder)
                followed[state] = lab.run()["status"]
                for path in files_in(folder).keys() - kept.keys():
                    path.unlink()
        assert set(scripts) == {scripts[0], scripts[-1]} and len(scripts) > 2
        assert set(followed.values()) == statuses
    assert "Fire now" in script()


def test_a_kill_at_any_write_leaves_a_proposed_baseline_that_can_be_accepted(lab, folder):
    lab.run(OLD, LOOK)
    for _ in at_each_kill(folder, lambda: lab.run(PAGE.format("teal", "Fire"))):
        assert len(assert_nothing_is_damaged(folder)) == 1
    assert len(list(folder.glob("home/baselines/*.png"))) == 1
    for _ in at_each_kill(folder, accept):
        assert_nothing_is_damaged(folder)
        accept()
        (baseline,) = folder.glob("*.png")
        assert Image.open(io.BytesIO(baseline.read_bytes())).convert("RGB").getpixel((2, 2))[0] < 9
    assert lab.run()["status"] == "passed"


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_during_a_run_keeps_the_script_and_is_told_of(lab, folder, number):
    def refuse_once_it_has_acted(*_):
        if lab.did:
            raise OSError(number, os.strerror(number))

    lab.record(OLD, FIRE)
    script = lab.script_file.read_bytes()
    for page, code in [(RENAMED, 3), (OLD.replace("Hot", "Cold"), 1)]:
        lab.did.clear()
        with before_each_change(folder, refuse_once_it_has_acted):
            case = lab.run(page, update=True, out=folder / "out")
        assert lab.result.exit_code == code and os.strerror(number) in lab.result.report_error
        assert code == 1 or f"not saved. {lab.script_file}: cannot be" in str(case["warnings"])
        assert lab.script_file.read_bytes() == script and not list(folder.glob(".trodden-*"))
    assert lab.run(RENAMED, update=True)["script"]["state"] == "updated"


def test_a_read_only_checkout_and_home_replay_and_leave_no_temporary_folder(
    lab, folder, tmp_path_factory, monkeypatch
):
    def refuse(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    lab.record(OLD, FIRE)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary := tmp_path_factory.mktemp("tmp")))
    with before_each_change(folder, refuse):
        case = lab.run()
        assert case["status"] == "passed" and case["steps"][0]["picture"]
        with pytest.raises(trodden.InputError, match="Read-only file system; choose another"):
            lab.run(out=folder / "out")
        assert lab.did == []
    del lab.result
    gc.collect()
    assert not list(temporary.iterdir())


class Command:
    """`trodden run` as a process, with a temporary folder of its own."""

    def __init__(self, lab, temporary):
        self.lab, self.temporary = lab, temporary

    def start(self, *flags, code="", **options):
        code += "\nfrom trodden.cli import main; main()"
        command = [sys.executable, "-c", code, "run", self.lab.folder, "--app", self.lab.url]
        return subprocess.Popen(
            [*command, "--video", "0", *flags],
            env=os.environ | {"TMPDIR": self.temporary},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *flags, **options):
        process = self.start(*flags, **options)
        said = process.communicate(timeout=120)[0]
        return process.returncode, said

    def leftovers(self):
        return [path.name for path in Path(self.temporary).iterdir() if path.suffix != ".lock"]

    def browsers(self):
        """The command lines, by pid, of the processes that name its temporary folder."""
        found = {}
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                if self.temporary in (line := path.read_text(errors="replace")):
                    found[int(path.parent.name)] = line
        return found


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def command(tmp_path, folder):
    lab = Lab(tmp_path, None)
    lab.pages["/"] = OLD
    lab.write(FIRE)
    with tempfile.TemporaryDirectory() as temporary:  # Short enough for a socket's path.
        yield Command(lab, temporary)
    lab.close()


KILLED_AT_THE_SCRIPT = """import os, sys
sys.addaudithook(lambda event, named:
    event == "os.rename" and str(named[1]).endswith("script.yaml") and os.kill(os.getpid(), 9))"""


def test_a_killed_command_leaves_nothing_that_outlasts_two_next_runs_at_once(command, folder):
    assert command.run(code=KILLED_AT_THE_SCRIPT)[0] == -signal.SIGKILL
    until(lambda: not command.browsers())
    (draft,) = folder.glob(".trodden-*")
    os.utime(draft, (0, 0))
    assert command.leftovers() and not command.lab.script_file.exists()

    both = [command.start() for _ in range(2)]
    said = [each.communicate(timeout=120)[0] for each in both]
    assert [each.returncode for each in both] == [0, 0] and "warning" not in str(said)
    assert command.lab.script_file.read_text().count("tap:") == 1 and not draft.exists()
    assert command.leftovers() == []
    with open_history(None) as history:
        assert len(history.newest("passed", 9)) >= 2


FULL_FOR_THIS_PROCESS = """import resource, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
sys.addaudithook(lambda event, named: event == "sqlite3.connect" and "store.db" in str(named[0])
    and resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
sys.addaudithook(lambda event, named: event == "open" and ".trodden-" in str(named[0])
    and resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))"""


def test_writes_that_break_off_half_way_give_a_message_and_damage_nothing(command, folder):
    code, said = command.run(code=FULL_FOR_THIS_PROCESS)
    assert code == 3 and "Traceback" not in said, said
    assert "script was not saved" in said and "report cannot be written: File too large" in said
    assert not command.lab.script_file.exists() and not list(folder.rglob(".trodden-*"))
    with open_history(None) as history:
        assert history.newest("failed", 9) == []


@pytest.mark.parametrize("victim", ["the browser", "its parent"])
def test_a_browser_that_is_killed_blocks_one_case_and_not_the_suite(command, folder, victim):
    never = FIRE.replace("Hot", "what never comes")
    (folder / "a.yaml").write_text(f"case: Cut short\n{never}")
    process = command.start("--timeout", "60")
    until(lambda: command.lab.did)
    (browser,) = (
        pid
        for pid, line in command.browsers().items()
        if "--type=" not in line and "--user-data-dir" in line
    )
    parent = Path(f"/proc/{browser}/stat").read_text().rpartition(")")[2].split()[1]
    os.kill(browser if victim == "the browser" else int(parent), signal.SIGKILL)
    said = process.communicate(timeout=120)[0]

    cases = json.loads((folder / "trodden-report/report.json").read_bytes())["cases"]
    assert [case["status"] for case in cases] == ["blocked", "passed"], said
    assert process.returncode == 3 and "browser has gone" in cases[0]["error"]
    until(lambda: not command.browsers())
    assert not [name for name in command.leftovers() if name.startswith("trodden")]
