import io

import pytest
from PIL import Image, ImageDraw

from perception_svc.comparing.comparison import compare
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.visual_pb2 import CompareRequest, MaskedArea

WIDTH, HEIGHT = 200, 160
COUNT = Box(8, 96, 160, 120)


def shot(text, size=13, ink="#555", move=0, density=1, kind="PNG"):
    """Drawn at four times the size, so that it can move by a fraction of a pixel."""
    picture = Image.new("RGB", (4 * WIDTH, 4 * HEIGHT), "white")
    draw = ImageDraw.Draw(picture)
    for top, line in enumerate(["Evening boats", "Pier 3, from 19:45", "Tickets on board"]):
        draw.text((40 + 4 * move, 30 + 110 * top), line, "#111", font_size=60)
    draw.text((40 + 4 * move, 400), text, ink, font_size=4 * size)
    small = picture.resize((WIDTH * density, HEIGHT * density), Image.Resampling.BOX)
    small.save(file := io.BytesIO(), kind)
    return file.getvalue()


def ask(screenshot, baseline=None, label="", threshold=0.85, **more):
    elements = [Element(label=label, bounds=COUNT.rect())]
    screen = Screen(platform=tree_pb2.PLATFORM_WEB, width=WIDTH, height=HEIGHT, elements=elements)
    return compare(
        CompareRequest(
            screen=screen, screenshot=screenshot, baseline=baseline, threshold=threshold, **more
        )
    )


@pytest.mark.parametrize("style", [{}, {"size": 6}, {"ink": "#f3f3f3"}])
@pytest.mark.parametrize("move", [0, 1])
def test_a_changed_digit_fails_against_a_plain_picture(style, move):
    answer = ask(shot("Seats left: 38", move=move, **style), shot("Seats left: 36", **style))
    assert answer.digit_changed and answer.similarity == 0
    assert COUNT.has_centre_of(Box.of(answer.worst)) and answer.picture and answer.difference


@pytest.mark.parametrize("rendering", [{"move": 0.5}, {"kind": "JPEG"}])
@pytest.mark.parametrize(("count", "passes"), [(36, True), (38, False)])
def test_another_rendering_passes_only_with_the_same_digits(rendering, count, passes):
    answer = ask(shot(f"Seats left: {count}", **rendering), shot("Seats left: 36"))
    assert (answer.similarity >= 0.85) == passes


def test_a_baseline_notes_the_digits_that_no_picture_could_show():
    style = {"size": 4, "ink": "#fafafa"}
    baseline = ask(shot("Seats: 36", **style), label="Seats: 36").picture
    assert ask(shot("Seats: 38", density=2, **style), baseline, "Seats: 38").digit_changed
    assert not ask(shot("Seats: 36", density=2, **style), baseline, "Seats: 36").digit_changed
    assert not ask(shot("Seats: 36", **style), baseline, "Updated at 10:02").digit_changed


def test_a_lowered_threshold_allows_another_word_but_no_other_digit():
    baseline = shot("Seats left: 36")
    assert ask(shot("Seats left: 38"), baseline, threshold=0.1).digit_changed
    assert ask(shot("Seats lost: 36"), baseline, threshold=0.1).similarity >= 0.1


@pytest.mark.parametrize("secret", [False, True])
def test_a_masked_digit_is_neither_compared_nor_noted(secret):
    masks = [MaskedArea(key="count", bounds=[Box(60, 96, 160, 120).rect()], secret=secret)]
    baseline = ask(shot("Seats left: 36"), label="Seats left: 36", masks=masks).picture
    assert '"digits":[]' in Image.open(io.BytesIO(baseline)).info["trodden"]
    assert ask(shot("Seats left: 38"), baseline, "Seats left: 38", masks=masks).similarity > 0.99
