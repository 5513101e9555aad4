"""Hides secrets in text that was read from pixels, even where OCR has misspelt them."""

from collections.abc import Iterable

from rapidfuzz import fuzz

from trodden_core.drawn_text import outline
from trodden_core.redaction import Redactor
from trodden_core.templates import PLACEHOLDER
from trodden_core.v1.screen_pb2 import DrawnLine, Element

_TELLING = 6
"""So many characters of a secret give too much of it away."""
_NEARLY = 80


def hide_secrets(
    redactor: Redactor, lines: Iterable[DrawnLine], elements: Iterable[Element] = ()
) -> None:
    if not redactor.secrets:
        return
    for line in lines:
        line.text, guessed = _hidden(line.text, redactor)
        line.unsure |= guessed
    for element in (element for element in elements if element.pixels):
        element.label, guessed = _hidden(element.label, redactor)
        element.unsure |= guessed
        element.aliases[:] = [_hidden(text, redactor)[0] for text in element.aliases]
        if element.drawn:
            element.row[:] = [_hidden(text, redactor)[0] for text in element.row]


def _hidden(text: str, redactor: Redactor) -> tuple[str, bool]:
    """A line that only resembles a secret goes whole, and no check can rely on it."""
    text = redactor.text(text)
    rest = PLACEHOLDER.sub(" ", text)
    for secret, placeholder in redactor.secrets.items():
        if _resembles(rest, secret):
            return placeholder, True
    return text, False


def _resembles(text: str, secret: str) -> bool:
    read, known = outline(text), outline(secret)
    if len(known) < _TELLING:
        return known in (read, *map(outline, text.split()))
    if len(read) >= len(known):
        return fuzz.partial_ratio(known, read) >= _NEARLY
    # A long secret wraps, and a line may end with its start.
    pieces = (secret[at : at + _TELLING + 2] for at in range(len(secret) - _TELLING - 1))
    unspaced = "".join(text.split())
    return fuzz.ratio(known, read) >= _NEARLY or any(piece in unspaced for piece in pieces)
