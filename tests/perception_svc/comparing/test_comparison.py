import io

import pytest
from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from perception_svc.comparing.comparison import compare
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen
from trodden_core.v1.visual_pb2 import CompareRequest, MaskedArea

WIDTH, HEIGHT = 200, 320
FIELD = Box(10, 200, 190, 230)


def shot(*, icon="#777", clock="9:41", price="18.50", move=0, caret=False, density=1, kind="PNG"):
    """Drawn at four times the size, so that it can move by a fraction of a pixel."""
    picture = Image.new("RGB", (4 * WIDTH, 4 * HEIGHT), "white")
    draw = ImageDraw.Draw(picture)
    draw.text((40, 8), clock, "black", font_size=44)
    draw.text((40 + 4 * move, 240), f"Watering can {price}", "#222", font_size=60)
    draw.circle((700, 500), 28, outline=icon, width=6)
    draw.rectangle([4 * side for side in FIELD], outline="#aaa", width=4)
    if caret:
        draw.rectangle((80, 824, 83, 896), "black")
    size = (round(WIDTH * density), round(HEIGHT * density))
    return saved(picture.resize(size, Image.Resampling.BOX), kind)


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def ask(screenshot, baseline=None, *, platform=tree_pb2.PLATFORM_WEB, screen=None, **more):
    screen = Screen(platform=platform, width=WIDTH, height=HEIGHT, **(screen or {}))
    return compare(
        CompareRequest(
            screen=screen, screenshot=screenshot, baseline=baseline, threshold=0.85, **more
        )
    )


def mask(*sides, **more):
    return [MaskedArea(key="clock", bounds=[Box(*sides).rect()] if sides else [], **more)]


@pytest.mark.parametrize(
    "change", [{}, {"move": 0.5}, {"move": 1.25}, {"density": 2}, {"kind": "JPEG"}]
)
def test_another_rendering_of_the_same_screen_passes(change):
    answer = ask(shot(**change), shot())
    assert answer.similarity >= 0.85
    assert not answer.picture and not answer.difference


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"icon": "white"}, (175, 125)),
        ({"icon": "#e22"}, (175, 125)),
        ({"price": "14.50"}, (115, 69)),
        ({"move": 8}, (60, 69)),
    ],
)
def test_a_small_fault_fails_and_is_pointed_out(change, place):
    answer = ask(shot(**change), shot())
    assert answer.similarity < 0.85
    assert Box.of(answer.worst).has_centre_of(Box(*place, *place))
    difference = Image.open(io.BytesIO(answer.difference))
    assert (230, 0, 60) in {colour for _, colour in difference.getcolors()}


@pytest.mark.parametrize("change", [{"price": "13.50"}, {"ink": "#666"}, {"ink": "#118"}])
def test_a_fault_in_every_row_is_not_taken_for_another_rendering(change):
    def rows(price="18.50", ink="#111"):
        picture = Image.new("RGB", (WIDTH, HEIGHT), "white")
        for top in range(10, 310, 15):
            ImageDraw.Draw(picture).text((4, top), f"Watering can {price}", ink, font_size=14)
        return saved(picture)

    assert ask(rows(**change), rows()).similarity < 0.85


def test_a_missing_icon_still_fails_where_everything_was_rendered_otherwise():
    assert ask(shot(icon="white", density=1.3, move=0.5, kind="JPEG"), shot()).similarity < 0.85


def test_a_mask_also_covers_where_it_lay_in_the_baseline_until_it_is_removed():
    baseline = ask(shot(clock="Wednesday 9:41"), masks=mask(8, 0, 100, 16)).picture
    assert ask(shot(), baseline, masks=mask(8, 0, 34, 16)).similarity > 0.99
    assert ask(shot(), baseline, masks=mask()).similarity > 0.99
    assert ask(shot(), baseline).similarity < 0.85
    assert ask(shot(clock="Wednesday 9:41"), baseline).similarity == 1


def test_a_secret_is_painted_over_in_every_picture():
    secret = mask(8, 0, 100, 16, secret=True)
    baseline = ask(shot(clock="one"), masks=secret).picture
    first, second = (ask(shot(clock=c, icon="white"), baseline, masks=secret) for c in ("a", "b"))
    assert first.picture and (first.picture, first.difference) == (
        second.picture,
        second.difference,
    )


@pytest.mark.parametrize("platform", [tree_pb2.PLATFORM_ANDROID, tree_pb2.PLATFORM_IOS])
def test_a_phones_status_bar_is_left_out(platform):
    assert ask(shot(clock="10:02"), shot(), platform=platform).similarity > 0.99
    assert ask(shot(icon="white"), shot(), platform=platform).similarity < 0.85


def test_the_tree_says_how_far_the_systems_bars_reach():
    bars = {"system_bars": [Box(0, 0, WIDTH, 16).rect(), Box(0, 110, WIDTH, 140).rect()]}
    changed = shot(clock="10:02", icon="white")
    assert ask(changed, shot(), platform=tree_pb2.PLATFORM_ANDROID, screen=bars).similarity > 0.99


@pytest.mark.parametrize("focused", [True, False])
def test_a_caret_is_excused_only_in_the_focused_field(focused):
    state = tree_pb2.State(focused=focused)
    field = Element(role=tree_pb2.ROLE_FIELD, bounds=FIELD.rect(), state=state)
    answer = ask(shot(caret=True), shot(), screen={"elements": [field]})
    assert (answer.similarity >= 0.85) == focused


def noted(text):
    chunks = PngInfo()
    chunks.add_text("trodden", text)
    return saved(Image.open(io.BytesIO(shot())), pnginfo=chunks)


@pytest.mark.parametrize(
    ("baseline", "message"),
    [
        (lambda: b"", "baseline is no whole"),
        (lambda: shot()[:900], "baseline is no whole"),
        (lambda: saved(Image.new("1", (8000, 8000))), "baseline has over 40,000,000 pixels"),
        (lambda: saved(Image.new("RGB", (HEIGHT, WIDTH))), "and the baseline 320x200"),
        (lambda: shot(density=0.1), "and the baseline 20x32"),
        (lambda: saved(Image.new("RGB", (WIDTH, HEIGHT))), "baseline is black"),
        (lambda: noted("{"), "notes are damaged"),
        (lambda: noted('{"version": 2, "size": [200, 320]}'), "another version"),
    ],
)
def test_a_bad_baseline_is_named_and_a_new_one_offered(baseline, message):
    answer = ask(shot(), baseline())
    assert message in answer.problem
    assert answer.bad_baseline and answer.picture and not answer.HasField("similarity")


@pytest.mark.parametrize(
    ("screenshot", "more", "message"),
    [
        (lambda: b"junk", {}, "screenshot is no whole"),
        (lambda: saved(Image.new("RGB", (WIDTH, HEIGHT))), {}, "black"),
        (lambda: saved(Image.new("RGB", (WIDTH, 2 * HEIGHT), "red")), {}, "does not fit"),
        (shot, {"masks": mask(0, 0, 9999, 9999)}, "masks cover nearly all"),
        (shot, {"region": Box(0, 400, 50, 450).rect()}, "outside the screen"),
    ],
)
def test_an_unusable_screenshot_does_not_even_match_itself(screenshot, more, message):
    answer = ask(screenshot(), screenshot(), **more)
    assert message in answer.problem
    assert not answer.picture and not answer.HasField("similarity")
