"""The keys of a check's mapping, and the words in which they are described."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from trodden_core.datamodel.enums import RELATIONS, TEXT_MODES
from trodden_core.text import shorten
from trodden_core.v1 import check_pb2 as pb


class Operand(NamedTuple):
    """A key of a check's YAML mapping, and the field of its message that holds the value."""

    key: str
    field: str
    # A "text" is looked for on the screen as it stands, and "words" are any other template.
    type: Literal[
        "text", "words", "texts", "cells", "checks", "choice", "baseline", "threshold", "masks"
    ]
    meaning: str  # For the JSON schema.
    choices: Mapping[str, Any] = MappingProxyType({})
    default: Any = None  # None if the key is required.
    label: str = ""  # What an error message calls it, if not by its key.
    excludes_subject: bool = False


_MODES = {**TEXT_MODES.values, "contains": pb.TEXT_MODE_CONTAIN}
MODE = Operand("mode", "mode", "choice", "How it is compared.", _MODES, pb.TEXT_MODE_CONTAIN)
RELATION = Operand("mode", "mode", "choice", "", RELATIONS.values, pb.RELATION_UNSPECIFIED)
RELATION_WORDS = {
    value: f"{word.replace('_', ' ')} "
    for word, value in RELATIONS.values.items()
    if word != "equal"
}
OPERATORS = {
    pb.TEXT_MODE_EXACT: "reads exactly",
    pb.TEXT_MODE_REGEX: "matches",
    pb.TEXT_MODE_ABSENT: "does not contain",
    pb.TEXT_MODE_MEANS: "speaks of",
    pb.TEXT_MODE_SUBSTRING: "has the substring",
    pb.TEXT_MODE_STARTS_WITH: "starts with",
    pb.TEXT_MODE_ENDS_WITH: "ends with",
}


def quoted(texts: Iterable[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)


def some_of(texts: Sequence[str]) -> str:
    """What was found, for a message."""
    return quoted(shorten(text, 40) for text in texts[:8]) + ", …" * (len(texts) > 8)
