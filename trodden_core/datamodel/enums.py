"""The contracts' enums as the lower-case words that people read and write."""

from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar

from trodden_core.v1 import action_pb2, check_pb2, planner_pb2, result_pb2, tree_pb2

Value = TypeVar("Value", bound=int)


class _Enum(Protocol[Value]):
    def items(self) -> list[tuple[str, Value]]: ...


class Words(Generic[Value]):
    """`ROLES.word(ROLE_BUTTON) == "button"` and `ROLES.values["button"] == ROLE_BUTTON`."""

    def __init__(self, enum: _Enum[Value], unspecified: str = "") -> None:
        prefix = enum.items()[0][0].removesuffix("UNSPECIFIED")
        self._words = {
            value: name.removeprefix(prefix).lower() if value else unspecified
            for name, value in enum.items()
        }
        self.values: Mapping[str, Value] = {w: value for value, w in self._words.items() if w}

    def word(self, value: Value) -> str:
        return self._words.get(value, "")


BLAMES = Words(result_pb2.Blame, "unknown")
CHANGES = Words(action_pb2.Change)
CONDITIONS = Words(check_pb2.Condition)
DIRECTIONS = Words(action_pb2.Direction)
PLATFORMS = Words(tree_pb2.Platform)
REACTIONS = Words(check_pb2.Reaction)
RELATIONS = Words(check_pb2.Relation)
ROLES = Words(tree_pb2.Role, "element")
RUNGS = Words(planner_pb2.Rung)
SORT_ORDERS = Words(check_pb2.SortOrder, "either")
STATUSES = Words(result_pb2.Status)
TEXT_MODES = Words(check_pb2.TextMode)
TONES = Words(check_pb2.Tone)
WINDOWS = Words(tree_pb2.Window)
