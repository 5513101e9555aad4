"""Whole runs on screens that the tree does not explain."""

import subprocess
import sys

import pytest

import trodden
from device_agent.web.driver import WebDriver
from executor_svc.observation.app_session import AppSession
from tests.support.lab import CLOSE, dialog
from tests.support.standins.devices import PLATFORMS, stand_in
from tests.support.standins.phone import APP
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box

BOARD = """<h1>Harbour</h1><canvas id=c width=360 height=160></canvas><script>
const pen = c.getContext('2d');
let sailX = 20;
function draw(line) {
  pen.fillStyle = '#fff'; pen.fillRect(0, 0, 360, 160);
  pen.fillStyle = '#24a'; pen.fillRect(sailX, 20, 100, 40);
  pen.font = '18px sans-serif';
  pen.fillStyle = '#fff'; pen.fillText('Sail', sailX + 34, 46);
  pen.fillStyle = '#000'; pen.fillText(line, 20, 110);
}
c.onclick = (e) => {
  const hit = e.offsetX > sailX && e.offsetX < sailX + 100 && e.offsetY < 60;
  did(hit ? 'sail' : 'miss');
  if (hit) { REACT }
};
draw('Moored');
</script>"""


def board(reaction="draw('At sea')"):
    return BOARD.replace("REACT", reaction)


def sail(assertion):
    return f"steps:\n  - intent: Tap Sail\n    assert: {assertion}"


@pytest.fixture
def screenshots(monkeypatch):
    taken, take = [], WebDriver.screenshot
    monkeypatch.setattr(WebDriver, "screenshot", lambda self: taken.append(1) or take(self))
    return taken


def test_a_replay_that_needs_no_pixels_takes_no_screenshot(lab, screenshots):
    page = """<canvas width=300 height=200></canvas><button style="width: 30px"></button>
        <button onclick="say('Saved')">Save</button>"""
    lab.record(page, 'steps:\n  - intent: Tap Save\n    assert: a toast says "Saved"')
    assert screenshots
    assert "pixels" not in lab.script_file.read_text()
    screenshots.clear()
    assert (lab.run(mode="replay")["status"], screenshots) == ("passed", [])


def test_the_services_load_no_numerical_library_until_pixels_are_read():
    code = """import sys, executor_svc.service, perception_svc.service, trodden.screens
print({"numpy", "cv2", "onnxruntime", "rapidocr"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_canvas_is_recorded_and_replayed_and_the_check_says_so(lab):
    lab.record(board(), sail('page contains "At sea"'))
    assert "tap: button[name=Sail][pixels]" in lab.script_file.read_text()
    case = lab.run(board().replace("sailX = 20", "sailX = 220"), mode="replay")
    assert (case["status"], lab.did) == ("passed", ["sail"])
    (check,) = lab.result.cases[0].result.steps[0].checks
    assert (check.pixels, check.note, check.weak) == (True, "relied on OCR of the screenshot", "")


@pytest.mark.slow
def test_a_dead_drawn_button_fails_and_a_redraw_without_text_is_an_effect(lab):
    lab.record(board("pen.fillRect(200, 100, 130, 3)"), sail('page contains "Harbour"'))
    case = lab.run(board(""))
    assert (case["status"], lab.did) == ("failed", ["sail"])
    assert "changed nothing" in case["error"]


@pytest.mark.slow
def test_an_error_that_is_only_drawn_fails_a_script_that_needed_no_pixels(lab):
    page = """<button onclick="say('Done'); REACT">Sail</button>"""
    lab.record(page.replace("REACT", ""), sail('page does not contain "No wind"'))
    drawing = (
        "c.getContext('2d').font = '20px serif'; c.getContext('2d').fillText('No wind', 9, 40)"
    )
    case = lab.run(page.replace("REACT", drawing) + "<canvas id=c></canvas>", mode="replay")
    assert case["status"] == "failed"
    assert 'found "No wind"' in case["error"]


@pytest.mark.slow
def test_a_target_that_is_redrawn_elsewhere_is_not_tapped_where_it_was(lab, monkeypatch):
    act, moves = AppSession.act, [1]

    async def move_first(app, *arguments):
        if moves and moves.pop():
            lab.statuses["/move"] = 202
            while "moved" not in lab.did:
                await app.screenshot()
        return await act(app, *arguments)

    monkeypatch.setattr(AppSession, "act", move_first)
    mover = """<script>const poll = setInterval(async () => {
        if ((await fetch('/move')).status != 202 || sailX > 20) return;
        clearInterval(poll); sailX = 220; draw('Moored'); did('moved') }, 400)</script>"""
    lab.record(board() + mover, sail('page contains "At sea"'))
    assert lab.did == ["moved", "sail"]


@pytest.mark.slow
def test_a_canvas_is_scrolled_to_and_waited_for(lab):
    slide = """let n = 0; const step = () => { draw(n++ < 20 ? '.'.repeat(n) : 'At sea');
        if (n < 22) requestAnimationFrame(step) }; step()"""
    page = "<div style='height: 1300px'>Tides</div>" + board(slide)
    lab.record(page, sail('a toast says "At sea"'))
    assert "scroll_to: button[name=Sail][pixels]" in lab.script_file.read_text()
    assert (lab.run(mode="replay", timeout=5)["status"], lab.did) == ("passed", ["sail"])


@pytest.mark.slow
def test_unnamed_twins_that_change_places_are_told_apart_by_their_look(lab):
    shapes = {"zig": "M2 20L7 4l5 16 5-16 5 16", "coil": "M3 3h18v18H3V9h12v6H9"}
    zig, coil = (
        f"""<button onclick="did('{name}'); say('Done')"><svg width=24 height=24>
        <path d="{path}" fill=none stroke=black stroke-width=2 /></svg></button>"""
        for name, path in shapes.items()
    )
    lab.record(
        zig + coil, 'steps:\n  - intent: Tap the second button\n    assert: page contains "Done"'
    )
    assert lab.did == ["coil"]
    case = lab.run(coil + zig, timeout=5)
    assert (case["status"], lab.did) == ("healed", ["coil"])
    assert (lab.run(mode="replay")["status"], lab.did) == ("failed", [])


@pytest.mark.slow
def test_drawn_text_that_has_scrolled_away_is_not_absent(lab):
    page = (
        board() + "<p style='height: 900px'></p><button onclick=\"say('Done')\">Cast off</button>"
    )
    case = lab.run(
        page, 'steps:\n  - intent: Tap Cast off\n    assert: page does not contain "Moored"'
    )
    assert case["status"] == "failed"
    assert "out of view" in case["error"]


@pytest.mark.slow
def test_a_canvas_that_went_blank_proves_nothing_absent_beside_an_image_button(lab):
    help_button = """<button style="padding: 0"><svg width=90 height=30>
        <rect width=90 height=30 fill=white /><foreignObject width=90 height=30>
        <canvas id=h width=90 height=30></canvas></foreignObject></svg></button><script>
        const ink = h.getContext('2d'); ink.font = '18px sans-serif'; ink.fillText('Help', 24, 21)
        </script>"""
    page = board("pen.clearRect(0, 0, 360, 160)") + help_button
    case = lab.run(page, sail('page does not contain "Moored"'))
    assert (lab.did, "blank" in case["error"]) == (["sail"], True)


@pytest.mark.slow
def test_a_replay_closes_an_advert_by_its_unnamed_cross(lab):
    page = """<button onclick="did('sail'); say('Done')">Sail</button>"""
    lab.record(page, sail('page contains "Done"'))
    cross = f"""<button style="padding: 8px; border: 0; background: none" onclick="{CLOSE}">
        <svg width=24 height=24><path d="M5 5l14 14M19 5L5 19" stroke=red stroke-width=2 /></svg>"""
    advert = dialog(f"{cross}</button><h2>Special offer</h2><p>Limited time: 20% off</p>")
    assert (lab.run(page + advert, mode="replay", timeout=5)["status"], lab.did) == (
        "passed",
        ["sail"],
    )


@pytest.mark.slow
def test_a_condition_and_a_read_see_what_is_drawn(lab):
    steps = """steps:
  - if: page contains "Moored"
    intent: Tap Sail
  - read: page
    pattern: 'Berth (\\d+)'
    as: berth
  - assert: page contains "Berth ${berth}"
"""
    lab.record(board("draw('Berth 41')"), steps)
    assert lab.run(board("draw('Berth 72')"), mode="replay", timeout=5)["status"] == "passed"
    assert (lab.did, lab.result.cases[0].result.steps[-2].note) == (["sail"], "72")


@pytest.mark.slow
def test_an_optional_step_sees_what_is_drawn(lab):
    steps = """steps:
  - {intent: Tap Sail, optional: true, wait: 0, assert: page contains "At sea"}
  - assert: page contains "Harbour"
"""
    lab.record(board(), steps)
    assert lab.did == ["sail"]
    assert (lab.run(board(""), mode="replay", timeout=0.5)["status"], lab.did) == (
        "failed",
        ["sail"],
    )


@pytest.mark.slow
def test_a_drawing_that_cannot_be_read_decides_no_condition(lab, monkeypatch):
    async def nothing(app):
        return b""

    monkeypatch.setattr(AppSession, "screenshot", nothing)
    steps = """steps:
  - {if: page contains "Moored", wait: 0, intent: Tap Sail}
  - assert: page contains "Harbour"
"""
    assert "cannot be decided" in lab.run(board(), steps, timeout=0.6)["error"]


@pytest.mark.slow
def test_a_drawn_secret_reaches_no_script_or_report(lab, monkeypatch, tmp_path):
    monkeypatch.setenv("CODE", "Walnut-9041-pine")
    steps = "data:\n  code: ${secret:CODE}\n" + sail('page contains "Aground"')
    case = lab.run(board("draw('Code Walnut-9041-pine')"), steps, out=tmp_path / "out")
    assert "${secret:CODE}" in case["error"] or "${code}" in case["error"]
    reports = [path.read_text() for path in (tmp_path / "out").glob("*.*")]
    assert reports
    assert not any("9041" in report.split("base64")[0] for report in reports)


@pytest.fixture
def on_a_phone(stack, tmp_path):
    def run(device, steps, **options):
        (tmp_path / "case.yaml").write_text(f"case: Trial\n{steps}")
        options = {"timeout": 3, "stack": stack, "video": 0, "pictures": "few"} | options
        runner = trodden.Runner(tmp_path / "case.yaml", app=APP, device=device.url, **options)
        return runner.run().cases[0]

    return run


def start_a_game(phone):
    said = ["Moored"]
    phone.game = lambda: [
        Widget("button", Box(30, 300, 130, 320), "Stay", on_tap=lambda: said.append("Aground")),
        Widget("button", Box(200, 300, 300, 320), "Sail", on_tap=lambda: said.append("At sea")),
        Widget("text", Box(30, 500, 300, 530), said[-1]),
    ]
    return said


@pytest.mark.slow
@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_phone_screen_with_an_empty_tree_is_read_and_tapped(on_a_phone, platform):
    with stand_in(platform) as device:
        for mode in ("auto", "replay"):
            said = start_a_game(device.phone)
            case = on_a_phone(device, sail('page contains "At sea"'), mode=mode)
            assert (case.status, said) == ("passed", ["Moored", "At sea"]), case.result.error


@pytest.mark.slow
def test_a_toast_outside_the_tree_counts_only_if_it_is_new(on_a_phone, monkeypatch):
    steps = """steps:
  - intent: Tap Ceramic Mug
  - intent: Tap Add to cart
    assert: a toast says "Added to cart"
"""
    with stand_in("ios") as device:
        phone = device.phone
        monkeypatch.setattr(phone, "show_toast", lambda text: setattr(phone, "overlay", text))
        case = on_a_phone(device, steps)
        assert (case.status, case.result.steps[1].checks[0].pixels) == ("passed", True)
        assert on_a_phone(device, steps, mode="replay", timeout=1).status == "failed"
        phone.overlay = ""
        assert on_a_phone(device, steps, mode="replay").status == "passed"


@pytest.mark.slow
def test_a_secure_window_goes_on_by_its_tree_but_proves_nothing_absent(on_a_phone):
    with stand_in("android") as device:
        phone, page = device.phone, device.phone.app.page
        chart = Widget("surface", Box(0, 560, 390, 760))
        phone.secure = True
        phone.app.page = lambda: Widget(
            "page", Box(0, 0, 390, 844), children=[*page().children[:1], chart]
        )
        steps = (
            'steps:\n  - assert: page contains "Pebble"\n  - assert: page does not contain "Loss"'
        )
        first, second = on_a_phone(device, steps, timeout=0.5).result.steps
        assert first.checks[0].held
        assert "read by its tree alone: the device gives no screenshot" in first.warnings[0]
        assert "what is drawn cannot be read" in second.error
