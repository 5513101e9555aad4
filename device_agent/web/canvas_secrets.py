"""Tracks the canvases that have drawn a secret, so that screenshots can be painted over."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from trodden_core.screens.painting import WHOLE, Area
from trodden_core.secrecy.redaction import Redactor

_LAG_SECONDS = 0.3
"""How far the time of a frame and that of the page's report may differ."""
_REMEMBERED_TEXTS = 200


@dataclass
class _Exposure:
    since: float
    reports: list[tuple[float, Sequence[Area]]] = field(default_factory=list)

    def areas(self, moment: float) -> Iterator[Area]:
        if moment < self.since:
            return
        earlier = [areas for at, areas in self.reports if at <= moment - _LAG_SECONDS]
        if earlier:
            yield from earlier[-1]
        else:
            yield from (self.reports[0][1] if self.reports else ()) or [WHOLE]
        for at, areas in self.reports:
            yield from areas if abs(at - moment) <= _LAG_SECONDS else ()


class CanvasSecrets:
    """Where the documents that have drawn a secret had their canvases, and when."""

    def __init__(self) -> None:
        self._redactor = Redactor()
        self._texts: deque[str] = deque(maxlen=_REMEMBERED_TEXTS)
        self._exposures: dict[int, _Exposure] = {}

    def conceal(self, secrets: Sequence[str]) -> None:
        self._redactor.add({f"${{{hash(secret)}}}": secret for secret in secrets})

    def show_a_secret(self, drawn: Sequence[str]) -> bool:
        """Whether these texts and those before them show a secret, even letter by letter."""
        texts = [*self._texts, *drawn]
        self._texts.extend(drawn)
        # Text with an outline or a shadow is drawn twice.
        found = any(self._redactor.texts(each) != each for each in (texts, texts[::2], texts[1::2]))
        if found:
            self._texts.clear()
        return found

    def expose(self, document: int) -> bool:
        """Returns whether the document was not yet known to show a secret."""
        is_new = document not in self._exposures
        self._exposures.setdefault(document, _Exposure(time.monotonic() - _LAG_SECONDS))
        return is_new

    def report(self, document: int, areas: Sequence[Area]) -> None:
        if exposure := self._exposures.get(document):
            exposure.reports.append((time.monotonic(), areas))

    def areas(self, moment: float) -> set[Area]:
        return {area for exposure in self._exposures.values() for area in exposure.areas(moment)}
