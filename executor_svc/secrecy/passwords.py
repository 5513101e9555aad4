"""Spots a password that a case spells out, before it can be shown or sent anywhere."""

import re

from trodden_core.lexicon import lexicon

_QUOTED = r"""(?:["“‘「『]|(?<![A-Za-z])')(?P<text>[^"”’'」』\n]+)["”’'」』]"""
QUOTED = re.compile(_QUOTED)

_PASSWORD = r"(?:pass(?:word|code|phrase)|\bpin\b|密码|口令)"
_LINK = r"\s*(?:field|box|输入框|框)?\s*(?:is|as|to|with|[:：=]|为|是|中?输入|中?填写)?\s*"
_BARE = r"(?P<text>(?![\"'])[!-+\--:<-~]{3,80}[!-+/-9<-~])"
_WHO = r"\b(?:as|user|username|account|email)\s+\S+?,?\s+(?:with|and|using)\s+(?:the\s+)?"
_IN_QUOTES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _PASSWORD + _LINK + _QUOTED,
        _QUOTED + r"""\s*(?:in|into|as|到|作为)\s*(?:the\s+)?["“]?(?:\w+\s)?""" + _PASSWORD,
        r"\b(?:log|sign) ?in\s+" + _WHO + _QUOTED,
    )
]
_UNQUOTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        _PASSWORD + _LINK + r"(?=[!-~]{0,80}\d)" + _BARE,
        _WHO + r"password\s+" + _BARE,
        r"密码\s*[:：为是]?\s*" + _BARE,
    )
]


def names_a_password(words: str) -> bool:
    """True for "new password" and "Enter the password", not for "password hint"."""
    return any(lexicon().means(term.stem, "password") for term in lexicon().terms(words)[-1:])


def passwords_in(words: str) -> list[str]:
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
