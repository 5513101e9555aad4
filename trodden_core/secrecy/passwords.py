"""Spots a password that a case spells out, before it can be shown or sent anywhere."""

import re

from trodden_core.language.phrases import speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.quotations import QUOTED
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element

_PASSWORD = r"(?:pass(?:word|code|phrase)|\bpin\b|密码|口令)"
_LINK = r"\s*(?:field|box|输入框|框)?\s*(?:is|as|to|with|[:：=]|为|是|中?输入|中?填写)?\s*"
_BARE = r"(?P<text>(?![\"'])[!-+\--:<-~]{3,80}[!-+/-9<-~])"
_WHO = r"\b(?:as|user|username|account|email)\s+\S+?,?\s+(?:with|and|using)\s+(?:the\s+)?"
_LOG_IN = r"\b(?:log|sign) ?in"
_FIRST = r"""["“][^"”]+["”]"""
"""The first of two quotations, which is the user or the old password."""
_IN_QUOTES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _PASSWORD + _LINK + QUOTED.pattern,
        QUOTED.pattern + r"""\s*(?:in|into|as|到|作为)\s*(?:the\s+)?["“]?(?:\w+\s)?""" + _PASSWORD,
        rf"{_LOG_IN}\s+" + _WHO + QUOTED.pattern,
        rf"{_LOG_IN}\s+(?:as|with|using)\s+(?:\w+\s+)?{_FIRST}\s*(?:and|/|,)\s*" + QUOTED.pattern,
        rf"{_FIRST}\s*[和与及/、，]\s*" + QUOTED.pattern + r"\s*登[录陆]",
        _PASSWORD + r"\s*(?:from|从|由)\s*" + QUOTED.pattern,
        _PASSWORD + rf"\s*(?:from|从|由)\s*{_FIRST}\s*(?:to|改为|改成)\s*" + QUOTED.pattern,
    )
]
_UNQUOTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _PASSWORD + _LINK + r"(?=[!-~]{0,80}\d)" + _BARE,
        _WHO + r"password\s+" + _BARE,
        r"密码\s*[:：为是]?\s*" + _BARE,
        rf"{_LOG_IN}\s+(?:as|with|using)\s+[^\s/]+\s*/\s*" + _BARE,
        r"[!-.0-~]\s*/\s*" + _BARE + r"\s*登[录陆]",
        rf"{_LOG_IN}\s+(?:with|using)\s+(?:the\s+)?password\s+(?!from\b|that\b)" + _BARE + r"\s*$",
    )
]
_MAY_SPELL = re.compile(rf"{_PASSWORD}|{_LOG_IN}|登[录陆]", re.IGNORECASE)
_ONCE_MORE = re.compile(r"(?:[\s_-]*(?:\d{1,2}|again|confirm(?:ation)?|repeat))?$", re.IGNORECASE)
# The lexicon leaves these out, or the planner would take a PIN's field for the password's.
_LIKE_A_PASSWORD = ("pw", "pin", "secret")


def names_a_password(words: str) -> bool:
    """True for "new password", "password2" and "Enter the PIN", not for "password hint"."""
    words = words[: next(_ONCE_MORE.finditer(words, max(0, len(words) - 20))).start()]
    return words.endswith("密钥") or any(
        term.text in _LIKE_A_PASSWORD or lexicon().means(term.stem, "password")
        for term in lexicon().terms(words)[-1:]
    )


def may_type(intent: str) -> bool:
    """Whether its words may hold a password, which only its field will show to be one."""
    return speaks_of(QUOTED.sub(" ", intent), "type", "set", "becomes")


def veiled(intent: str, harmless: str = "") -> str:
    """Without its quotations, except those that the harmless text has too."""
    return QUOTED.sub(lambda found: found[0] if found["text"] in harmless else '"…"', intent)


def passwords_in(words: str) -> list[str]:
    if not _MAY_SPELL.search(words):
        return []
    quotations = [match.span("text") for match in QUOTED.finditer(words)]
    # What lies between two quotations is none, although it has a quotation mark at each end.
    found = [m for p in _IN_QUOTES for m in p.finditer(words) if m.span("text") in quotations]
    found += [
        match
        for pattern in _UNQUOTED
        for match in pattern.finditer(words)
        if not any(start <= match.start("text") <= end for start, end in quotations)
    ]
    return [match["text"] for match in found if "${" not in match["text"]]


def is_a_password_field(element: Element) -> bool:
    """True also for a password field that is showing its text."""
    named = element.role == tree_pb2.ROLE_FIELD and names_a_password(element.label)
    return named or element.input_type == "password"
