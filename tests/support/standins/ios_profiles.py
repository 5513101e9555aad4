"""How iPhones and their toolkits differ, after public dumps and logs. Lengths are in points."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Profile:
    toolkit: Literal["", "uikit", "swiftui"] = ""
    version: str = "17.5"
    size: tuple[int, int] = 390, 844
    done_bar: bool = True
    """Without one, scrolling puts the keyboard away."""
    suggestions: bool = False
    """A strip above the keys repeats what was typed."""
    keyboard_lesson: bool = False
    """A card with a Continue button lies over the keys until that is tapped."""
    offers_to_save_passwords: bool = False
    banner_dumps: int = 0
    """For how long after a launch a notification makes SpringBoard the active app."""
    launch_dumps: int = 0
    """How many dumps show only the launch screen."""
    slide_dumps: int = 0
    keyboard_dumps: int = 0
    """By how many dumps the keyboard comes and goes late."""


PLAIN = Profile()
PROFILES = {
    "uikit": Profile(
        "uikit",
        version="16.7",
        size=(375, 812),
        suggestions=True,
        banner_dumps=4,
        slide_dumps=2,
        keyboard_dumps=1,
    ),
    "swiftui": Profile(
        "swiftui",
        version="26.1",
        size=(402, 874),
        done_bar=False,
        suggestions=True,
        keyboard_lesson=True,
        offers_to_save_passwords=True,
        launch_dumps=1,
        slide_dumps=1,
        keyboard_dumps=2,
    ),
}
