"""The table of actions. Their script YAML, descriptions and traits follow from it.

To add an action, write its message in action.proto, its row here, and its case in each driver.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, Literal

from trodden_core.datamodel.enums import DIRECTIONS
from trodden_core.v1.action_pb2 import Action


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
    OPEN_TO_MODEL = auto()
    EXECUTOR_ONLY = auto()  # A device agent never gets it.


@dataclass(frozen=True)
class Parameter:
    """A field of an action's message. A text is a template, and a flag is true unless written."""

    name: str
    type: Literal["text", "choice", "flag", "duration", "target"]
    choices: Mapping[str, Any] = field(default_factory=dict)
    optional: bool = False
    shortened: bool = False  # In a description.

    def word(self, value: Any) -> str:
        """A text or a choice as it is written."""
        words = (word for word, choice in self.choices.items() if choice == value)
        return value if isinstance(value, str) else next(words, "")


@dataclass(frozen=True)
class ActionType:
    """One row of the table.

    In a script, its verb is followed by the selector if it needs a target, and else by its first
    parameter. Each other parameter is a key of its own.
    """

    name: str  # The field of `Action`, and the verb in a script.
    traits: Trait
    description: str = "{verb} {target}"
    parameters: tuple[Parameter, ...] = ()
    verbs: Parameter | None = None  # A choice whose words stand in place of the name.
    optional_target: str = ""  # The preposition that describes it, if it may have one.
    asked_by: tuple[str, ...] = ()  # A planned step needs a word from one of these grammar lists.

    @property
    def argument(self) -> Parameter | None:
        """The parameter that follows the verb."""
        return None if Trait.NEEDS_TARGET in self.traits else next(iter(self.parameters), None)

    def verb(self, action: Action) -> str:
        verbs = self.verbs
        return verbs.word(self.value(action, verbs)) if verbs else self.name

    def value(self, action: Action, parameter: Parameter) -> Any:
        return getattr(getattr(action, self.name), parameter.name)


_KEY_NAMES = "enter tab escape backspace delete space up down left right home"
KEYS = {key: key for key in _KEY_NAMES.split()}
_DIRECTION = Parameter("direction", "choice", DIRECTIONS.values)
_OPTIONAL_DIRECTION = Parameter("direction", "choice", DIRECTIONS.values, optional=True)
_OPERATE = Trait.NEEDS_TARGET | Trait.OPERATES_TARGET
_SET_VALUE = _OPERATE | Trait.CONFIRMED_BY_VALUE
_SCROLL = Trait.SCROLLS | Trait.MOVES_CONTENT | Trait.CHANGES_NOTHING | Trait.OPENS_NO_DIALOG
_NAVIGATE = Trait.NAVIGATES | Trait.WORKS_OUTSIDE_APP | Trait.OPENS_NO_DIALOG
_UNSEEN = Trait.LEAVES_NO_TRACE | Trait.CHANGES_NOTHING
_IDLE = _UNSEEN | Trait.EXECUTOR_ONLY | Trait.WORKS_OUTSIDE_APP

_TABLE = (
    ActionType("tap", _OPERATE | Trait.TAPS | Trait.OPEN_TO_MODEL),
    ActionType("long_press", _OPERATE | Trait.TAPS | Trait.OPEN_TO_MODEL),
    ActionType(
        "toggle",
        _SET_VALUE | Trait.MAY_SAVE | Trait.OPEN_TO_MODEL | Trait.EXECUTOR_ONLY,
        verbs=Parameter("checked", "choice", {"check": True, "uncheck": False}),
    ),
    ActionType(
        "input_text",
        _SET_VALUE | Trait.EDITS_TEXT | Trait.OPEN_TO_MODEL,
        'type "{text}" into {target}',
        (Parameter("text", "text", shortened=True), Parameter("clear_first", "flag")),
    ),
    ActionType(
        "clear_text",
        _SET_VALUE | Trait.EDITS_TEXT,
        asked_by=("clear", "empty", "leave_blank", "type", "set"),
    ),
    ActionType(
        "select",
        _SET_VALUE | Trait.MAY_SAVE | Trait.OPEN_TO_MODEL,
        'select "{option}" in {target}',
        (Parameter("option", "text"),),
    ),
    ActionType("scroll_to", _SCROLL | Trait.NEEDS_TARGET, parameters=(_OPTIONAL_DIRECTION,)),
    ActionType(
        "drag",
        _OPERATE | Trait.MOVES_CONTENT | Trait.MAY_SAVE,
        "drag {target} to {to}",
        (Parameter("to", "target"),),
        asked_by=("drag",),
    ),
    ActionType(
        "upload",
        _OPERATE | Trait.MAY_SAVE,
        'upload "{file}" to {target}',
        (Parameter("file", "text"),),
        asked_by=("upload",),
    ),
    ActionType(
        "press_key",
        Trait.MAY_SAVE,
        "press {key} {target}",
        (Parameter("key", "choice", KEYS),),
        optional_target="in",
    ),
    ActionType(
        "swipe",
        Trait.MOVES_CONTENT,
        "swipe {direction} {target}",
        (_DIRECTION,),
        optional_target="on",
        asked_by=("swipe",),
    ),
    ActionType(
        "scroll",
        _SCROLL | Trait.OPEN_TO_MODEL,
        "scroll {direction} {target}",
        (_DIRECTION,),
        optional_target="on",
    ),
    ActionType(
        "rotate",
        Trait.MOVES_CONTENT | Trait.OPENS_NO_DIALOG,
        "rotate to {landscape}",
        (Parameter("landscape", "choice", {"landscape": True, "portrait": False}),),
        asked_by=("rotate",),
    ),
    ActionType(
        "open_link", _NAVIGATE, "open {url}", (Parameter("url", "text"),), asked_by=("visit",)
    ),
    ActionType("wait", _IDLE, "wait {duration_ms}", (Parameter("duration_ms", "duration"),)),
    ActionType("back", _NAVIGATE, asked_by=("go_back", "system_back")),
    ActionType("refresh", _NAVIGATE | Trait.LEAVES_NO_TRACE, asked_by=("refresh",)),
    ActionType("screenshot", _IDLE | Trait.ONLY_OBSERVES),
    ActionType("hide_keyboard", _UNSEEN | Trait.OPENS_NO_DIALOG),
)
ACTION_TYPES = {row.name: row for row in _TABLE}
_NOTHING = ActionType("nothing", Trait.EXECUTOR_ONLY)


def type_of(action: Action) -> ActionType:
    return ACTION_TYPES.get(action.WhichOneof("kind") or "", _NOTHING)


def has_trait(action: Action, any_of: Trait) -> bool:
    return bool(type_of(action).traits & any_of)


def text_of(action: Action) -> str:
    """The template that an action types, chooses, uploads or opens."""
    row = type_of(action)
    return next((row.value(action, each) for each in row.parameters if each.type == "text"), "")


def fill_text(action: Action, fill: Callable[[str], str]) -> None:
    """Replaces that template with what `fill` makes of it."""
    row = type_of(action)
    for each in row.parameters:
        if each.type == "text":
            setattr(getattr(action, row.name), each.name, fill(row.value(action, each)))
