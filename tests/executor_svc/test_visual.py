import asyncio
import io
from pathlib import Path

import pytest
from PIL import Image

from executor_svc.checks.visual import VisualComparison
from executor_svc.observation.app_session import AppSession
from trodden import LiveApp
from trodden.running.proposals import select_proposals

PAGE = """
<h1>Seed tray</h1>
<p id=clock>09:41</p>
<button id=sow style="width:120px" onclick="did('sow')">Sow
  <svg width=14 height=14><circle cx=7 cy=7 r=6 fill=green /></svg></button>
<p>Basil and thyme</p>"""
NO_ICON = PAGE.replace("fill=green", "fill=none")
SCREEN = "steps: [{assert: {type: visual, baseline: shots/tray.png}}]"


def accept(lab):
    proposals = select_proposals([lab.case_file], None)[0]
    for proposal in proposals:
        proposal.apply()
    return [proposal.path.relative_to(lab.folder).as_posix() for proposal in proposals]


def check(lab, step=0):
    return lab.result.cases[0].result.steps[step].checks[-1]


def approved(lab, page, steps):
    assert lab.run(page, steps)["status"] == "failed"
    return lab.folder / accept(lab)[0]


def test_a_baseline_is_proposed_accepted_and_then_catches_a_small_missing_icon(lab):
    case = lab.run(PAGE, SCREEN, timeout=3)
    assert case["status"] == "failed"
    assert "there is no baseline shots/tray.web-390x844.png" in case["error"]
    assert case["triage"]["blame"] == "case"
    assert not (lab.folder / "shots").exists()
    assert accept(lab) == ["shots/tray.web-390x844.png"]
    case = lab.run()
    assert case["status"] == "passed", case["error"]

    case = lab.run(NO_ICON, timeout=0.5, update=True)
    assert (case["status"], case["triage"]["blame"]) == ("failed", "app")
    assert 'near button "Sow"' in case["error"]
    visual = check(lab).visual
    assert all(map(lab.result.blobs.has, (visual.baseline, visual.actual, visual.difference)))

    assert lab.run(PAGE, mode="replay")["status"] == "passed"
    assert accept(lab) == [], "the picture of the bug is no longer on offer"


def test_no_picture_is_proposed_of_a_screen_that_fails_another_assertion(lab):
    steps = SCREEN.replace("{assert: {", "{assert: ['page contains \"Mint\"', {").replace(
        "}}", "}]}"
    )
    assert "Mint" in lab.run(PAGE, steps, timeout=0.5)["error"]
    assert accept(lab) == []


@pytest.mark.slow
def test_one_run_proposes_every_missing_baseline(lab):
    steps = """
    steps:
      - assert: {type: visual, baseline: one.png}
      - intent: Tap Sow
        assert: {type: visual, baseline: two.png, target: Sow button}
    """
    case = lab.run(PAGE, steps)
    assert [step["status"] for step in case["steps"]] == ["failed", "failed"]
    assert accept(lab) == ["one.web-390x844.png", "two.web-390x844.png"]


@pytest.mark.slow
def test_an_element_is_compared_alone_wherever_it_has_moved(lab):
    steps = "steps: [{assert: {type: visual, baseline: sow.png, target: Sow button}}]"
    assert Image.open(approved(lab, PAGE, steps)).width == 120
    assert lab.run()["status"] == "passed"
    assert lab.run("<p>New offer</p>" + PAGE, mode="replay")["status"] == "passed"
    assert "measures 160x" in lab.run(PAGE.replace("120px", "160px"), timeout=0.5)["error"]
    below = lab.run("<div style='height:2000px'></div>" + PAGE, timeout=0.5)
    assert "scroll to it" in below["error"]


@pytest.mark.slow
@pytest.mark.parametrize("mask", ["clock", r"{text: '\d:\d\d'}", "{rect: [0, 70, 390, 105]}"])
def test_a_mask_hides_its_own_part_and_no_other(lab, mask):
    approved(lab, PAGE, f"steps: [{{assert: {{type: visual, baseline: a.png, mask: [{mask}]}}}}]")
    assert lab.run()["status"] == "passed"
    assert lab.run(PAGE.replace("09:41", "23:58:07"), mode="replay")["status"] == "passed"
    assert lab.run(NO_ICON, mode="replay", timeout=0.5)["status"] == "failed"


@pytest.mark.slow
def test_a_picture_that_is_drawn_late_is_waited_for(lab):
    approved(lab, PAGE, SCREEN)
    late = "<style>circle{animation:a 1.5s step-end}@keyframes a{from{fill:none}}</style>"
    assert lab.run(PAGE + late, timeout=10)["status"] == "passed"


@pytest.mark.slow
def test_a_comparison_that_outlasts_the_timeout_is_not_the_last_look(lab, monkeypatch):
    approved(lab, PAGE, SCREEN)
    compare, screenshot, taken = VisualComparison._compare, AppSession.screenshot, []

    async def early_at_first(app):
        taken.append(picture := await screenshot(app))
        if len(taken) > 1:
            return picture
        Image.open(io.BytesIO(picture)).rotate(180).save(other := io.BytesIO(), "PNG")
        return other.getvalue()

    async def slowly(comparison, request):
        await compare(comparison, request)
        await asyncio.sleep(comparison.run.limits.timeout * (len(taken) == 1))

    monkeypatch.setattr(AppSession, "screenshot", early_at_first)
    monkeypatch.setattr(VisualComparison, "_compare", slowly)
    assert lab.run(PAGE, timeout=0.5)["status"] == "passed"


@pytest.mark.slow
def test_a_secret_leaves_no_trace_in_a_baseline_not_even_its_length(lab, monkeypatch):
    steps = "data: {key: '${secret:TRAY_KEY}'}\n" + SCREEN
    pictures = []
    for secret in ("tulip-47", "a-far-longer-secret-than-that"):
        monkeypatch.setenv("TRAY_KEY", secret)
        path = approved(lab, f"{PAGE}<p>{secret}</p>", steps)
        pictures.append(Image.open(io.BytesIO(path.read_bytes())).tobytes())
        path.unlink()
    assert pictures[0] == pictures[1]


@pytest.mark.slow
def test_a_damaged_baseline_fails_and_can_be_replaced(lab):
    (lab.folder / "shots").mkdir()
    Path(lab.folder, "shots/tray.png").write_text("version https://git-lfs.invalid/spec/v1")
    assert "the baseline is no whole PNG" in lab.run(PAGE, SCREEN)["error"]
    assert accept(lab) == ["shots/tray.web-390x844.png"]
    assert lab.run()["status"] == "passed"


@pytest.mark.slow
def test_a_script_cannot_loosen_the_case(lab):
    approved(lab, PAGE, SCREEN)
    assert lab.run()["status"] == "passed"
    script = lab.script_file.read_text()
    lab.script_file.write_text(script.replace("tray.png", "tray.png, threshold: 0.01"))
    assert lab.run(NO_ICON, mode="replay", timeout=0.5)["status"] == "failed"


@pytest.mark.slow
def test_a_live_session_proposes_and_uses_baselines(lab, monkeypatch):
    monkeypatch.chdir(lab.folder)
    lab.pages["/"] = PAGE
    for status in ("failed", "passed"):
        with LiveApp(lab.url, stack=lab.stack) as app:
            app.step(expect={"type": "visual", "baseline": "tray.png"})
            assert app.close().status == status
        for proposal in select_proposals([], None)[0]:
            proposal.apply()


@pytest.mark.slow
def test_a_secret_that_a_canvas_draws_is_painted_over(lab, monkeypatch):
    monkeypatch.setenv("TRAY_KEY", "marigold-4471")
    canvas = """<canvas id=c width=360 height=200></canvas><script>
    const pen = c.getContext('2d'); pen.font = '24px sans-serif';
    pen.fillStyle = 'blue'; pen.fillText('Your key', 20, 50);
    pen.fillStyle = 'red'; pen.fillText('marigold-4471', 20, 130)</script>"""
    path = approved(lab, PAGE + canvas, "data: {key: '${secret:TRAY_KEY}'}\n" + SCREEN)
    colours = {colour for _, colour in Image.open(path).getcolors(100_000)}
    assert (0, 0, 255) in colours and (255, 0, 0) not in colours
