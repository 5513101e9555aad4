"""Tells whether exploration got in with the tester's account, and if not, why."""

from dataclasses import dataclass

from trodden.explorer.controls import Control, Use
from trodden_core.language.phrases import complaints, speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.secrecy.passwords import is_a_password_field
from trodden_core.text import shorten
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Screen

_MOST_REFUSALS = 2
"""An app may lock the account after a few."""
_WAYS_IN = frozenset({"account", "profile", "user", "menu", "more"})


@dataclass
class LogIn:
    account: bool
    """The data holds one."""
    at: int = 0
    """The action that first logged in."""
    refusals: int = 0
    obstacle: str = ""
    """What kept it out last. Empty until a form to log in with is met."""

    @property
    def wanted(self) -> bool:
        return self.account and not (self.at or self.given_up)

    @property
    def given_up(self) -> bool:
        return not self.at and self.refusals >= _MOST_REFUSALS

    @property
    def failed(self) -> bool:
        return self.account and not self.at

    @property
    def why_outside(self) -> str:
        """Empty if it logged in, or had neither an account nor a form to want one for."""
        return "" if self.at else self.obstacle or "it found no form to log in with" * self.account

    def note_form(self, why_avoided: str | None) -> None:
        if not self.account:
            self.obstacle = "the app has a log-in, and --data gives no password"
        elif why_avoided and not self.refusals:
            self.obstacle = f"the form to log in with was left alone, since {why_avoided}"
        elif not self.obstacle:
            self.obstacle = "it stopped before it had sent the form to log in with"

    def note_attempt(self, action: int, refusal: str) -> None:
        if refusal:
            self.refusals, self.obstacle = self.refusals + 1, refusal
        else:
            self.at = self.at or action


def refusal_on(screen: Screen, before: Screen, appeared: list[str]) -> str:
    """Why the screen that answers a log-in is not the inside of the app, if it is not."""
    known = lexicon()
    labels = [each.label for each in screen.elements if each.interactive]
    if any(known.same_meaning(label, "log out") for label in labels):
        return ""
    new = [line for line in (*appeared, *screen.lines) if line not in before.lines]
    fields = [each for each in screen.elements if each.role == tree_pb2.ROLE_FIELD]
    asks_again = any(map(is_a_password_field, fields))
    offered = asks_again or any(known.same_meaning(label, "log in") for label in labels)
    for line in complaints(new):
        if offered or speaks_of(line, "rejection"):
            return f'the app answered the log-in with "{shorten(line, 160)}"'
    if offered:
        return "the app still asks to log in after the account was sent"
    if fields and all(known.means(each.label, "code") for each in fields):
        return "the app asks for a code after the password"
    return ""


def promise(control: Control) -> int:
    """How likely it is to lead to a log-in, from 0 to 3."""
    element, known = control.element, lexicon()
    if control.use is not Use.TAP or control.has_password or control.list_group:
        return 0
    name = element.label if any(map(str.isalpha, element.label)) else ""
    if known.same_meaning(name, "log in"):
        return 3
    icon = element.icon_hint or known.icon(element.label)
    concepts = known.concepts(name or icon)
    if control.form:  # The first half of a log-in that asks for the password on another screen.
        asked = [each for each in control.form if each.role == tree_pb2.ROLE_FIELD]
        names = len(asked) == 1 and known.has_trait(asked[0].label, "identity")
        return 2 * (names and not concepts.isdisjoint(("log_in", "next", "continue")))
    if "log_in" in concepts or known.means(element.link.replace("/", " "), "log_in"):
        return 2
    return int(len(known.terms(name)) <= 2 and not concepts.isdisjoint(_WAYS_IN))
