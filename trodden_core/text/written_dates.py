"""Reads a text that is one date or time and nothing else, and writes it as a field wants it."""

import calendar
import re
from datetime import datetime

from trodden_core.text import NUMBER, normalize
from trodden_core.text.quantities import MONTH, TIME, dates

_WORDS = re.compile(
    rf"{MONTH}"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|st|nd|rd|th|at|[apmt]|am|pm|[年月日号]|(?:星期|周)[一二三四五六日天]|[上下]午|[早晚]上"
)
_MONTH_ALONE = re.compile(
    r"([a-z]{3,9})\.?,? (\d{4})|(\d{4}) ?[-/.年] ?(\d\d?) ?月?|(\d\d?)/(\d{4})"
)
_FORMAT = re.compile(r"y{4}|y{2}|m{1,4}|d{1,2}|jjjj|aaaa|tt|jj", re.IGNORECASE)
_ISO = {"date": "%Y-%m-%d", "month": "%Y-%m", "week": "%G-W%V", "time": "%H:%M"}


def moments(text: str) -> list[datetime]:
    """Each way to read it: two for 04/09/2031, none for other text. A time alone is in year 1."""
    if len(text) >= 80 or not NUMBER.search(normalize(text)):
        return []
    folded = re.sub(r"(?<=\d)t(?=\d)| of | at ", " ", normalize(text))
    folded = re.sub(
        r"^(?:[上下]午|[早晚]上) ?(.+)", lambda said: _with_half(*said.group(0, 1)), folded
    )
    if month := _MONTH_ALONE.fullmatch(folded):
        number, year = month[4] or month[5], month[2] or month[3] or month[6]
        folded = f"{year}-{number}-1" if number else f"1 {month[1]} {year}"
    words = re.findall(r"[a-z]+|[年月日号]|[^\W\da-z年月号]+", folded)
    if len(re.findall(r"\d+", TIME.sub("", folded, 1))) > 3 or not all(
        map(_WORDS.fullmatch, words)
    ):
        return []
    read = dates(folded)
    return sorted({read[way] for way in ("day first", "month first", "time") if way in read})


def _with_half(whole: str, clock: str) -> str:
    return f"{clock} {'pm' if whole[0] in '下晚' else 'am'}"


def in_iso(text: str, moment: datetime, input_type: str) -> str:
    """As a native input takes it. A text that lacks a part of that is left for it to refuse."""
    has_day = moment.year > 1
    has_day &= input_type == "month" or not _MONTH_ALONE.fullmatch(normalize(text))
    if (input_type != "time" and not has_day) or ("time" in input_type and not has_time(text)):
        return text
    written = moment.strftime(_ISO.get(input_type, "%Y-%m-%dT%H:%M"))
    return written + (f":{moment:%S}" if moment.second and "time" in input_type else "")


def has_time(text: str) -> bool:
    return bool(TIME.search(normalize(text)))


def is_day(text: str) -> bool:
    """Whether it names one day, perhaps with a time."""
    readings = moments(text)
    return bool(readings) and readings[0].year > 1 and not _MONTH_ALONE.fullmatch(normalize(text))


def ambiguity(text: str) -> str:
    """Why a text with two readings is refused."""
    either = " or ".join(f"{each:%Y-%m-%d}" for each in moments(text))
    return f"“{text}” may be {either}; write the one that is meant"


def in_format(moment: datetime, hint: str) -> str | None:
    """In a format such as DD/MM/YYYY. None if the hint is none, or a time would be lost."""
    parts = [part.lower() for part in _FORMAT.findall(hint)]
    if len(parts) != 3 or re.search(r"[a-z]", _FORMAT.sub("", hint), re.IGNORECASE):
        return None
    if moment.hour or moment.minute:
        return None
    written = {
        **dict.fromkeys(("yyyy", "jjjj", "aaaa"), f"{moment:%Y}"),
        **dict.fromkeys(("dd", "tt", "jj"), f"{moment:%d}"),
        "yy": f"{moment:%y}",
        "d": str(moment.day),
        "m": str(moment.month),
        "mm": f"{moment:%m}",
        "mmm": calendar.month_abbr[moment.month],
        "mmmm": calendar.month_name[moment.month],
    }
    return _FORMAT.sub(lambda part: written[part[0].lower()], hint)
