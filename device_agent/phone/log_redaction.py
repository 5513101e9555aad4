"""Keeps typed text out of logs."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

_SHORT = 4


def without_typed(line: str, typed: Iterable[str]) -> str:
    """The line with every typed text replaced, also where it is escaped as in JSON or a URL."""
    forms = {
        form
        for text in typed
        for part in (text, *text.splitlines())
        if part.strip()
        for form in (
            part,
            json.dumps(part)[1:-1],
            json.dumps(part, ensure_ascii=False)[1:-1],
            quote(part, safe=""),
            quote_plus(part),
        )
    }
    patterns = [
        # A short text also occurs inside words and numbers that have nothing to do with it.
        re.escape(form) if len(form) >= _SHORT else rf"(?<!\w){re.escape(form)}(?!\w)"
        for form in sorted(forms, key=len, reverse=True)
    ]
    return re.sub("|".join(patterns), "[typed]", line, flags=re.ASCII) if patterns else line
