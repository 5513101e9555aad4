from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.cases import read_case
from trodden import InputError
from trodden.cli import application
from trodden.files.emit import lines_of
from trodden.files.scripts import Script, read_script, write_script
from trodden.running.baselines import propose_baselines
from trodden.suites.loading import load_suite
from trodden.suites.options import RunOptions
from trodden_core.rpc import blobs
from trodden_core.v1.result_pb2 import CaseResult
from trodden_core.v1.script_pb2 import ScriptStep

VARIANT = "shots/en.web-390x844.png"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TRODDEN_HOME", str(tmp_path / ".home"))


def case(keys="baseline: 'shots/${lang}.png'"):
    head = "case: Tray\napp: http://tray.test/\ndata: {lang: en}\nsteps:\n"
    Path("tray.yaml").write_text(f"{head}- assert: {{type: visual, {keys}}}\n")
    return Path("tray.yaml")


def propose(variant=VARIANT, picture=b"new"):
    store, blob = blobs.BlobFolder(Path("blobs")), blobs.describe(picture, "image/png")
    store.receive(next(blobs.chunks(blob, picture)))
    result = CaseResult(name="Tray")
    visual = {"variant": variant, "proposed": True, "actual": blob}
    result.steps.add().checks.add(actual="it differs", visual=visual)
    return propose_baselines(load_suite(RunOptions(cases=[case()])).entries[0], result, store)


def accept(*flags):
    return CliRunner().invoke(application(), ["accept", *flags])


def test_a_visual_check_survives_its_script():
    keys = r"baseline: .\a\b.PNG, threshold: .90, mask: [Clock, {text: '\d, x'}, {rect: [0,1,2,3]}]"
    check = read_case(case(keys), {}).case.steps[0].assertions[0].check
    assert (check.visual.baseline, check.visual.threshold) == ("a/b.PNG", 0.9)
    script = Script("Tray", {"web": [ScriptStep(checks=[check])]})
    Path("s.yaml").write_text("\n".join(lines_of(write_script(script))))
    assert read_script(Path("s.yaml")).sections["web"][0].checks[0] == check


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("target: Logo", 'needs "baseline"'),
        ("baseline: tray.yaml", "must name a PNG"),
        ("baseline: a.png, value: x", "does not apply"),
        *((f"baseline: a.png, threshold: {t}", "over 0") for t in ("0", "0.0", "85", "nan", "1.5")),
        ("baseline: a.png, mask: [0, 0, 9, 9]", "write a rectangle as"),
        ("baseline: a.png, mask: {rect: [1, 2, 3]}", "four whole numbers"),
        ("baseline: a.png, mask: {rect: [20, 20, 10, 10]}", "is empty"),
        ("baseline: a.png, mask: {}", "either"),
    ],
)
def test_a_bad_visual_check_is_refused_with_its_line(keys, message):
    with pytest.raises(InputError, match=f"tray.yaml:5.*{message}"):
        read_case(case(keys), {})


def test_the_baselines_of_every_size_of_the_platform_travel_with_the_job():
    Path("shots").mkdir()
    for name in (VARIANT, "shots/en.web-800x600.png", "shots/en.png", "shots/en.txt"):
        Path(name).touch()
    Path("shots/en.ios-390x844.png").touch()
    files = load_suite(RunOptions(cases=[case("baseline: shots/en.png")])).entries[0].files
    assert sorted(files) == [
        f"baseline:shots/en{end}.png" for end in ("", ".web-390x844", ".web-800x600")
    ]


def test_accept_writes_a_proposed_baseline_once_and_only_when_told_to():
    assert propose() == [Path(VARIANT).resolve()]
    assert "would become" in accept("--dry-run").output
    assert "No heal is waiting" in accept("--only", "heals").output
    assert not Path(VARIANT).exists()
    assert "new baseline" in accept().output
    assert Path(VARIANT).read_bytes() == b"new"
    assert "No heal or baseline is waiting" in accept().output


def test_a_baseline_that_changed_after_the_run_is_not_overwritten():
    propose()
    Path("shots").mkdir()
    Path(VARIANT).write_bytes(b"from a colleague")
    assert "has changed since" in str(accept().exception)
    assert Path(VARIANT).read_bytes() == b"from a colleague"


@pytest.mark.parametrize(
    "variant", ["tray.yaml", "shots/../en.web-1x1.png", "/shots/en.web-1x1.png", "shots/en.png"]
)
def test_a_result_cannot_name_a_file_that_the_case_does_not(variant):
    assert propose(variant) == []
