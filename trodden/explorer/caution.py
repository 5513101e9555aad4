"""Decides which controls exploration leaves alone. In doubt, it does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from executor_svc.phrases import says, speaks_of
from trodden.explorer.controls import Control, Use
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


@dataclass(frozen=True)
class Caution:
    allow: Sequence[str] = ()
    avoid: Sequence[str] = ()
    allow_destructive: bool = False

    def objection(self, control: Control, screen: Screen) -> str | None:
        element = control.element
        if control.use is Use.SCROLL:
            return None
        if _says_any(_names(element), self.avoid):
            return "--avoid names it"
        if _ELSEWHERE.match(element.link) and not element.link.startswith("javascript:"):
            return "it leads outside the app"
        if not (element.label or element.icon_hint):
            return "it has no name"
        if screen.dialog.window == tree_pb2.WINDOW_SYSTEM_DIALOG and not _declines(element):
            return "it is the system's"
        if self.allow_destructive or _says_any([element.label], self.allow):
            return None
        return self._harm(control, screen)

    def options(self, select: Element) -> list[str]:
        """The choices of a select that may be made."""
        return [
            option
            for option in select.options
            if not _says_any([option], self.avoid)
            if self.allow_destructive or _says_any([option], self.allow) or not _harmful(option)
        ]

    def _harm(self, control: Control, screen: Screen) -> str | None:
        element, question = control.element, _question(screen)
        if any(map(_harmful, _names(element))) or (element.row and _cancels(element.label)):
            return "it may destroy something, or cannot be taken back"
        if control.use is Use.TICK and element.state.checked:
            return "it would turn something off"
        if question and not _says_any(question, self.allow) and not _declines(element):
            merely_leads = element.link and not screen.HasField("dialog")
            if not merely_leads or lexicon().commits(element.label):
                return "it answers a request for confirmation"
        for each in control.form:
            chosen = each.label if each.state.checked else each.value if each.options else ""
            if _harmful(chosen) and not _says_any([chosen], self.allow):
                return f'its form is set to "{chosen}"'
        if control.has_password and _changes_a_password(control, screen):
            return "it may change a password"
        return None


def _names(element: Element) -> list[str]:
    spoken = (" ".join(re.findall(r"[^\W_]+", name)) for name in (element.key, element.link))
    icon = element.icon_hint.replace("_", " ")
    return [element.label, *element.aliases, icon, *spoken]


def _says_any(texts: Sequence[str], phrases: Sequence[str]) -> bool:
    return any(says(text, phrase) for text in texts for phrase in phrases)


def _harmful(text: str) -> bool:
    cancels_something = _cancels(text) and len(lexicon().terms(text)) > 1
    return lexicon().destructive(text) or speaks_of(text, "irreversible") or cancels_something


def _cancels(text: str) -> bool:
    return lexicon().means(text, "cancel")


def _declines(element: Element) -> bool:
    """Only if it says so first: "Yes, close it" does not."""
    terms = lexicon().terms(element.label or element.icon_hint)
    refuses = bool(terms) and bool(terms[0].concepts & lexicon().trait("declines"))
    return refuses and (len(terms) == 1 or "close" not in terms[0].concepts)


def _question(screen: Screen) -> list[str]:
    """The lines in which a dialog or a page asks before it acts."""
    labels = {element.label for element in screen.elements if element.interactive}
    if screen.HasField("dialog"):
        lines = [line for line in (screen.dialog.title, *screen.dialog.lines) if line not in labels]
        asks = any(_asks(line) or _harmful(line) for line in lines)
        return lines if asks else []
    questions = [line for line in screen.lines if line not in labels and _asks(line)]
    return [
        *(title for title in screen.titles[:1] if _harmful(title)),
        *(line for line in questions if _harmful(line) or speaks_of(line, "are_you_sure")),
    ]


def _asks(line: str) -> bool:
    return "?" in line or "？" in line or speaks_of(line, "are_you_sure")


def _changes_a_password(control: Control, screen: Screen) -> bool:
    """Unless it logs in or makes a new account."""
    known, button = lexicon(), lexicon().concepts(control.element.label)
    if button & {"log_in", "register"}:
        return False
    title = known.concepts(next(iter(screen.titles), ""))
    return "password" in title or not title & {"log_in", "register", "add"}
