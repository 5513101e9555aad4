"""Scripts that the last release recorded from open goals, with a model."""

import shutil
from pathlib import Path

import pytest

from tests.support.lab import Lab

SAMPLES = Path(__file__).with_name("version_1") / "open_goals"
PAGES = {
    "/": """<h1>Chandlery</h1><a href=/in>Log in</a><ul>
        <li><a href=/40><b>Hemp rope</b><div>$40.00</div></a></li>
        <li><a href=/15><b>Nylon rope</b><div>$15.00</div></a></li>
        <li><a href=/3><b>Cleat</b><div>$3.00</div></a></li></ul>""",
    "/15": """<h1>Nylon rope</h1><button onclick="did('15'); say('Stowed')">Add to locker</button>
        <a href=/locker>Locker</a>""",
    "/locker": "<h1>Your locker</h1><p>Nylon rope</p>",
    "/in": """<h1>Log in</h1><input placeholder=Username><input type=password placeholder=Password>
        <button onclick="say('Those details are incorrect')">Log in</button>""",
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "did"), [("cheapest", ["15"]), ("refused", [])])
def test_it_replays_with_no_model(tmp_path, stack, monkeypatch, name, did):
    monkeypatch.setenv("PASS", "s3cret-tide")
    lab = Lab(tmp_path, stack)
    lab.pages |= PAGES
    shutil.copy(SAMPLES / f"{name}.yaml", lab.case_file)
    shutil.copy(SAMPLES / f"{name}.script.yaml", lab.script_file)

    case = lab.run(mode="replay", timeout=5)
    lab.close()

    assert (case["status"], lab.did) == ("passed", did), case["error"]
