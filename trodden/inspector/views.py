"""What the inspector looks at: a saved dump, or an app that is running."""

from dataclasses import dataclass
from pathlib import Path

from trodden.errors import InputError
from trodden.live import LiveApp
from trodden_core.v1.screen_pb2 import Screen


@dataclass(frozen=True)
class View:
    screen: Screen
    picture: bytes | None = None
    size: tuple[int, int] | None = None
    """How much the picture shows, in the units of the elements' bounds."""


def saved_view(dump: Path, screenshot: Path | None) -> View:
    from trodden.screens import read_screen

    screen = read_screen(dump, screenshot).message
    if screenshot is None:
        return View(screen)
    from perception_svc.pixels.screenshot import MOST_BYTES, ScreenshotError

    try:
        with screenshot.open("rb") as file:
            return _pictured(screen, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", screenshot) from None
    except ScreenshotError as error:
        raise InputError(str(error), screenshot) from None


def live_view(app: LiveApp) -> View:
    from perception_svc.pixels.screenshot import ScreenshotError

    screen = app.look()
    try:
        return _pictured(screen, app.picture() or b"")
    except ScreenshotError:
        return View(screen)


def _pictured(screen: Screen, picture: bytes) -> View:
    from perception_svc.pixels.screenshot import Screenshot

    box = Screenshot.of(picture, screen).box
    return View(screen, picture, (box.right, box.bottom))
