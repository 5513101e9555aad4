"""Keeps secrets out of a browser's pictures: the page hides its text, and drawings are covered."""

import json
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from trodden_core.screens.painting import WHOLE, Area
from trodden_core.secrecy.redaction import Redactor
from trodden_core.secrecy.secret_parts import SecretParts

_LAG_SECONDS = 0.3
"""How far the time of a frame and that of the page's report may differ."""
_REMEMBERED_TEXTS = 200


@cache
def script(name: str) -> str:
    return (files("device_agent.web") / "page" / f"{name}.js").read_text(encoding="utf-8")


def conceal_script(secrets: Sequence[str]) -> str:
    known = [{"text": secret, "words": sorted(SecretParts(secret).words)} for secret in secrets]
    return f"{script('conceal')}\nconceal({json.dumps(known)});"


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


class Drawings:
    """Where the documents that have drawn a secret had their canvases, and when."""

    def __init__(self) -> None:
        self._redactor = Redactor()
        self._texts: deque[str] = deque(maxlen=_REMEMBERED_TEXTS)
        self._exposures: dict[int, _Exposure] = {}

    def conceal(self, secrets: Sequence[str]) -> None:
        self._redactor.add({f"${{{hash(secret)}}}": secret for secret in secrets})

    def give_away(self, drawn: Sequence[str]) -> bool:
        """Whether these texts and those before them show a secret, even letter by letter."""
        texts = [*self._texts, *drawn]
        self._texts.extend(drawn)
        # Text with an outline or a shadow is drawn twice.
        found = any(self._redactor.texts(each) != each for each in (texts, texts[::2], texts[1::2]))
        if found:
            self._texts.clear()
        return found

    def expose(self, document: int) -> bool:
        """Returns whether that is news."""
        is_new = document not in self._exposures
        self._exposures.setdefault(document, _Exposure(time.monotonic() - _LAG_SECONDS))
        return is_new

    def report(self, document: int, areas: Sequence[Area]) -> None:
        if exposure := self._exposures.get(document):
            exposure.reports.append((time.monotonic(), areas))

    def areas(self, moment: float) -> set[Area]:
        return {area for exposure in self._exposures.values() for area in exposure.areas(moment)}
