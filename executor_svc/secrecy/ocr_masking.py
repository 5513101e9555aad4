"""Hides secrets in text that was read from pixels, even where OCR has misspelt them."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from trodden_core.secrecy.redaction import REDACTED, Redactor
from trodden_core.secrecy.secret_parts import PART, SecretParts
from trodden_core.text.ocr_text import outline
from trodden_core.v1.screen_pb2 import DrawnLine, Element

_NEARLY = 80
_BESIDE_WORDS = 3


def hide_secrets(
    redactor: Redactor, lines: Sequence[DrawnLine], elements: Iterable[Element] = ()
) -> None:
    """A line that has a part of a secret, or resembles one, goes whole. No check can rely on it."""
    if not redactor.secrets:
        return
    read = [line.text for line in lines]
    guesses = _guesses(read, redactor)

    def hidden(text: str) -> str:
        return guesses.get(text) or _guesses([text], redactor).get(text) or redactor.whole(text)

    for line in lines:
        line.unsure |= line.text in guesses
        line.text = hidden(line.text)
    for element in (element for element in elements if element.pixels):
        element.unsure |= hidden(element.label) != redactor.whole(element.label)
        element.label = hidden(element.label)
        element.aliases[:] = list(map(hidden, element.aliases))
        if element.drawn:
            element.row[:] = list(map(hidden, element.row))


def _guesses(lines: Sequence[str], redactor: Redactor) -> dict[str, str]:
    """The placeholder for each of these consecutive lines that may give a secret away."""
    rests = [REDACTED.sub(" ", redactor.whole(line)) for line in lines]
    for public in redactor.public:
        rests = [re.sub(re.escape(public), " ", rest, flags=re.IGNORECASE) for rest in rests]
    found = {}
    for secret, placeholder in redactor.secrets.items():
        alone = Redactor()
        alone.add({placeholder: secret})
        exact = [old != new for old, new in zip(rests, alone.texts(rests), strict=True)]
        parts = redactor.parts[placeholder]
        for line, rest, hit, near in zip(lines, rests, exact, _near(rests, secret), strict=True):
            if hit or (near and not _is_ordinary(rest, parts)):
                found[line] = placeholder
    return found


def _near(lines: Sequence[str], secret: str) -> list[bool]:
    """Which lines resemble it, or have a share in a run of its characters, however misread."""
    known, read = outline(secret), list(map(outline, lines))
    if len(known) < PART:
        return [known in (outline(line), *map(outline, line.split())) for line in lines]
    near = [
        (fuzz.partial_ratio if len(text) >= len(known) else fuzz.ratio)(known, text) >= _NEARLY
        for text in read
    ]
    joined, owners = "".join(read), [at for at, text in enumerate(read) for _ in text]
    for start in range(len(joined) - PART + 1):
        if joined[start : start + PART] in known:
            for at in owners[start : start + PART]:
                near[at] = True
    return near


def _is_ordinary(line: str, parts: SecretParts) -> bool:
    """Whether it has nothing of the secret but ordinary words."""
    rest = re.sub("[a-z]{4,}", lambda w: " " if parts.is_made_of(w[0]) else w[0], line.lower())
    known, read = outline(parts.secret), outline(rest)
    runs = (read[at : at + _BESIDE_WORDS] for at in range(len(read) - _BESIDE_WORDS + 1))
    return rest != line.lower() and not any(run in known for run in runs)
