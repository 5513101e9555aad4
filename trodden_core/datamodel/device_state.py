"""The written forms of a device's state. Each reader raises `ValueError` with the right form."""

import re
from datetime import datetime
from typing import NamedTuple

from trodden_core.text import shorten

LOCALE = r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*"
_NUMBER = r"[-+]?[0-9]{1,18}(?:\.[0-9]+)?"
_VALUES = {"": r"(?s).*", "bool": "true|false", "int": "-?[0-9]{1,18}", "float": _NUMBER}


class Argument(NamedTuple):
    name: str
    type: str
    """Empty for a text."""
    value: str


def place_in(text: str) -> tuple[float, float]:
    match = re.fullmatch(rf"\s*({_NUMBER})\s*,\s*({_NUMBER})\s*", text)
    if not match or abs(float(match[1])) > 90 or abs(float(match[2])) > 180:
        raise _is_no(text, "place; write a latitude and a longitude, such as 59.91, 10.75")
    return float(match[1]), float(match[2])


def zone_in(text: str) -> str:
    """Only the device knows which zones it has."""
    if not re.fullmatch(r"UTC|GMT|[A-Z][a-z]+(/[A-Z][\w+-]*){1,2}", text, re.ASCII):
        raise _is_no(text, "time zone; write one such as Europe/Oslo or UTC")
    return text


def locale_in(text: str) -> str:
    if not re.fullmatch(LOCALE, text):
        raise _is_no(text, "language tag; write one such as de-DE")
    return text


def time_in(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text.strip())
    except ValueError:
        raise _is_no(text, "time; write one such as 2030-01-31T09:00") from None


def permission_in(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w.-]*", text, re.ASCII):
        raise _is_no(text, "permission; write one such as camera")
    return text


def argument_in(text: str) -> Argument:
    match = re.fullmatch(r"(?s)(\w[\w.-]*)(?::(bool|int|float))?=(.*)", text)
    if not match or not re.fullmatch(_VALUES[match[2] or ""], match[3]):
        raise ValueError("an argument is written NAME=TEXT, NAME:bool=true or NAME:int=3")
    return Argument(*match.groups(""))


def _is_no(text: str, what: str) -> ValueError:
    return ValueError(f'"{shorten(text, 40)}" is no {what}')
