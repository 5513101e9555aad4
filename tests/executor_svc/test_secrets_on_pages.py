import io

import av
import pytest
from PIL import Image

from tests.support.lab import Lab

KEY = "Jd7w-Rx42-Mn0pT"
FORM = """<h1>Gate</h1><label>Combination <input type=password oninput="did('typed')"></label>
<button onclick="say('Open')">Unlock</button>"""
UNLOCK = """
steps:
  - intent: Type "plum-4417" into Combination
  - {intent: Tap Unlock, assert: page contains "Open"}
"""


@pytest.fixture
def lab(tmp_path, stack, monkeypatch):
    monkeypatch.setenv("KEY", KEY)
    yield (lab := Lab(tmp_path, stack))
    lab.close()


@pytest.mark.parametrize(
    "way",
    [
        "<iframe src=THERE width=350 height=300></iframe>",
        pytest.param("<script>location = 'THERE'</script>", marks=pytest.mark.slow),
    ],
)
def test_a_script_types_no_password_on_another_site_unless_it_is_listed(lab, way):
    lab.record(FORM, UNLOCK)
    lab.pages["/gate"] = FORM
    moved = way.replace("THERE", lab.url.replace("127.0.0.1", "localhost") + "gate")

    case = lab.run(moved, timeout=3)

    assert (case["status"], lab.did) == ("failed", [])
    assert "localhost" in case["error"] and "sign_in_hosts" in case["error"]
    assert "plum-4417" not in str(case)
    assert lab.run(timeout=5, sign_in_hosts=["localhost"])["status"] in ("passed", "healed")


def test_a_secret_code_goes_into_boxes_and_a_like_user_name_stays_readable(lab, monkeypatch):
    monkeypatch.setenv("KEY", "730418")
    box = "<input maxlength=1 size=1 oninput='nextElementSibling.focus()'>"
    page = f"""<p>Access code</p><div id=c>{box * 6}<button onclick="say('Hello rower5521, ' +
    [...c.children].map((each) => each.value).join('').length)">Verify</button></div>"""
    steps = """
    data: {password: rower5521-x}
    steps:
      - {intent: Enter the access code, data: "${secret:KEY}"}
      - {intent: Tap Verify, assert: 'page contains "Hello rower5521, 6"'}
    """
    lab.record(page, steps)
    assert "rower5521, 6" in lab.script_file.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("shown_on", ["c", "i", "far"], ids=["canvas", "image", "scrolled past"])
def test_a_secret_that_only_ocr_can_find_is_covered(lab, tmp_path, shown_on):
    page = f"""<button onclick="painter.postMessage(0)">Reveal</button>
    {"<canvas id=c width=360 height=90></canvas>" if shown_on == "c" else "<img id=i>"}<script>
    const painter = new Worker(URL.createObjectURL(new Blob([`onmessage = async () => {{
      const sheet = new OffscreenCanvas(360, 90), pen = sheet.getContext('2d');
      pen.fillStyle = 'red'; pen.font = 'bold 24px sans-serif';
      pen.fillText('{KEY[:8]}', 10, 30); pen.fillText('{KEY[8:]}', 10, 70);
      postMessage(await sheet.convertToBlob()) }}`])));
    painter.onmessage = async ({{data}}) => window.c
      ? c.getContext('2d').drawImage(await createImageBitmap(data), 0, 0)
      : (i.src = URL.createObjectURL(data))</script>"""
    steps = """
    data: {key: "${secret:KEY}"}
    steps: [{intent: Tap Reveal, assert: page contains "Sealed"}]
    """
    if shown_on == "far":  # It is in view only while the link below it is tapped.
        page = page.replace("<img id=i>", "<img id=i style=margin-top:2000px><a href=/on>On</a>")
        lab.pages["/on"], steps = (
            "<h1>Gone</h1>",
            steps.replace(", assert", "}, {intent: Tap On, assert"),
        )
    lab.run(page, steps, video=5, out=tmp_path / "out")

    evidence = tmp_path / "out/evidence"
    pictures = [Image.open(path).convert("RGB") for path in evidence.glob("*.jpg")]
    (film,) = evidence.glob("*.webm")
    with av.open(io.BytesIO(film.read_bytes())) as video:
        frames = [frame.to_image() for frame in video.decode(video=0)]
    colours = {colour for each in pictures + frames for _, colour in each.getcolors(1 << 24)}
    assert pictures and not any(r > 200 and g < 80 and b < 80 for r, g, b in colours)
