"""Masks the quotations and placeholders in a tester's text, and matches patterns on the rest."""

import re
from collections.abc import Iterable
from functools import lru_cache

from trodden_core.lexicon import Lexicon, lexicon
from trodden_core.lexicon.quotations import QUOTATION
from trodden_core.text.templates import render
from trodden_core.v1.case_pb2 import Variable

MAX_LENGTH = 2000
MASK = "[\U000f0000-\U000fffff]"
"""Matches the one private-use character that stands for a quotation or a placeholder."""

_FIRST_MASK = 0xF0000
_SET_ASIDE = re.compile(rf"{QUOTATION}|\$\$\{{|\$\{{[^{{}}]+\}}|{MASK}")
_SLOT = re.compile(r"<([a-z_|]+)>")
_EDGES = " ,，;；:：、"


class MaskedText:
    """`text` is what rules read. Any part of it can be turned back into a template or a value."""

    def __init__(self, template: str, variables: Iterable[Variable] = ()) -> None:
        self._values = {v.name: v.value for v in variables if not v.secret}
        self._hidden: list[tuple[str, str]] = []
        masked = _SET_ASIDE.sub(self._set_aside, template)
        self.text = " ".join(masked.split()).rstrip(".。!！ ")

    def _set_aside(self, match: re.Match[str]) -> str:
        self._hidden.append((match[0], match[match.lastgroup or 0]))
        return chr(_FIRST_MASK + len(self._hidden) - 1)

    def written(self, part: str) -> str:
        """The part as the tester wrote it, quotation marks included."""
        return re.sub(MASK, lambda mask: self._hidden[ord(mask[0]) - _FIRST_MASK][0], part)

    def quoted(self, part: str) -> str:
        """The part as a template, with every value in quotation marks."""
        return re.sub(
            MASK, lambda mask: self._marked(*self._hidden[ord(mask[0]) - _FIRST_MASK]), part
        )

    @staticmethod
    def _marked(written: str, template: str) -> str:
        return written if written != template else f"「{template}」"

    def template(self, part: str) -> str:
        """The part as a template, without the marks if it is one quotation."""
        part = part.strip()
        return self._hidden[ord(part) - _FIRST_MASK][1] if is_mask(part) else self.written(part)

    def after_quotation(self, part: str) -> str:
        """What follows the part's first closing quotation mark. A placeholder has none."""
        for mask in re.finditer(MASK, part):
            if self.written(mask[0]) != self.template(mask[0]):
                return trim(part[mask.end() :])
        return ""

    def value(self, part: str) -> str:
        """The part with its variables filled in."""
        return self.fill(self.template(part))

    def fill(self, template: str) -> str:
        return render(template, self._values)

    def quote(self, template: str) -> str:
        """A new mask for a value that came from outside the sentence."""
        self._hidden.append((template, template))
        return chr(_FIRST_MASK + len(self._hidden) - 1)


def is_mask(part: str) -> bool:
    return re.fullmatch(MASK, part.strip()) is not None


def masks(part: str) -> list[str]:
    return re.findall(MASK, part)


def without_masks(part: str) -> str:
    return trim(re.sub(MASK, " ", part))


def trim(part: str) -> str:
    return " ".join(part.split()).strip(_EDGES)


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression in which `<tap>` is any phrase of that grammar list and `§` a mask."""
    return _compiled(lexicon(), source)


def fullmatch(source: str, text: str) -> re.Match[str] | None:
    return pattern(source).fullmatch(text)


def first_of(text: str, *sources: str) -> re.Match[str] | None:
    return next(filter(None, (fullmatch(source, text) for source in sources)), None)


@lru_cache(maxsize=1024)
def _compiled(words: Lexicon, source: str) -> re.Pattern[str]:
    def any_phrase(slot: re.Match[str]) -> str:
        phrases = {phrase for name in slot[1].split("|") for phrase in words.grammar[name]}
        ordered = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        latin = "|".join(_spellings(phrase) for phrase in ordered if phrase.isascii())
        han = [re.escape(phrase) for phrase in ordered if not phrase.isascii()]
        bounded = [rf"(?<![a-z0-9'-])(?:{latin})(?![a-z0-9'-])"] if latin else []
        return f"(?:{'|'.join([*bounded, *han])})"

    # A group's name also stands in angle brackets, after "?P".
    expanded = re.sub(rf"(?<!\?P){_SLOT.pattern}", any_phrase, source)
    return re.compile(expanded.replace("§", f"(?-i:{MASK})"), re.IGNORECASE | re.ASCII)


def _spellings(phrase: str) -> str:
    """Lets a phrase be hyphenated, and drop its articles as terse testers do."""
    written = "[ -]".join(map(re.escape, re.split("[ -]", phrase)))
    return re.sub(r"\[ -\](the|a)(?=\[)", r"(?: \1)?", written)
