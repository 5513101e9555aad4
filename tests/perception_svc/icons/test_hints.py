import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageDraw

from perception_svc.icons.hints import MEANINGS, icon_hints
from trodden_core.lexicon import lexicon

# Strokes on a grid of 24. A pair of numbers and a radius is a ring.
SHAPES = {
    "add": [[(12, 5), (12, 19)], [(5, 12), (19, 12)]],
    "close": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "back": [[(15, 5), (8, 12), (15, 19)]],
    "next": [[(4, 12), (19, 12)], [(13, 5), (20, 12), (13, 19)]],
    "menu": [[(4, y), (20, y)] for y in (7, 12, 17)],
    "done": [[(5, 13), (10, 18), (20, 7)]],
    "search": [(10, 10, 7), [(15, 15), (21, 21)]],
    "more": [(12, y, 2) for y in (5, 12, 19)],
    "download": [[(12, 4), (12, 15)], [(7, 10), (12, 15), (17, 10)], [(5, 20), (19, 20)]],
}
LOOKS = {
    "dark on light": {},
    "light on dark": {"ink": "#eee", "paper": "#121212"},
    "pale": {"ink": "#b8b8b8"},
    "on a round button": {"ink": "white", "button": "#d81b60"},
    "with a badge": {"badge": True},
    "small": {"side": 48},
}


def control(strokes, ink="#222", paper="white", button=None, badge=False, side=96):
    picture = Image.new("RGB", (384, 384), paper)
    draw = ImageDraw.Draw(picture)
    if button:
        draw.circle((192, 192), 180, button)
    for stroke in strokes:
        if isinstance(stroke, tuple):
            x, y, radius = stroke
            draw.circle((96 + 8 * x, 96 + 8 * y), 8 * radius, outline=ink, width=16)
        else:
            draw.line([(96 + 8 * x, 96 + 8 * y) for x, y in stroke], ink, 16, joint="curve")
    if badge:
        draw.circle((290, 100), 26, "#f33")
    return np.asarray(picture.resize((side, side), Image.Resampling.BOX))


def lettered(text):
    picture = Image.new("RGB", (96, 96), "white")
    ImageDraw.Draw(picture).circle((48, 48), 46, "#36c")
    ImageDraw.Draw(picture).text((48, 48), text, "white", font_size=44, anchor="mm")
    return np.asarray(picture)


@pytest.mark.parametrize("look", LOOKS)
def test_a_shape_means_the_same_however_it_is_shown(look):
    crops = [control(strokes, **LOOKS[look]) for strokes in SHAPES.values()]
    assert icon_hints(crops) == list(SHAPES)


def test_what_is_no_known_icon_gets_no_hint():
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    crops = [control([]), control([], button="teal"), control([(12, 12, 9)]), noise]
    crops += [lettered(text) for text in ("A", "MK", "7", "OK", "S")]
    assert icon_hints(crops) == [None] * len(crops)


def test_a_long_rule_is_no_minus_sign():
    divider = np.full((12, 300, 3), 255, np.uint8)
    divider[5:7, 10:290] = 0
    assert icon_hints([divider]) == [None]


def test_meanings_are_concepts_of_the_lexicon():
    assert len(MEANINGS) >= 40
    assert [
        name for name in MEANINGS if name not in lexicon().concepts(name.replace("_", " "))
    ] == []


@settings(derandomize=True, max_examples=60, deadline=None)
@given(arrays(np.uint8, st.tuples(st.integers(0, 40), st.integers(0, 40), st.just(3))))
def test_any_pixels_get_an_answer(crop):
    assert icon_hints([crop])[0] in (None, *MEANINGS)
