"""Lets the planner compile a sentence whose subject is a selector, without reading that."""

import re
from collections.abc import Sequence

from trodden_core.cases.checks import describe_check, with_alternatives
from trodden_core.datamodel.selectors import SelectorError, selectors_in
from trodden_core.v1.check_pb2 import Check

_STAND_IN = "Qzx{}"
"""Takes a selector's place while its sentence is compiled."""
_SUBJECT = re.compile(
    r"(?P<rows>(?:rows?|items?) (?:in|of) )?(?:the )?(?P<name>qzx[a-z])"
    r"(?P<rows_after> ?[中里的]*行)?"
)


class MaskedSentence:
    """An assertion's sentence with a plain name in place of each selector."""

    def __init__(self, sentence: str) -> None:
        """Raises `SelectorError`."""
        self.written = self.words = sentence
        self._selectors: dict[str, str] = {}
        for letter, (written, _) in zip("abcdefghij", selectors_in(sentence), strict=False):
            self._selectors[name := _STAND_IN.format(letter)] = written
            self.words = self.words.replace(written, name, 1)

    def restore(self, checks: Sequence[Check]) -> None:
        """Raises `SelectorError` unless each selector has become a check's whole subject."""
        if not (self._selectors and checks):
            return
        names = {name.lower(): written for name, written in self._selectors.items()}
        unused = set(names)
        for check in with_alternatives(checks):
            found = _SUBJECT.fullmatch(check.subject.lower())
            if found and (name := found["name"]) in names:
                rows = found["rows"] or found["rows_after"]
                check.subject = f"row[inside={names[name]}]" if rows else names[name]
                unused.discard(name)
        described = " ".join(map(describe_check, checks)).lower()
        if wrong := sorted(unused | {name for name in names if name in described}):
            written = names[wrong[0]]
            raise SelectorError(
                f'in a sentence, a selector can only be the subject, as in: {written} is "Paid"'
                f'; or write a mapping with "target: {written}"'
            )

    def unmasked(self, text: str) -> str:
        for name, written in self._selectors.items():
            text = text.replace(name, written)
        return text
