"""What the pictures and the video of a run show, told by the colours of a page."""

import av
import pytest
from PIL import Image

pytestmark = pytest.mark.slow

COLOURS = {
    "white": (255, 255, 255),
    "red": (255, 0, 0),
    "lime": (0, 255, 0),
    "blue": (0, 0, 255),
    "yellow": (255, 255, 0),
}


def colour(image, x=0.97, y=0.9):
    pixel = image.convert("RGB").getpixel((int(image.width * x), int(image.height * y)))
    return min(
        COLOURS, key=lambda name: sum(abs(a - b) for a, b in zip(pixel, COLOURS[name], strict=True))
    )


def painting(label, paint, style=""):
    """The page is at rest some time after it was drawn, as one that asks a server is."""
    act = f"document.bgColor = '{paint}'; say('Now {paint}'); setTimeout(() => 0, 80)"
    return f'<button style="{style}" onclick="{act}">{label}</button>'


def test_each_step_has_its_own_picture_and_a_wait_does_not_crowd_out_the_video(lab):
    paints = {"Poppy": "red", "Fern": "lime", "Iris": "blue", "Daisy": "yellow"}
    steps = "".join(f'\n  - intent: Tap "{label}"' for label in paints)
    page = "".join(painting(*each) for each in paints.items())
    steps = f'steps:{steps}\n  - assert: page contains "Now yellow"'
    lab.record(page, steps)
    broken = page.replace("Now yellow", "Wilted")
    case = lab.run(broken + "<marquee>Tea</marquee>", timeout=7, video=None, out=lab.folder / "out")

    assert case["status"] == "failed"
    for step, paint in zip(case["steps"], paints.values(), strict=False):
        if step["picture"]:  # A busy browser may never have drawn it.
            assert colour(Image.open(lab.folder / "out" / step["picture"])) == paint
    assert case["steps"][-1]["picture"]
    with av.open(str(lab.folder / "out" / case["video"])) as video:
        shown = [colour(frame.to_image()) for frame in video.decode(video=0)]
    assert list(dict.fromkeys(shown))[-3:] == ["lime", "blue", "yellow"]


def test_a_heal_shows_the_old_and_the_new_control_before_the_tap_wherever_they_stand(lab):
    def page(label, paint):
        style = f"margin:1500px 8px;width:300px;text-align:left;background:{paint}"
        return "<h1>Draft</h1>" + painting(label, "yellow", style)

    steps = 'steps: [{intent: Delete the draft, assert: page contains "Now yellow"}]'
    lab.record(page("Delete", "red"), steps)
    for _ in range(2):  # Until the heal is accepted, the recorded control stays on show.
        [step] = lab.run(page("Remove", "lime"), timeout=5, out=lab.folder / "out")["steps"]
        for side, paint in (("before", "red"), ("after", "lime")):
            shown = step["heal"][side]
            image = Image.open(lab.folder / "out" / shown["picture"])
            (left, top, right, bottom), (*_, width, height) = shown["bounds"], shown["viewport"]
            centre = (left + right) / 2 / width, (top + bottom) / 2 / height
            assert (colour(image), colour(image, *centre)) == ("white", paint)
