"""Formats a spreadsheet cell's number or date by its format code, in English."""

import calendar
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.I)
_CURRENCY_AND_LOCALE = re.compile(r"\[\$([^\]-]*)(?:-([^\]]*))?\]")
_ENGLISH = re.compile(r"0?[0-9a-f]{1,2}09|en-\w+", re.I)
_SYSTEM = re.compile(r"f[48]00|x-sys\w+", re.I)
_DIGITS = ("0", "#", "?")
_PRECISION = 15
"""The significant digits that a spreadsheet keeps."""
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


class UnknownText(Exception):
    """What a cell shows cannot be known. The message follows the cell's name."""


def format_number(value: float, code: str, epoch: datetime) -> str:
    """`value` is as the file has it, where a date is the days since `epoch`."""
    if not (number := Decimal(f"{value:.{_PRECISION}g}")).is_finite():
        raise UnknownText("holds no number")
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        elif not _COLOUR.fullmatch(token):
            sections[-1].append(token)
    sections = [section for section in sections if "@" not in section] or [["general"]]
    index = 1 if number < 0 and sections[1:] else 2 if number == 0 and sections[2:] else 0
    tokens = sections[index]
    try:
        if any(token[0].lower() in "ymdhs" for token in tokens):
            return _moment(number, tokens, epoch).strip()
        shown = _figure(abs(number), tokens).strip()
    except (ValueError, ArithmeticError):
        cause = f'has the format "{code}", which cannot be applied here'
        raise UnknownText(f"{cause}; choose a plainer one, or type it as text") from None
    return (
        "-" * (number < 0 and index == 0 and shown != _figure(Decimal(0), tokens).strip()) + shown
    )


def _literal(token: str) -> str:
    """Raises ValueError for a code that is not handled, such as a condition or an exponent."""
    if token[0] == '"':
        return token[1:-1]
    if token[0] in "\\_*":
        return token[1:] if token[0] == "\\" else ""
    if (tag := _CURRENCY_AND_LOCALE.fullmatch(token)) and not _SYSTEM.fullmatch(tag[2] or ""):
        return tag[1]
    if token[0] == "[" or (token.isascii() and token.isalnum()) or token in "#?上":
        raise ValueError(token)
    return token


def _figure(number: Decimal, tokens: list[str]) -> str:
    if "general" in map(str.lower, tokens):
        return "".join(_general(number) if t.lower() == "general" else _literal(t) for t in tokens)
    if not any(token in _DIGITS for token in tokens):
        return "".join(map(_literal, tokens))
    if "/" in tokens or re.search(r"[0#?],+(?![0#?,])", "".join(t[0] for t in tokens)):
        raise ValueError("a fraction, or a number in thousands")
    _require_all_digits(number)
    point = tokens.index(".") if "." in tokens else len(tokens)
    before, after = tokens[:point], tokens[point + 1 :]
    places = sum(token in _DIGITS for token in after)
    rounded = _WIDE.quantize(number * 100 ** tokens.count("%"), Decimal(1).scaleb(-places))
    whole, _, fraction = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    if "," in before:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
        slots = [index for index, token in enumerate(before) if token in _DIGITS]
        before = [*before[: slots[0]], "#", *before[slots[-1] + 1 :]]
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    left = _filled(before[::-1], whole[::-1], backwards=True)[::-1]
    return "".join(left) + "." * (point < len(tokens)) + "".join(_filled(after, fraction))


def _filled(tokens: list[str], digits: str, *, backwards: bool = False) -> list[str]:
    """One digit to a placeholder, from the decimal point outwards. The last takes all the rest."""
    last = max((index for index, token in enumerate(tokens) if token in _DIGITS), default=None)
    if last is None and digits:
        raise ValueError("no place for the digits")
    parts = []
    for index, token in enumerate(tokens):
        if token in _DIGITS:
            taken = len(digits) if index == last else 1
            parts.append(digits[:taken][:: -1 if backwards else 1])
            digits = digits[taken:]
        else:
            parts.append(_literal(token))
    return parts


def _general(number: Decimal) -> str:
    _require_all_digits(number)
    if number % 1 and len(number.normalize().as_tuple().digits) == _PRECISION:
        raise UnknownText(
            "shows as many decimals as its column has room for; give it a format, such as 0.00"
        )
    return f"{number.normalize():f}"


def _require_all_digits(number: Decimal) -> None:
    if number >= 10**_PRECISION:
        raise UnknownText(
            f"has more than the {_PRECISION} digits that a spreadsheet keeps of a number; "
            "format it as Text, and type it again"
        )


def _moment(serial: Decimal, tokens: list[str], epoch: datetime) -> str:
    codes = [token.lower() for token in tokens]
    fields = [index for index, code in enumerate(codes) if code[0] in "ymdhs"]
    locales = [tag[2] for t in tokens if (tag := _CURRENCY_AND_LOCALE.fullmatch(t)) and tag[2]]
    dated = any(code[0] in "yd" for code in codes)
    # Spreadsheets disagree about the days before March 1900.
    if serial < (61 if dated and epoch.year < 1904 else 0):
        raise ValueError(serial)
    moment = epoch + timedelta(seconds=int(_WIDE.to_integral_value(serial * 86400)))
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    names = {
        "mmm": calendar.month_abbr[moment.month],
        "mmmm": calendar.month_name[moment.month],
        "ddd": calendar.day_abbr[moment.weekday()],
        "dddd": calendar.day_name[moment.weekday()],
        "am/pm": "PM" if moment.hour >= 12 else "AM",
    }
    parts = []
    for index, code in enumerate(codes):
        if code in names and all(map(_ENGLISH.fullmatch, locales)):
            parts.append(names[code])
        elif code[0] == "y":
            parts.append(f"{moment.year}"[-2 if len(code) <= 2 else 0 :])
        elif index in fields and len(code) <= 2:
            earlier = [codes[i][0] for i in fields if i < index][-1:]
            later = [codes[i][0] for i in fields if i > index][:1]
            minutes = code[0] == "m" and (earlier == ["h"] or later == ["s"])
            parts.append(f"{moment.minute if minutes else numbers[code[0]]:0{len(code)}}")
        else:
            parts.append(_literal(tokens[index]))
    return "".join(parts)
