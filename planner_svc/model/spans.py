"""The stretches of a sentence, so that a model can quote it and never invent a word."""

import re

from planner_svc.rules.reading.wording import ATOM, Wording
from trodden_core.lexicon.terms import is_han

MAX_PIECES = 80
_HAN = "\u3400-\u9fff"
_PIECE = re.compile(rf"{ATOM}|[{_HAN}]|[$¥]?[^\W{_HAN}](?:[^\W{_HAN}]|['’@.-](?=[^\W{_HAN}]))*")
_MOST_WORDS, _HAN_IN_A_WORD = 5, 2


def spans(wording: Wording) -> dict[str, str]:
    """From each stretch as a template to the same in the wording's terms. Empty if too long."""
    pieces = list(_PIECE.finditer(wording.text))
    found: dict[str, str] = {}
    for start, first in enumerate(pieces if len(pieces) <= MAX_PIECES else ()):
        words = 0.0
        for last in pieces[start:]:
            words += 1 / _HAN_IN_A_WORD if is_han(last[0]) else 1
            part = wording.text[first.start() : last.end()]
            if words > _MOST_WORDS or re.search("[,;，；。]", part):
                break
            found.setdefault(wording.template(part), part)
    return found
