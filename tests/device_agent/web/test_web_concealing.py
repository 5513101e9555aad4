import io

import pytest
from PIL import Image

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEY = "hT4m-Qz81-Lw0cR"
SHOWN = {
    "halves": "o.innerHTML = `<b>${v.slice(0, 4)}</b><i>${v.slice(4)}</i>`",
    "boxes": "o.innerHTML = [...v].map((c) => `<div style='float:left'>${c}</div>`).join('')",
    "its end": "o.textContent = v.slice(-6).toUpperCase()",
    "svg": "o.innerHTML = `<svg height=40><text y=30 fill=red>${v}</text></svg>`",
    "closed root": "o.attachShadow({mode: 'closed'}).append(v)",
    "canvas": "[...v].forEach((letter, at) => pen.fillText(letter, 22 * at, 30 + at))",
    "one drawing": "pen.fillText(v, 0, 30)",
}
PAGE = """<style>#o {color: red; font: bold 24px monospace}</style>
<button onclick="show()">Show</button><div id=o></div><canvas id=c height=60></canvas>
<script>const pen = c.getContext('2d'); pen.fillStyle = 'red'; pen.font = 'bold 24px monospace';
function show() { const v = %r; %s }</script>"""


def red_pixels(frame):
    colours = Image.open(io.BytesIO(frame.image)).convert("RGB").getcolors(1 << 24)
    return sum(count for count, (r, g, b) in colours if r > 200 and g < 80 and b < 80)


async def reddest(launch, secret, text, how):
    page = await launch(PAGE % (text, SHOWN[how]), video_seconds=10)
    page.driver.conceal([secret])
    await page.tap("Show")
    frames = [await page.driver.picture(page.tree), *await page.driver.recent_frames()]
    return max(map(red_pixels, frames))


@pytest.mark.parametrize(
    "how",
    [h if h in ("boxes", "canvas") else pytest.param(h, marks=pytest.mark.slow) for h in SHOWN],
)
async def test_a_secret_shows_in_no_picture_and_no_frame(launch, how):
    assert await reddest(launch, KEY, KEY, how) == 0


@pytest.mark.slow
@pytest.mark.parametrize("how", ["halves", "one drawing"])
async def test_an_ordinary_word_of_a_password_still_shows(launch, how):
    assert await reddest(launch, "Welcome-2031", "Welcome back", how) > 100
