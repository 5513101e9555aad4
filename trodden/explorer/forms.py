"""Chooses what goes into a form: the tester's data where a field means it, else a generator."""

import re
from collections.abc import Iterator, Mapping, Sequence

from trodden.explorer.controls import Control
from trodden.explorer.safety import SafetyRules
from trodden.intents import intent_for, quoted
from trodden_core.identity.kinds import is_kind
from trodden_core.lexicon import lexicon
from trodden_core.secrecy.passwords import is_a_password_field
from trodden_core.text.templates import escape, placeholder
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_BY_INPUT_TYPE = {
    "email": "${random_string:10}@example.com",
    # No real number starts like this, so no stranger gets a text message.
    "tel": "000${random_digits:8}",
    "number": "${random_int:1:9}",
    "date": "${today}",
    "time": "12:00",
    "url": "https://example.com/${random_string:6}",
}
_BY_CONCEPT = {
    "email": _BY_INPUT_TYPE["email"],
    "phone": _BY_INPUT_TYPE["tel"],
    "url": _BY_INPUT_TYPE["url"],
    **dict.fromkeys(("date", "birthday"), _BY_INPUT_TYPE["date"]),
    "time": _BY_INPUT_TYPE["time"],
    **dict.fromkeys(("quantity", "amount", "price"), _BY_INPUT_TYPE["number"]),
    **dict.fromkeys(("code", "postcode"), "${random_digits:6}"),
}
_NEW_PASSWORD = "${fake.password}"
_ANY_TEXT = "${random_string:9}"
_NOT_TYPED = ("file", "color", "range", "month", "week", "datetime-local")
_WORD = re.compile(r"[\u3400-\u9fff]{2,}|[^\W\d_]{4,}")


class FormFiller:
    def __init__(self, data: Sequence[str], safety: SafetyRules) -> None:
        """`data` are the names of the tester's data, such as "account.password"."""
        self._data, self._safety = data, safety
        self._password = min(filter(_names_a_password, data), key=_qualifies, default=None)
        self._unchoosable: set[tuple[str, str]] = set()

    def clauses(self, control: Control, screen: Screen, given: Mapping[str, str]) -> list[str]:
        """An intent for each empty input. `given` are templates to type, by element id."""
        indexes = {element.id: index for index, element in enumerate(screen.elements)}
        found = (
            self._intent(screen, indexes[element.id], verb)
            for element in control.form
            if not (element.state.disabled or element.state.read_only)
            if self._safety.may_fill(element)
            if (verb := self._verb(element, control, screen, given.get(element.id, "")))
        )
        return list(filter(None, found))

    def choice(self, select: Element) -> str | None:
        """The words that begin an intent to choose another, harmless option."""
        options = (o for o in self._safety.options(select) if o != select.value)
        chosen = next((option for option in options if not _is_prompt(option)), None)
        return chosen and f"Choose {quoted(chosen)} from"

    @property
    def has_an_account(self) -> bool:
        return self._password is not None

    def knows_an_account(self, control: Control) -> bool:
        return self.has_an_account and logs_in(control)

    def _intent(self, screen: Screen, index: int, verb: str) -> str | None:
        """Remembers a choice for which no intent works, since that is slow to find out."""
        element = screen.elements[index]
        if (element.id, verb) in self._unchoosable:
            return None
        if (intent := intent_for(screen, index, verb)) is None and element.options:
            self._unchoosable.add((element.id, verb))
        return intent

    def _verb(self, element: Element, control: Control, screen: Screen, given: str) -> str | None:
        if element.role == tree_pb2.ROLE_CHECKBOX:
            agrees = lexicon().concepts(element.label) & {"terms", "accept"}
            return "Tick" if agrees and not element.state.checked else None
        if element.options and element.role == tree_pb2.ROLE_SELECT:
            return self.choice(element) if _is_prompt(element.value) else None
        if element.role != tree_pb2.ROLE_FIELD or element.input_type in _NOT_TYPED:
            return None
        aside = _filters(element) and not all(map(_filters, _text_fields(control)))
        # The app may have filled in the name of another account.
        datum = self._datum(element, control)
        if not given and (aside or (element.value and not (datum and logs_in(control)))):
            return None
        value = given or datum or _generated(element, screen)
        return f'Type "{value}" into'

    def _datum(self, field: Element, control: Control) -> str | None:
        known = lexicon()
        asked = known.concepts(f"{field.label} {field.input_type}") & known.trait("datum")
        if self._password and logs_in(control):
            return self._of_the_account(field, asked, self._password)
        # An account that exists cannot be made again.
        names = bool(asked & known.trait("identity"))
        if is_a_password_field(field) or (names and control.has_password):
            return None
        others = [name for name in self._data if not _names_a_password(name)]
        return next(map(placeholder, _fitting(field, asked, others)), None)

    def _of_the_account(self, field: Element, asked: frozenset[str], password: str) -> str | None:
        """What stands beside the password in the data comes before the rest."""
        if is_a_password_field(field):
            return placeholder(password)
        known, group = lexicon(), password.rpartition(".")[0]
        others = [name for name in self._data if not _names_a_password(name)]
        beside = [name for name in others if name.rpartition(".")[0] == group]
        identity = not asked - known.trait("identity") - {"name"}
        for names in (beside, others):
            found = list(_fitting(field, asked, names))
            if identity:
                found += [n for n in names if known.has_trait(n.rpartition(".")[2], "identity")]
                found += names * (len(names) == 1)
            if found:
                return placeholder(found[0])
        return None


def _fitting(field: Element, asked: frozenset[str], names: Sequence[str]) -> Iterator[str]:
    known = lexicon()
    keys = {name: name.rpartition(".")[2] for name in names}
    yield from (name for name, key in keys.items() if known.same_meaning(key, field.label))
    yield from (name for name, key in keys.items() if known.concepts(key) & asked)


def _names_a_password(name: str) -> bool:
    key = name.rpartition(".")[2]
    return lexicon().means(key, "password") or key.lower() in ("pass", "pw")


def _qualifies(name: str) -> bool:
    """As "new_password" does, which is less likely the account's."""
    return len(lexicon().terms(name.rpartition(".")[2])) > 1


def _text_fields(control: Control) -> list[Element]:
    return [each for each in control.form if each.role == tree_pb2.ROLE_FIELD]


def _filters(field: Element) -> bool:
    return not lexicon().concepts(field.label).isdisjoint(("search", "filter"))


def logs_in(control: Control) -> bool:
    passwords = sum(map(is_a_password_field, control.form))
    fields = len(_text_fields(control))
    button = lexicon().concepts(control.element.label)
    plain = fields <= 2 and not button & {"register", "add", "save"}
    return passwords == 1 and ("log_in" in button or plain)


def _is_prompt(option: str) -> bool:
    """Such as "-----" or "Choose a city"."""
    return not re.search(r"\w", option) or lexicon().means(option[:12], "select")


def _generated(field: Element, screen: Screen) -> str:
    if is_a_password_field(field):
        return _NEW_PASSWORD
    if is_kind(field, "search_field"):
        entries = (e.row[0] for e in screen.elements if e.row and not e.navigation)
        if word := next(filter(None, map(_WORD.search, entries)), None):
            return escape(word[0][:12])
    meant = (_BY_CONCEPT.get(concept) for concept in sorted(lexicon().concepts(field.label)))
    return _BY_INPUT_TYPE.get(field.input_type) or next(filter(None, meant), _ANY_TEXT)
