"""Checks that compare what a subject says with a value."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import places, rows
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    count,
    either,
    every,
    some,
    text,
)
from planner_svc.rules.checking.grammar.numbers import (
    MEASURE,
    WHOLE,
    Bound,
    bounds,
    digits,
)
from planner_svc.rules.checking.grammar.words import after, bare, ends, is_value, items, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.language.numbers import IN_WORDS
from trodden_core.text.quantities import dates, quantity
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_CODE = w.any_of("version, code, id, phone, zip, pin, 版本, 号, 码, 电话, 手机, 邮编")
"""Captions of digits that are no amount: version 1.1 is not version 1.10."""
_DESCRIBES = w.any_of(
    "sent, done, paid, made, set, built, left, gone, hidden, open, empty, blank, active, inactive",
    "ready, complete, present, absent, missing, mandatory, optional, full, unique, higher, lower",
    "larger, smaller, longer, shorter, new, old, ok, okay, right, up, down, about, around, like",
)
_SIGNS = {
    "zero": "0",
    "positive": "more than 0",
    "negative": "less than 0",
    "正数": ">0",
    "负数": "<0",
}


def read_of(subject: str) -> str:
    """The thing whose value is meant by "the value of X" or X的内容."""
    subject = after(r"(?:selected\s)?(?:value|text|contents?)\s(?:of|in)(?=\s)", subject)
    found = says(r"(.+?)(?:(?:['’]s)?\svalue|[中里内]?的值)", subject)
    found = found or says(
        rf"(.*(?:{w.FIELD}|{w.DIALOG}|<button>))(?:['’]s)? [中里内上]?的?"
        r"(?:text|contents?|值|内容|文[字本案])?",
        subject,
    )
    subject = bare(found[1] if found else subject)
    if says(rf"(?:{w.OF_A_DIALOG} )?{w.DIALOG}", subject):
        return "弹窗" if w.is_chinese(subject) else "dialog"
    return subject


def compared(value: str, mode: pb.TextMode.ValueType, claim: Claim) -> Check:
    """The text of the URL, the title or any other subject."""
    subject = places.within(read_of(claim.subject), claim.place)
    check = text(value, mode, subject, negated=claim.negated)
    if says(w.ADDRESS, subject) or (subject in ("链接", "地址") and says(r"/.*|\w+=.*", value)):
        return Check(url=Check.Url(value=value, mode=check.text.mode), negated=check.negated)
    if says(w.TITLE, subject):
        check.subject, check.text.title = "", True
    return check


def matching(words: str, mode: pb.TextMode.ValueType, claim: Claim) -> Checks:
    """For a value, a list of them, or alternatives."""
    is_address = says(w.ADDRESS, claim.subject)
    noun = r"(?:the\s)?(?:text|word|name|path|parameter|string|pattern|regex)(?=\s)|参数"
    members, alternatives = items(after(noun, words))
    if not all(is_value(member) or (is_address and says("[!-~]+", member)) for member in members):
        return []
    literal = all(map(w.is_literal, members)) or is_address
    is_mixed = any(map(is_mask, members))
    if not literal and (
        is_mixed or claim.negated or any(says(f".*{w.RECORD}", m) for m in members)
    ):
        return []
    parts = [[compared(member, mode, claim)] for member in members]
    return either(parts) if alternatives and not claim.negated else every(parts)


def equal(words: str, claim: Claim) -> Checks:
    """As in "is 5", "is at least 5" and "is Open or Closed"."""
    words = after(r"(?:the\s)?(?:text|value)(?=\s.)", _SIGNS.get(words, words))
    if not claim.subject:
        return []
    limits = bounds(words)
    # "Under review" compares nothing.
    if limits[0][0] != pb.RELATION_EQUAL and not says(r"(?-i:[A-Z])\D*", words):
        return _amount(limits, claim)
    words = after("exactly", words)
    members, alternatives = items(words)
    if alternatives:
        parts = [equal(member, claim) for member in members]
        return every(parts) if claim.negated else either(parts)
    if (checks := _amount([(pb.RELATION_EQUAL, words)], claim)) or _counted(claim.subject):
        return checks
    if not _is_one_value(words, claim):
        return []
    check = compared(words, pb.TEXT_MODE_EXACT, claim)
    check.seen = claim.negated and claim.formerly and not w.is_literal(words)
    return [check]


def _is_one_value(words: str, claim: Claim) -> bool:
    """Whether unquoted words are what the subject says, and no description of it."""
    if is_mask(words) or (says(w.ADDRESS, claim.subject) and says("[!-~]+", words)):
        return True
    is_status = w.mentions(w.STATUS, claim.subject)
    if not is_value(words) and not (is_status and says(w.OUTCOME, words)):
        return False
    if not is_status and says("read-?only|up-to-date|non-empty|只读|必填项?|.*状态", words):
        return False
    if w.is_literal(words) or (w.is_chinese(claim.subject) and says("[a-z]+", words)):
        return True
    if w.is_chinese(words):
        return bool(is_status) or not claim.negated
    # "The order is shipped" says what happened, and "not started" may be the value itself.
    happened = says(rf"(?:\w+(?:ed|ing|[ai]ble|ful)|{_DESCRIBES})(?:\s.*)?", words)
    thing = f"(?:{w.RECORD}|{w.PART}|{w.DIALOG}|<button|link|tab>)"
    of_a_thing = ends(thing, claim.subject) and not ends("name|value|column|cell", claim.subject)
    if is_status:
        return claim.formerly or not claim.negated
    return not (happened or of_a_thing or claim.negated)


def _amount(limits: list[Bound], claim: Claim) -> Checks:
    numbers = [(relation, _number(words)) for relation, words in limits]
    is_of_rows = ends(w.LIST, claim.subject) and says(f".+{MEASURE}", limits[-1][1])
    if counted := claim.subject if is_of_rows else _counted(claim.subject):
        subject, containing = rows.what_is_counted(counted, claim.place)
        understood = subject and all(says(WHOLE, number) for _, number in numbers)
        return count(subject, numbers, containing, negated=claim.negated) if understood else []
    subject = places.within(read_of(claim.subject), claim.place)
    if not all(_compares(subject, *each) for each in numbers) or (claim.negated and numbers[1:]):
        return []
    compared = (Check.Number(value=number, mode=relation) for relation, number in numbers)
    return [Check(subject=subject, number=each, negated=claim.negated) for each in compared]


def _compares(subject: str, relation: pb.Relation.ValueType, number: str) -> bool:
    """Whether it is compared by value, and not character by character."""
    amount = quantity(number)
    if relation != pb.RELATION_EQUAL:
        return bool(amount or is_mask(number) or (dates(number) and is_value(number)))
    head = re.sub(r".+的|\s(?:of|in|for)\s.+", "", subject)
    is_text = ends(f"{_CODE}|{w.ROW}(?<!result)(?<!结果)|{w.TITLE}|{w.ADDRESS}", head)
    return amount is not None and not amount.padded and not is_text


def _number(words: str) -> str:
    """In digits, and without a measure word, which screens leave out."""
    found = says(rf"({WHOLE}) {MEASURE}", words)
    number = found[1] if found else words
    return digits(number) if says(w.lower(IN_WORDS), number) else number


def _counted(subject: str) -> str:
    """What is counted by "the number of rows". "Number of guests" is taken for a caption."""
    found = (
        says(r"(?:total\s)?(?:number|count)\sof\s(.+?)(?:\s(?:shown|listed|displayed))?", subject)
        or says(r"((?:.+\s)?(?:row|result|record|entry))\scount", subject)
        or says(
            r"(?!.*(?:§|所在|[这那第]))(.*?(?:记录|结果|数据|行|列表|表格))的?(?:数量|[条个]?数)",
            subject,
        )
    )
    if not found:
        return ""
    head = w.singular(found[1].split(" in ")[0].split(" of ")[0])
    return found[1] if ends(f"{w.ROW}|{w.RECORD}|{w.LIST}|{w.CONTROL}", head) else ""


def empty(claim: Claim) -> Checks:
    subject = read_of(claim.subject)
    if not subject or says(w.ADDRESS, subject):
        return []
    if ends(w.LIST, subject) and not ends(w.FIELD, subject):
        return some(places.within(subject, claim.place), negated=not claim.negated)
    blank = r"\S" if claim.negated else r"^\s*$"
    return [compared(blank, pb.TEXT_MODE_REGEX, replace(claim, negated=False))]


def offered(words: str, claim: Claim) -> Checks:
    noun = r"(?:the\s)?(?:following\s)?(?:(?:\d|two|three|four|five)\s)?(?:options?|choices?)(?=.)"
    only = w.starts("only|exactly|just", words)
    counted = says(rf"({WHOLE}) 个?(?:options|choices|选项) [:：,，]? (.+)", words)
    members, alternatives = items(
        counted[2] if counted else after(noun, after("only|exactly|just", words))
    )
    exact = bool(only or counted or claim.only)
    if not (members and all(map(is_value, members))) or (exact and claim.negated):
        return []
    if (counted and digits(counted[1]) != str(len(members))) or (alternatives and len(members) < 2):
        return []
    options = Check.Options(values=members, exact=exact)
    return [Check(subject=claim.target, options=options, negated=claim.negated)]


def is_amount(words: str) -> bool:
    return bool(quantity(words) or dates(words))
