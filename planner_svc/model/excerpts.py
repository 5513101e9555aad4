"""Lists the excerpts of a sentence that a model may quote, so that it cannot invent a word."""

import re

from planner_svc.rules.parsing.masked_text import MaskedText
from planner_svc.rules.parsing.patterns import MASK
from trodden_core.lexicon.terms import is_han

MAX_PIECES = 80
_HAN = "\u3400-\u9fff"
_PIECE = re.compile(rf"{MASK}|[{_HAN}]|[$¥]?[^\W{_HAN}](?:[^\W{_HAN}]|['’@.-](?=[^\W{_HAN}]))*")
_MOST_WORDS, _HAN_IN_A_WORD = 5, 2


def excerpts(masked: MaskedText) -> dict[str, str]:
    """Maps each excerpt as a template to the same as masked text. Empty if too long."""
    pieces = list(_PIECE.finditer(masked.text))
    found: dict[str, str] = {}
    for start, first in enumerate(pieces if len(pieces) <= MAX_PIECES else ()):
        words = 0.0
        for last in pieces[start:]:
            words += 1 / _HAN_IN_A_WORD if is_han(last[0]) else 1
            part = masked.text[first.start() : last.end()]
            if words > _MOST_WORDS or re.search("[,;，；。]", part):
                break
            found.setdefault(masked.template(part), part)
    return found
