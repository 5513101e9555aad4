"""The table of actions as a model sees it: their list, and its answer as a proposal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from trodden_core.datamodel.actions import ACTION_TYPES, ActionType, Parameter, Trait, type_of
from trodden_core.datamodel.keys import Chord
from trodden_core.screen_outline import part_numbered
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Proposal
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.tree_pb2 import Platform

OFFERED = [row for row in ACTION_TYPES.values() if Trait.WRITTEN_ONLY not in row.traits]
_APPEND = "append_text"
"""`input_text` without `clear_first`."""
_VERBS = {verb: row for row in OFFERED for verb in (row.verbs.choices if row.verbs else [row.name])}
_VERBS[_APPEND] = ACTION_TYPES["input_text"]
_LONGEST_WAIT = 60
_Text = Annotated[str, BeforeValidator(lambda given: "" if given is None else given)]

if TYPE_CHECKING:
    Verb = str
else:
    Verb = Literal[tuple(_VERBS)]


class ModelAction(BaseModel, coerce_numbers_to_str=True):
    do: Verb
    on: int | None = None
    value: _Text = ""
    old: _Text = ""
    looking: bool = False

    def proposal(self, screen: Screen) -> Proposal:
        """Raises `ValueError`, with what to tell the model."""
        row, proposal = _VERBS[self.do], Proposal(reveals=self.looking)
        message = getattr(proposal.action, row.name)
        message.SetInParent()
        if self.on is not None and (Trait.NEEDS_TARGET in row.traits or row.optional_target):
            proposal.element = part_numbered(screen, str(self.on))[1]
        elif Trait.NEEDS_TARGET in row.traits:
            raise ValueError(f'{self.do} needs "on"')
        if row.verbs:
            setattr(message, row.verbs.name, row.verbs.choices[self.do])
        for each in row.parameters:
            if each.type == "target":
                proposal.to_element = part_numbered(screen, self.value)[1]
            elif not each.optional:
                setattr(message, each.name, self._argument(each))
        return proposal

    def _argument(self, parameter: Parameter) -> Any:
        match parameter.type:
            case "flag":
                return self.do != _APPEND
            case "key":
                return str(Chord.parse(self.value))
            case "duration" if 0 < float(self.value.rstrip(" s")) <= _LONGEST_WAIT:
                return round(float(self.value.rstrip(" s")) * 1000)
            case "choice" if self.value in parameter.choices:
                return parameter.choices[self.value]
            case "text" if text := getattr(self, _key(parameter)):
                return text
            case "text" if self.old and self.do == "replace_text":
                return ""
        raise ValueError(f'"{_key(parameter)}" of {self.do} must be {_placeholder(parameter)}')


def verb_of(action: Action) -> str:
    appends = action.HasField("input_text") and not action.input_text.clear_first
    return _APPEND if appends else type_of(action).verb(action)


def list_actions(platform: Platform.ValueType) -> str:
    return "\n".join(_lines(platform))


def _lines(platform: Platform.ValueType) -> Iterator[str]:
    for row in OFFERED:
        if platform in row.platforms or not platform:
            yield f"{_signature(row)}: {row.summary}"
        if row is _VERBS[_APPEND]:
            yield f"{_APPEND}(on, value=text): Add to its text. Begin a new line with \\n."


def _signature(row: ActionType) -> str:
    target = "on" if Trait.NEEDS_TARGET in row.traits else "on?" * bool(row.optional_target)
    values = (each for each in row.parameters if each.type != "flag" and not each.optional)
    arguments = ", ".join(filter(None, [target, *(f"{_key(v)}={_placeholder(v)}" for v in values)]))
    return "/".join(row.verbs.choices if row.verbs else [row.name]) + f"({arguments})"


def _key(parameter: Parameter) -> str:
    return "old" if parameter.name == "old" else "value"


def _placeholder(parameter: Parameter) -> str:
    named = {"target": "its number", "duration": "seconds"}
    name = "the piece" if parameter.name == "old" else parameter.name
    return "|".join(parameter.choices) or named.get(parameter.type, name)
