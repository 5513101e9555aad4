"""Chooses what goes into a form: the tester's data where a field means it, else a generator."""

import re
from collections.abc import Iterator, Mapping, Sequence

from trodden.explorer.controls import Control, is_password
from trodden.explorer.safety import SafetyRules
from trodden.intents import intent_for, quoted
from trodden_core.identity.kinds import is_kind
from trodden_core.lexicon import lexicon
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

    def knows_an_account(self, control: Control) -> bool:
        passwords = filter(is_password, control.form)
        return _logs_in(control) and any(self._datum(each, control) for each in passwords)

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
        if not given and (element.value or aside):
            return None
        value = given or self._datum(element, control) or _generated(element, screen)
        return f'Type "{value}" into'

    def _datum(self, field: Element, control: Control) -> str | None:
        known = lexicon()
        asked = known.concepts(f"{field.label} {field.input_type}") & known.trait("datum")
        logs_in, secret = _logs_in(control), is_password(field)
        names = bool(asked & known.trait("identity"))
        # An account that exists cannot be made again.
        if (secret or (names and control.has_password)) and not logs_in:
            return None
        return next(map(placeholder, self._fitting(field, asked, logs_in and not secret)), None)

    def _fitting(self, field: Element, asked: frozenset[str], identity: bool) -> Iterator[str]:
        known = lexicon()
        keys = {name: name.rpartition(".")[2] for name in self._data}
        if is_password(field):
            asked = frozenset({"password"})
        else:
            keys = {name: key for name, key in keys.items() if not known.means(key, "password")}
        yield from (name for name, key in keys.items() if known.same_meaning(key, field.label))
        yield from (name for name, key in keys.items() if known.concepts(key) & asked)
        if identity and not asked - known.trait("identity"):
            yield from (name for name, key in keys.items() if known.has_trait(key, "identity"))


def _text_fields(control: Control) -> list[Element]:
    return [each for each in control.form if each.role == tree_pb2.ROLE_FIELD]


def _filters(field: Element) -> bool:
    return not lexicon().concepts(field.label).isdisjoint(("search", "filter"))


def _logs_in(control: Control) -> bool:
    passwords = sum(map(is_password, control.form))
    fields = len(_text_fields(control))
    button = lexicon().concepts(control.element.label)
    plain = fields <= 2 and not button & {"register", "add", "save"}
    return passwords == 1 and ("log_in" in button or plain)


def _is_prompt(option: str) -> bool:
    """Such as "-----" or "Choose a city"."""
    return not re.search(r"\w", option) or lexicon().means(option[:12], "select")


def _generated(field: Element, screen: Screen) -> str:
    if is_password(field):
        return _NEW_PASSWORD
    if is_kind(field, "search_field"):
        entries = (e.row[0] for e in screen.elements if e.row and not e.navigation)
        if word := next(filter(None, map(_WORD.search, entries)), None):
            return escape(word[0][:12])
    meant = (_BY_CONCEPT.get(concept) for concept in sorted(lexicon().concepts(field.label)))
    return _BY_INPUT_TYPE.get(field.input_type) or next(filter(None, meant), _ANY_TEXT)
