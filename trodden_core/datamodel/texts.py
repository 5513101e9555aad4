"""Reads and rewrites every text of a message."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from typing import TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

AnyMessage = TypeVar("AnyMessage", bound=Message)


def texts_in(message: Message) -> Iterator[str]:
    for field, value in message.ListFields():
        for part in value if field.is_repeated else [value]:
            if isinstance(part, Message):
                yield from texts_in(part)
            elif isinstance(part, str):
                yield part


def with_texts(message: AnyMessage, rewrite: Callable[[str], str]) -> AnyMessage:
    """A copy."""
    _rewrite(copy := deepcopy(message), rewrite)
    return copy


def _rewrite(message: Message, rewrite: Callable[[str], str]) -> None:
    for field, value in message.ListFields():
        if isinstance(value, Mapping):
            for key, each in list(value.items()):
                if isinstance(each, Message):
                    _rewrite(each, rewrite)
                elif isinstance(each, str):
                    value[key] = rewrite(each)  # type: ignore[index]
        elif field.type == FieldDescriptor.TYPE_MESSAGE:
            for each in value if field.is_repeated else [value]:
                _rewrite(each, rewrite)
        elif field.type == FieldDescriptor.TYPE_STRING and field.is_repeated:
            value[:] = [rewrite(each) for each in value]
        elif field.type == FieldDescriptor.TYPE_STRING:
            setattr(message, field.name, rewrite(value))
