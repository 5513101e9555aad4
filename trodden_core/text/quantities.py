"""Reads numbers and dates as people and apps write them, so that they compare by value."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from trodden_core.text import fold_glyphs, fold_lines, tidy

_CURRENCIES = {
    "$": "$ us$ usd dollar dollars 美元",
    "€": "€ eur euro euros 欧元",
    "£": "£ gbp pound pounds 英镑",
    "¥": "¥ cny rmb jpy yuan yen 元 块 人民币 日元",
    "%": "% percent",
}
_UNITS = {word: unit for unit, words in _CURRENCIES.items() for word in words.split()}
_SCALES = {"k": 3, "千": 3, "thousand": 3, "万": 4, "million": 6, "亿": 8, "bn": 9, "billion": 9}
_MONEY = r"(?:[a-z]{0,2}[$¢£¥\u20a0-\u20bf]|(?:usd|eur|gbp|cny|rmb|jpy|chf|cad|aud|inr)(?![a-z]))"
_QUANTITY = re.compile(
    rf"""
    (?P<open>\()? (?P<sign>[-+负])? [ ]? (?P<money>{_MONEY})? [ ]? (?P<late_sign>[-+])?
    (?P<digits> \d{{1,3}} (?:[ "]\d{{3}})+ (?:[.,]\d+)? | \d+ (?:[.,]\d+)* | \.\d+ )
    (?P<exponent> e[-+]?\d{{1,3}}(?!\d) )?
    (?: [ ]? (?P<scale> (?:k|bn|thousand|million|billion)(?![a-z]) | [万亿] | 千(?![克米瓦卡]) ) )?
    [ ]? (?P<unit> {_MONEY} | % | °[cf]? | [^\W\d_]{{1,12}} (?:/[^\W\d_]{{1,6}})? )? (?(open)\))
    """,
    re.VERBOSE,
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<name>{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_MONTH = rf"{MONTH}\b\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4})"
_DATES = [
    re.compile(rf"(?<![\w.]){form}(?!\d)", re.ASCII)
    for form in (
        rf"{_YEAR} ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?{_DAY} ?[日号]?",
        rf"{_MONTH} {_DAY}(?:,? {_YEAR})?",
        rf"{_DAY}[ -]{_MONTH}(?:,?[ -]{_YEAR})?",
        rf"(?P<month>\d\d?)月{_DAY}[日号]",
        rf"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.]{_YEAR}",
    )
]
TIME = re.compile(r"(\d\d?)(?::(\d\d)(?::(\d\d))?|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b)?")
_UTC_OFFSET = re.compile(r"(?:\+|(?<=utc)-|(?<=gmt)-|(?<=:\d\d:\d\d)-)\d\d:\d\d")
_AGO = re.compile(
    r"(\d{1,4}|an?) ?个?(sec|min|hour|day|week|month|year|秒|分|小时|天|周|月|年)(?:\w* ago|钟?前)"
)
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365, "天": 1, "周": 7, "月": 30, "年": 365}
SECONDS = {"sec": 1, "min": 60, "hour": 3600, "秒": 1, "分": 60, "小时": 3600}
SECONDS |= {unit: days * 86400 for unit, days in _DAYS.items()}
_LEAP_YEAR = 2000


@dataclass(frozen=True)
class Quantity:
    amount: Decimal
    unit: str = ""  # A currency's symbol, "%", or the word after the number, in the singular.
    padded: str = ""  # The digits, if they begin with a needless 0, as those of a code do.

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(_MONEY, self.unit))

    @property
    def is_symbol(self) -> bool:
        """Its unit is a currency or "%", which a screen does not leave out."""
        return self.is_money or self.unit == "%"

    def unit_in(self, caption: str) -> bool:
        words = _CURRENCIES.get(self.unit, self.unit).split()
        return any(word in fold_lines(caption) for word in words)

    def same(self, other: "Quantity | None") -> bool:
        """Whether the other has its value, and its unit if it gives one."""
        if other is None or self.unit not in ("", other.unit):
            return False
        return (self.amount, self.padded) == (other.amount, other.padded)


def quantity(text: str) -> Quantity | None:
    """The text as one number, with its sign, currency, separators and unit. None if it is more."""
    found = _QUANTITY.fullmatch(fold_lines(text))
    if not found or (amount := _amount(found["digits"], found["unit"] in ("€", "eur"))) is None:
        return None
    unit, scale = found["money"] or found["unit"] or "", _SCALES.get(found["scale"], 0)
    if found["money"] and found["unit"] in ("m", "b"):  # As in $1.2M.
        scale = 6 if found["unit"] == "m" else 9
    # Accounts put a debit in brackets, and a tab puts its count there.
    debit = found["open"] and (found["money"] or "." in found["digits"])
    if debit or (found["sign"] or found["late_sign"] or "+") != "+":
        amount = -amount
    amount = amount.scaleb(int((found["exponent"] or "e0")[1:]) + scale)
    padded = found["digits"] if re.fullmatch(r"0\d+", found["digits"]) else ""
    return Quantity(amount, _UNITS.get(unit) or re.sub(r"(?<=..)s$", "", unit), padded)


def without_note(text: str) -> str:
    """The 45.00 of "45.00 (15.00 each)". A text that begins with no number is left as it is."""
    figure = re.sub(r" ?[(（][^()（）]*[)）]$", "", text)
    return figure if quantity(figure) else text


def leading_quantity(text: str) -> Quantity | None:
    return quantity(without_note(text))


def is_price(text: str) -> bool:
    found = quantity(text)
    return bool(found and found.is_money)


def quantities(text: str) -> list[Quantity | None]:
    """The numbers that stand in a text. None for digits that are a code, a date or a range."""
    if whole := quantity(text):
        return [whole]
    folded, found = fold_lines(text), list[Quantity | None]()
    for each in _QUANTITY.finditer(folded):
        start = each.start() + each[0].startswith(" ")
        joined = re.search(r"[a-z\d][-:/_.]?$", folded[:start]) or re.match(
            r"[-:/_+]\w|\+|\d", folded[each.end("digits") :]
        )
        found.append(None if joined else quantity(each[0]))
    return found


def _amount(digits: str, european: bool) -> Decimal | None:
    digits = re.sub('[ "]', "", digits)
    english = re.fullmatch(r"\d*\.\d+|\d+|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?", digits)
    if english and not (european and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits)):
        return Decimal(digits.replace(",", ""))
    if re.fullmatch(r"\d+,\d+|[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", digits):
        return Decimal(digits.replace(".", "").replace(",", "."))
    return None


def dates(text: str) -> dict[str, datetime]:
    """The date in a text, by each way of reading it: "day first" and "month first".

    One that says how long ago is under "ago", and can be compared only with its like.
    """
    folded = tidy(fold_glyphs(text)).lower()
    if (found := _date_in(folded)) is None:
        if ago := _AGO.search(folded):
            seconds = int(ago[1] if ago[1].isdigit() else 1) * SECONDS[ago[2]]
            return {"ago": datetime.max - timedelta(seconds=min(seconds, 10**11))}
        return {"time": datetime.min + _time(folded)} if TIME.fullmatch(folded) else {}
    parts, read = found.groupdict(), {}
    time = _time(f"{folded[: found.start()]} {folded[found.end() :]}")
    for way, (month, day) in {
        "day first": ("other", "one"),
        "month first": ("one", "other"),
    }.items():
        named = parts.get("name") and _MONTHS.index(parts["name"]) + 1
        numbers = (
            parts.get("year") or _LEAP_YEAR,
            named or parts.get("month") or parts[month],
            parts.get("day") or parts[day],
        )
        try:
            year, month_number, day_number = map(int, numbers)
            read[way if parts.get("year") else "no year"] = (
                datetime(year, month_number, day_number) + time
            )
        except (ValueError, OverflowError):
            continue
    return read


def has_several_moments(text: str, *, with_times: bool) -> bool:
    """As a range has, or a date with another in a note."""
    rest = tidy(fold_glyphs(text)).lower()
    if found := _date_in(rest):
        rest = f"{rest[: found.start()]} | {rest[found.end() :]}"
    times = TIME.findall(_UTC_OFFSET.sub("", rest)) if with_times else []
    return bool(_date_in(rest)) or len(times) > 1


def _date_in(folded: str) -> re.Match[str] | None:
    return next(filter(None, (form.search(folded) for form in _DATES)), None)


def _time(text: str) -> timedelta:
    if not (found := TIME.search(text)):
        return timedelta()
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
    half = found[4] or ("p" if re.search("下午|晚上", text) else "")
    hours = hours % 12 + 12 * (half == "p") if half else hours
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)
