"""The table of actions. Their script YAML, descriptions and traits follow from it.

To add an action, write its message in action.proto, its row here, and its case in each driver.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, Literal

from trodden_core.datamodel import device_state
from trodden_core.datamodel.enums import DIRECTIONS, PLATFORMS
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.tree_pb2 import PLATFORM_ANDROID, PLATFORM_IOS, PLATFORM_WEB, Platform


class Trait(Flag):
    """What the executor, the drivers and the reports need to know about a type of action."""

    NEEDS_TARGET = auto()
    OPERATES_TARGET = auto()  # So the target must be enabled.
    TAPS = auto()
    EDITS_TEXT = auto()
    MAY_SAVE = auto()  # An app may save what it changed, with no button pressed.
    CONFIRMED_BY_VALUE = auto()  # Its success is read back from its target.
    LEAVES_NO_TRACE = auto()  # The screen need not show that it happened.
    MOVES_CONTENT = auto()
    SCROLLS = auto()
    NAVIGATES = auto()  # It works on a page that no longer answers.
    OPENS_NO_DIALOG = auto()  # A dialog that follows it is an interruption.
    WORKS_OUTSIDE_APP = auto()
    CHANGES_NOTHING = auto()  # So a planner may use it in any step.
    ONLY_OBSERVES = auto()
    EXECUTOR_ONLY = auto()  # A device agent never gets it.
    WRITTEN_ONLY = auto()  # Only a case asks for it, so no model is offered it.


@dataclass(frozen=True)
class Parameter:
    """A field of an action's message. A text is a template, and a flag is true unless written."""

    name: str
    type: Literal["text", "texts", "choice", "key", "flag", "duration", "target"]
    choices: Mapping[str, Any] = field(default_factory=dict)
    optional: bool = False
    shortened: bool = False  # In a description.
    parse: Callable[[str], object] | None = None  # Raises `ValueError` for a malformed text.

    def word(self, value: Any) -> str:
        """A text, a key or a choice as it is written."""
        words = (word for word, choice in self.choices.items() if choice == value)
        return value if isinstance(value, str) else next(words, "")


@dataclass(frozen=True)
class ActionType:
    """One row of the table.

    In a script, its verb is followed by the selector if it needs a target, and else by its first
    parameter. Each other parameter is a key of its own.
    """

    name: str  # The field of `Action`, and the verb in a script.
    summary: str  # What it does, for a model or a person who chooses among the actions.
    traits: Trait
    description: str = "{verb} {target}"
    parameters: tuple[Parameter, ...] = ()
    verbs: Parameter | None = None  # A choice whose words stand in place of the name.
    optional_target: str = ""  # The preposition that describes it, if it may have one.
    asked_by: tuple[str, ...] = ()  # A planned step needs a word from one of these grammar lists.
    platforms: frozenset[Platform.ValueType] = frozenset(PLATFORMS.values.values())

    @property
    def argument(self) -> Parameter | None:
        """The parameter that follows the verb."""
        first = None if Trait.NEEDS_TARGET in self.traits else next(iter(self.parameters), None)
        return first if first and first.type != "flag" and not first.optional else None

    def verb(self, action: Action) -> str:
        verbs = self.verbs
        return verbs.word(self.value(action, verbs)) if verbs else self.name

    def value(self, action: Action, parameter: Parameter) -> Any:
        return getattr(getattr(action, self.name), parameter.name)


LONGEST_SECONDS = 120
"""How long a phone may take over an action of many gestures, such as setting a date."""
_WEB = frozenset({PLATFORM_WEB})
_IOS_KEYS = ("enter", "tab", "space", "backspace", "home")
_DIRECTION = Parameter("direction", "choice", DIRECTIONS.values)
_OPTIONAL_DIRECTION = Parameter("direction", "choice", DIRECTIONS.values, optional=True)
_OPERATE = Trait.NEEDS_TARGET | Trait.OPERATES_TARGET
_SET_VALUE = _OPERATE | Trait.CONFIRMED_BY_VALUE
_SCROLL = Trait.SCROLLS | Trait.MOVES_CONTENT | Trait.CHANGES_NOTHING | Trait.OPENS_NO_DIALOG
_NAVIGATE = Trait.NAVIGATES | Trait.WORKS_OUTSIDE_APP | Trait.OPENS_NO_DIALOG
_UNSEEN = Trait.LEAVES_NO_TRACE | Trait.CHANGES_NOTHING
_IDLE = _UNSEEN | Trait.EXECUTOR_ONLY | Trait.WORKS_OUTSIDE_APP
_STATE = Trait.WRITTEN_ONLY | Trait.LEAVES_NO_TRACE | Trait.WORKS_OUTSIDE_APP
_LIFE = _STATE | _NAVIGATE
_CLEAR_DATA = Parameter("clear_data", "choice", {"true": True}, optional=True)

_TABLE = (
    ActionType("tap", "Tap or click the target.", _OPERATE | Trait.TAPS),
    ActionType("long_press", "Touch and hold the target.", _OPERATE | Trait.TAPS),
    ActionType(
        "double_tap",
        "Double-tap or double-click the target.",
        _OPERATE | Trait.TAPS,
    ),
    ActionType(
        "right_click",
        "Right-click the target, as for its context menu.",
        _OPERATE | Trait.TAPS,
        platforms=_WEB,
    ),
    ActionType(
        "hover",
        "Rest the mouse on the target, to show its menu, tooltip or row actions.",
        Trait.NEEDS_TARGET | Trait.CHANGES_NOTHING,
        "hover over {target}",
        platforms=_WEB,
    ),
    ActionType(
        "tap_outside",
        "Tap beside an open drawer, menu or dialog, which may close it.",
        Trait.OPENS_NO_DIALOG,
        asked_by=("tap_outside",),
        platforms=_WEB,
    ),
    ActionType(
        "toggle",
        "Check or uncheck a checkbox, radio button or switch, unless it is so already.",
        _SET_VALUE | Trait.MAY_SAVE | Trait.EXECUTOR_ONLY,
        verbs=Parameter("checked", "choice", {"check": True, "uncheck": False}),
    ),
    ActionType(
        "input_text",
        "Replace the text of a field or an editor, or the date of a date picker.",
        _SET_VALUE | Trait.EDITS_TEXT,
        'type "{text}" into {target}',
        (Parameter("text", "text", shortened=True), Parameter("clear_first", "flag")),
    ),
    ActionType(
        "clear_text",
        "Empty a field.",
        _SET_VALUE | Trait.EDITS_TEXT,
        asked_by=("clear", "empty", "leave_blank", "type", "set"),
    ),
    ActionType(
        "replace_text",
        "Replace a piece of a field's or an editor's text, which stands there once; keep the rest.",
        _SET_VALUE | Trait.EDITS_TEXT,
        'replace "{old}" with "{text}" in {target}',
        (Parameter("text", "text", shortened=True), Parameter("old", "text", shortened=True)),
    ),
    ActionType(
        "select",
        "Choose an option by its text in a select, drop-down, picker or autocomplete, open or not.",
        _SET_VALUE | Trait.MAY_SAVE,
        'select "{option}" in {target}',
        (
            Parameter("option", "text"),
            Parameter("or_type", "choice", {"true": True}, optional=True),
        ),
    ),
    ActionType(
        "set_slider",
        "Move a slider to a value.",
        _SET_VALUE | Trait.MAY_SAVE,
        'set {target} to "{value}"',
        (Parameter("value", "text"),),
    ),
    ActionType(
        "scroll_to",
        "Scroll until the target shows.",
        _SCROLL | Trait.NEEDS_TARGET,
        parameters=(_OPTIONAL_DIRECTION,),
    ),
    ActionType(
        "drag",
        "Drag the target onto another element.",
        _OPERATE | Trait.MOVES_CONTENT | Trait.MAY_SAVE,
        "drag {target} to {to}",
        (Parameter("to", "target"),),
        asked_by=("drag",),
    ),
    ActionType(
        "upload",
        "Give a file of the case to a file field or upload button.",
        _OPERATE | Trait.MAY_SAVE,
        'upload "{file}" to {target}',
        (Parameter("file", "text"),),
        asked_by=("upload",),
    ),
    ActionType(
        "press_key",
        "Press a key or a chord, such as enter, ctrl+a or shift+tab.",
        Trait.MAY_SAVE,
        "press {key} {target}",
        (Parameter("key", "key"),),
        optional_target="in",
    ),
    ActionType(
        "swipe",
        "Flick a finger in a direction, over the target or the screen.",
        Trait.MOVES_CONTENT,
        "swipe {direction} {target}",
        (_DIRECTION,),
        optional_target="on",
        asked_by=("swipe",),
    ),
    ActionType(
        "scroll",
        "Show the content that lies in a direction, in the target or on the screen.",
        _SCROLL,
        "scroll {direction} {target}",
        (_DIRECTION,),
        optional_target="on",
    ),
    ActionType(
        "rotate",
        "Turn the device.",
        Trait.MOVES_CONTENT | Trait.OPENS_NO_DIALOG,
        "rotate to {landscape}",
        (Parameter("landscape", "choice", {"landscape": True, "portrait": False}),),
        asked_by=("rotate",),
    ),
    ActionType(
        "open_link",
        "Open an address, a path or a deep link.",
        _NAVIGATE,
        "open {url}",
        (Parameter("url", "text"),),
        asked_by=("visit",),
    ),
    ActionType(
        "wait",
        "Wait for a fixed time.",
        _IDLE,
        "wait {duration_ms}",
        (Parameter("duration_ms", "duration"),),
    ),
    ActionType("back", "Go back one screen.", _NAVIGATE, asked_by=("go_back", "system_back")),
    ActionType(
        "refresh",
        "Reload the page, or pull to refresh.",
        _NAVIGATE | Trait.LEAVES_NO_TRACE,
        asked_by=("refresh",),
    ),
    ActionType("screenshot", "Keep a picture in the report.", _IDLE | Trait.ONLY_OBSERVES),
    ActionType(
        "hide_keyboard", "Put the on-screen keyboard away.", _UNSEEN | Trait.OPENS_NO_DIALOG
    ),
    ActionType(
        "launch_app",
        "Restart the app with its data, or with restart: false bring it to the front.",
        _LIFE,
        "launch the app",
        (
            Parameter("restart", "flag"),
            _CLEAR_DATA,
            Parameter("grant_all", "choice", {"true": True}, optional=True),
            Parameter("arguments", "texts", optional=True, parse=device_state.argument_in),
        ),
    ),
    ActionType("stop_app", "Stop the app.", _LIFE, "stop the app", (_CLEAR_DATA,)),
    ActionType(
        "background_app",
        "Go to the home screen, and leave the app running.",
        _LIFE,
        "put the app in the background",
        platforms=frozenset({PLATFORM_ANDROID, PLATFORM_IOS}),
    ),
    ActionType(
        "set_permissions",
        "Allow, deny or reset the app's permissions.",
        _STATE,
        "{answer} permissions {only}",
        (
            Parameter("answer", "choice", {each: each for each in ("allow", "deny", "reset")}),
            Parameter("only", "texts", optional=True, parse=device_state.permission_in),
        ),
    ),
    ActionType(
        "set_location",
        "Put the device at a latitude and longitude, such as 59.91, 10.75.",
        _STATE,
        "{verb} to {place}",
        (Parameter("place", "text", parse=device_state.place_in),),
    ),
    ActionType(
        "set_time_zone",
        "Change the time zone, such as to Europe/Oslo.",
        _STATE,
        "{verb} to {zone}",
        (Parameter("zone", "text", parse=device_state.zone_in),),
        platforms=frozenset({PLATFORM_ANDROID, PLATFORM_WEB}),
    ),
    ActionType(
        "set_appearance",
        "Turn dark mode on or off.",
        _STATE,
        "{verb} to {dark}",
        (Parameter("dark", "choice", {"dark": True, "light": False}),),
    ),
    ActionType(
        "set_clipboard",
        "Put a text on the clipboard.",
        _STATE,
        '{verb} to "{content}"',
        (Parameter("content", "text", shortened=True),),
    ),
    ActionType(
        "set_clock",
        "Fix the page's date and time, such as at 2030-01-31T09:00.",
        _STATE,
        "{verb} to {time}",
        (Parameter("time", "text", parse=device_state.time_in),),
        platforms=_WEB,
    ),
)
ACTION_TYPES = {row.name: row for row in _TABLE}
_NOTHING = ActionType("nothing", "", Trait.EXECUTOR_ONLY)


def type_of(action: Action) -> ActionType:
    return ACTION_TYPES.get(action.WhichOneof("kind") or "", _NOTHING)


def has_trait(action: Action, any_of: Trait) -> bool:
    return bool(type_of(action).traits & any_of)


def unsupported(action: Action, platform: Platform.ValueType) -> str | None:
    """Why a platform cannot do this action, or None."""
    row, name = type_of(action), PLATFORMS.word(platform)
    if platform not in row.platforms:
        having = " and ".join(PLATFORMS.word(each) for each in sorted(row.platforms))
        return f'{name} has no "{row.verb(action)}"; only {having} has'
    if platform == PLATFORM_IOS and (key := action.press_key.key) and key not in _IOS_KEYS:
        return f'{name} has no key "{key}"; it has {", ".join(_IOS_KEYS)}'
    if platform == PLATFORM_WEB and action.press_key.key.endswith("back"):
        return f'{name} has no key "back"; use the action "back"'
    return None


def text_of(action: Action) -> str:
    """The template that an action types, chooses, uploads or opens."""
    row = type_of(action)
    return next((row.value(action, each) for each in row.parameters if each.type == "text"), "")


def fill_text(action: Action, fill: Callable[[str], str]) -> None:
    """Replaces each of its templates with what `fill` makes of it."""
    row = type_of(action)
    for each in row.parameters:
        if each.type == "text":
            setattr(getattr(action, row.name), each.name, fill(row.value(action, each)))
        elif each.type == "texts":
            row.value(action, each)[:] = map(fill, list(row.value(action, each)))


def malformed(action: Action) -> str | None:
    """Why one of its texts has the wrong form, or None. Those that hold data are passed over."""
    row = type_of(action)
    for each in row.parameters:
        value = row.value(action, each)
        for text in value if each.type == "texts" else [value]:
            try:
                if each.parse and "${" not in text:
                    each.parse(text)
            except ValueError as error:
                return str(error)
    return None
