"""How Android phones differ, after public dumps and logs of each kind. Lengths are in points."""

from typing import NamedTuple

SYSTEM_UI = "com.android.systemui"
_GBOARD = "com.google.android.inputmethod.latin"


class Bar(NamedTuple):
    owner: str
    key: str
    height: int
    buttons: tuple[str, ...] = ()


class Prompt(NamedTuple):
    owner: str
    keys: tuple[str, str] = "permission_allow_foreground_only_button", "permission_deny_button"
    labels: tuple[str, str] | None = None
    """To allow and to deny, in the phone's language whatever the app's is."""
    at_the_bottom: bool = False


class Profile(NamedTuple):
    sdk: int = 33
    size: tuple[int, int] = 390, 844
    """When it is not turned."""
    navigation: Bar | None = None
    handle: tuple[str, str] | None = None
    """The owner and the name of a window that stays at the right edge."""
    keyboard: str = "com.example.typist"
    password_keyboard: str = ""
    prompt: Prompt = Prompt("com.android.permissioncontroller")
    autofill: bool = False
    """A list of accounts drops from the user name's field."""
    notification_dumps: int = 0
    """For how long after a launch one lies over the app's title."""
    cover_screen: bool = False
    leak_canary: bool = False
    blank_dumps: int = 0
    """How many dumps between two screens hold none of the app's windows."""
    slide_dumps: int = 0
    keyboard_dumps: int = 0
    """By how many dumps the keyboard comes and goes late."""
    dump_seconds: float = 0
    log_lines: int = 100_000
    """How many the phone keeps."""


_BUTTONS = ("Back", "Home", "Recents")
_GOOGLES = Prompt("com.google.android.permissioncontroller")
PLAIN = Profile()
PROFILES = {
    "buttons": Profile(
        sdk=35,
        navigation=Bar("com.google.android.apps.nexuslauncher", "navbuttons_view", 48, _BUTTONS),
        keyboard=_GBOARD,
        prompt=_GOOGLES,
        autofill=True,
        leak_canary=True,
        slide_dumps=1,
    ),
    "gestures": Profile(
        sdk=34,
        navigation=Bar(SYSTEM_UI, "navigation_bar_frame", 24, ("Home",)),
        keyboard=_GBOARD,
        prompt=_GOOGLES,
        notification_dumps=12,
        slide_dumps=2,
        keyboard_dumps=1,
    ),
    "samsung": Profile(
        sdk=34,
        navigation=Bar("com.sec.android.app.launcher", "taskbar_container", 48, _BUTTONS[::-1]),
        handle=("com.samsung.android.app.cocktailbarservice", "Edge panels"),
        keyboard="com.samsung.android.honeyboard",
        prompt=_GOOGLES._replace(at_the_bottom=True),
        cover_screen=True,
        blank_dumps=1,
        keyboard_dumps=1,
    ),
    "xiaomi": Profile(
        sdk=30,
        navigation=Bar("com.miui.home", "", 12),
        handle=("com.miui.securitycenter", "侧边栏"),
        keyboard="com.sohu.inputmethod.sogou.xiaomi",
        password_keyboard="com.miui.securityinputmethod",
        prompt=Prompt(
            "com.lbe.security.miui",
            ("permission_allow_button_1", "permission_deny_button_1"),
            ("仅在使用中允许", "拒绝"),
            at_the_bottom=True,
        ),
        blank_dumps=1,
        slide_dumps=1,
    ),
    "old": Profile(
        sdk=25,
        size=(360, 720),
        navigation=Bar(SYSTEM_UI, "", 24, _BUTTONS),
        keyboard="com.android.inputmethod.latin",
        prompt=Prompt(
            "com.android.packageinstaller",
            ("permission_allow_button", "permission_deny_button"),
            ("ALLOW", "DENY"),
        ),
        blank_dumps=2,
        slide_dumps=2,
        keyboard_dumps=2,
        dump_seconds=0.02,
        log_lines=40,
    ),
    "tablet": Profile(
        sdk=32,
        size=(860, 600),
        navigation=Bar("com.android.launcher3", "taskbar_container", 48, ("Search", *_BUTTONS)),
        keyboard=_GBOARD,
        prompt=_GOOGLES,
        slide_dumps=1,
    ),
}
