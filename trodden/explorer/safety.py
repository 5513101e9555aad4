"""Decides which controls are too risky for exploration to use. In doubt, it avoids one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from trodden.explorer.controls import Control, Use
from trodden_core.language.phrases import says, speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import units
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class SafetyRules:
    allow: Sequence[str] = ()
    avoid: Sequence[str] = ()
    allow_destructive: bool = False

    def why_avoid(self, control: Control, screen: Screen) -> str | None:
        element = control.element
        if control.use is Use.SCROLL:
            return None
        if _says_any(_names(element), self.avoid):
            return "--avoid names it"
        if _ELSEWHERE.match(element.link) and not element.link.startswith("javascript:"):
            return "it leads outside the app"
        if not (units(element.label) or _icon(element)):
            return "it has no name"
        if screen.dialog.window == tree_pb2.WINDOW_SYSTEM_DIALOG and not _declines(element):
            return "it is the system's"
        if self.allow_destructive or _says_any([element.label], self.allow):
            return None
        return self._harm(control, screen)

    def may_fill(self, element: Element) -> bool:
        """An input of a form whose button may be used. A ticked box is consent to what it says."""
        if _says_any(_names(element), self.avoid):
            return False
        allowed = self.allow_destructive or _says_any([element.label], self.allow)
        return allowed or element.role != tree_pb2.ROLE_CHECKBOX or not _harmful(element.label)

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
        if any(map(_harmful, _names(element))) or _removes(element, screen):
            return "it may destroy something, or cannot be taken back"
        warned = _harmful(element.section) and not _says_any([element.section], self.allow)
        if warned and not (element.link or element.navigation or _declines(element)):
            return f'it stands under "{element.section}"'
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
    coded = _icon(element), element.key, unquote(element.link)
    return [element.label, *element.aliases, *(_WORD_BREAK.sub(" ", name) for name in coded)]


def _icon(element: Element) -> str:
    """Also one that is written as a character, such as × or 🗑."""
    written = len(element.label) == 1 or not units(element.label)
    return element.icon_hint or (lexicon().icon(element.label) if written else "")


def _removes(element: Element, screen: Screen) -> bool:
    """A cross closes a dialog, but elsewhere it may remove an entry or a tag."""
    if element.row and (_cancels(element.label) or lexicon().same_meaning(element.label, "close")):
        return True
    cross = _icon(element) == "close" and len(element.label) <= 2
    return cross and bool(element.row or not screen.HasField("dialog"))


def _says_any(texts: Sequence[str], phrases: Sequence[str]) -> bool:
    return any(says(text, phrase) for text in texts for phrase in phrases)


def _harmful(text: str) -> bool:
    cancels_something = _cancels(text) and len(lexicon().terms(text)) > 1
    return lexicon().destructive(text) or speaks_of(text, "irreversible") or cancels_something


def _cancels(text: str) -> bool:
    return lexicon().means(text, "cancel")


def _declines(element: Element) -> bool:
    """Only if it says so first: "Yes, close it" does not."""
    terms = lexicon().terms(element.label) or lexicon().terms(_icon(element))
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
