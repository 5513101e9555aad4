import io

import pytest
from PIL import Image

from perception_svc.pixels.screenshot import Screenshot, ScreenshotError
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen

IPHONE = Screen(platform=tree_pb2.PLATFORM_IOS, width=200, height=400)


def picture(size, colour="white", paint=(), mode="RGB", kind="PNG"):
    image, out = Image.new(mode, size, colour), io.BytesIO()
    for box in paint:
        image.paste("red", box)
    image.save(out, kind)
    return out.getvalue()


def test_an_element_is_cropped_at_the_screenshots_own_density():
    shot = Screenshot.of(picture((600, 1200), paint=[(30, 60, 90, 90)]), IPHONE)
    crop = shot.crop(Box(10, 20, 30, 30))
    assert crop.shape == (30, 60, 3)
    assert (crop == (255, 0, 0)).all()
    assert shot.crop(Box(-50, -90, 10, -10)).size == shot.crop(Box(0, 500, 9, 600)).size == 0


def test_an_android_dump_may_leave_out_the_navigation_bar():
    screen = Screen(platform=tree_pb2.PLATFORM_ANDROID, width=400, height=740)
    assert Screenshot.of(picture((400, 800)), screen).scale == 1
    assert Screenshot.of(picture((200, 400)), screen).scale == 0.5


def test_an_android_dialog_only_hints_at_the_height_of_its_screen():
    screen = Screen(platform=tree_pb2.PLATFORM_ANDROID, width=399, height=826, dialog={})
    assert Screenshot.of(picture((400, 800)), screen).scale == 1


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no whole PNG, JPEG or WebP"),
        (picture((200, 400))[:-400], "no whole PNG, JPEG or WebP"),
        (picture((200, 400), kind="TIFF"), "no whole PNG, JPEG or WebP"),
        (bytes(25 * 1024**2), "over 25,165,824 bytes"),
        (picture((5000, 10000), 1, mode="1"), "over 40,000,000 pixels"),
        (picture((200, 400), "black", paint=[(0, 0, 200, 20)]), "black, as that of a secure"),
        (picture((400, 200)), "400x200, which does not fit a screen of 200x400"),
        (picture((20, 40)), "20x40, which does not fit"),
    ],
    ids=["empty", "cut", "tiff", "heavy", "huge", "black", "turned", "tiny"],
)
def test_a_bad_screenshot_is_refused_with_its_reason(data, message):
    with pytest.raises(ScreenshotError, match=message):
        Screenshot.of(data, IPHONE)
