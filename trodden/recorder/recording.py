"""What a person has done so far, without what came to nothing, and with passwords as secrets."""

import os
import re
from dataclasses import dataclass, field, replace
from itertools import count, zip_longest

from trodden.files.data import SECRET
from trodden.files.emit import Plain
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.roles import INPUTS
from trodden_core.secrecy.passwords import is_a_password_field, names_a_password
from trodden_core.secrecy.redaction import is_weak
from trodden_core.text import templates
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element, Screen

_EDITS = ("input_text", "clear_text")
_A_SECRET = re.compile(r"\$\{secret:\w+\}")


@dataclass(frozen=True, eq=False)
class Act:
    """An action or a check, on the screen as it was before. An action's texts are as typed."""

    screen: Screen
    action: Action = field(default_factory=Action, repr=False)
    index: int | None = None
    to: int | None = None
    check: Plain = None
    into_a_password: bool = False

    @property
    def element(self) -> Element:
        return Element() if self.index is None else self.screen.elements[self.index]

    @property
    def kind(self) -> str:
        return self.action.WhichOneof("kind") or ""

    @property
    def is_secret(self) -> bool:
        hidden = self.into_a_password or is_a_password_field(self.element)
        return hidden and bool(self.action.input_text.text)

    @property
    def lacks_a_target(self) -> bool:
        needs_one = bool(self.kind) and has_trait(self.action, Trait.NEEDS_TARGET)
        return (needs_one and self.index is None) or (self.kind == "drag" and self.to is None)

    def shares_target(self, other: "Act") -> bool:
        here = (self.element.id, self.screen.location)
        return bool(self.element.id) and here == (other.element.id, other.screen.location)


class Recording:
    def __init__(self) -> None:
        self.acts: list[Act] = []
        self.variables: dict[str, str] = {}
        """The environment variable of each password. It is set in this process."""

    def add(self, act: Act) -> None:
        last = self.acts[-1] if self.acts else None
        if last and act.check and act.check == last.check:
            return
        if last and (last.kind, act.kind) == ("tap", "double_tap") and act.shares_target(last):
            act = replace(self.acts.pop(), action=act.action)
        self.acts.append(act)

    def kept(self) -> list[Act]:
        """Without presses that did nothing, and text that was replaced before anything used it."""
        acts = [act for act, then in zip_longest(self.acts, self.acts[1:]) if not _idle(act, then)]
        return [act for at, act in enumerate(acts) if not _overwritten(act, acts[at + 1 :])]

    def secret_for(self, act: Act) -> str:
        """The placeholder for a password. A variable that already holds it is used."""
        password = act.action.input_text.text
        if _A_SECRET.fullmatch(password):  # The case has it, so the device reports it so.
            return password
        if password not in self.variables:
            set_to_it = (n for n, v in os.environ.items() if v == password and names_a_password(n))
            numbered = (f"PASSWORD_{number}".removesuffix("_1") for number in count(1))
            free = (name for name in numbered if name not in os.environ)
            self.variables[password] = name = next(set_to_it, None) or next(free)
            os.environ[name] = password
        return templates.placeholder(SECRET + self.variables[password])

    def hidden(self, template: str) -> str:
        """For a password that the app shows, or that was also typed elsewhere."""
        for password in sorted(self.variables, key=len, reverse=True):
            if not is_weak(password):
                placeholder = templates.placeholder(SECRET + self.variables[password])
                template = template.replace(templates.escape(password), placeholder)
        return template


def _idle(act: Act, then: Act | None) -> bool:
    """A press on a text or into a field counts only if the screen is another afterwards."""
    element = act.element
    enters = element.role in INPUTS and (element.options or element.role == tree_pb2.ROLE_FIELD)
    if act.kind != "tap" or (element.interactive and not enters):
        return False
    if then is None or (enters and then.shares_target(act) and not then.check):
        return True
    if enters and then.index is not None and not then.check:
        return any(each.id == then.element.id for each in act.screen.elements)
    return _content(act.screen) == _content(then.screen) if then.screen.elements else bool(enters)


def _content(screen: Screen) -> tuple[object, ...]:
    return screen.location, list(screen.lines), [each.id for each in screen.elements]


def _overwritten(act: Act, later: list[Act]) -> bool:
    for at, other in enumerate(later):
        if act.is_secret and _only_shows_more(other, later[at + 1 : at + 2]):
            continue
        both = act.kind in _EDITS and other.kind in _EDITS
        if not (both or (at == 0 and act.kind == other.kind == "set_slider")):
            return False
        if other.shares_target(act):
            return True
    return False


def _only_shows_more(act: Act, then: list[Act]) -> bool:
    """As the eye in a password's field does, after which the typing may go on."""
    sends = act.kind != "tap" or act.element.input_type == "submit"
    return not sends and any(
        each.is_secret and len(each.screen.lines) == len(act.screen.lines) for each in then
    )
