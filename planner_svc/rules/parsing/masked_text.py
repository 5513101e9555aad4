"""Masks the quotations and placeholders in a tester's text, so that no rule reads into them."""

import re
from collections.abc import Iterable

from planner_svc.rules.parsing.patterns import MASK, trim
from trodden_core.lexicon.quotations import QUOTATION
from trodden_core.text.templates import render
from trodden_core.v1.case_pb2 import Variable

MAX_LENGTH = 2000

_FIRST_MASK = 0xF0000
_SET_ASIDE = re.compile(rf"{QUOTATION}|\$\$\{{|\$\{{[^{{}}]+\}}|{MASK}")


class MaskedText:
    """`text` is what rules read. Any part of it can be turned back into a template or a value."""

    def __init__(self, template: str, variables: Iterable[Variable] = ()) -> None:
        self._values = {v.name: v.value for v in variables if not v.secret}
        self._hidden: list[tuple[str, str]] = []
        masked = _SET_ASIDE.sub(lambda m: self._mask(m[0], m[m.lastgroup or 0]), template)
        # An exclamation mark may end a password.
        self.text = re.sub(r"(?<![!-~])!+$", "", " ".join(masked.split()).rstrip(".。！ "))

    def _mask(self, written: str, template: str) -> str:
        self._hidden.append((written, template))
        return chr(_FIRST_MASK + len(self._hidden) - 1)

    def written(self, part: str) -> str:
        """The part as the tester wrote it, quotation marks included."""
        return re.sub(MASK, lambda mask: self._hidden[ord(mask[0]) - _FIRST_MASK][0], part)

    def quoted(self, part: str) -> str:
        """The part as a template, with every value in quotation marks."""
        return re.sub(MASK, self._with_marks, part)

    def _with_marks(self, mask: re.Match[str]) -> str:
        written, template = self._hidden[ord(mask[0]) - _FIRST_MASK]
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
        return self._mask(template, template)


def is_mask(part: str) -> bool:
    return re.fullmatch(MASK, part.strip()) is not None


def masks(part: str) -> list[str]:
    return re.findall(MASK, part)


def without_masks(part: str) -> str:
    return trim(re.sub(MASK, " ", part))
