"""The values of one request from the inspector's page."""

import json
import re
from typing import TypeVar

from trodden.errors import InputError
from trodden.inspector.step_form import StepForm

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")

Value = TypeVar("Value", int, str)


class Asked:
    """Raises `InputError` for what the page would never send."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = json.loads(body)
        except (ValueError, RecursionError):
            raise InputError("the request is not JSON") from None

    def text(self, name: str) -> str:
        return self._value(name, "")

    def number(self, name: str) -> int:
        """-1 if it was not given."""
        return self._value(name, -1)

    def form(self) -> StepForm:
        return StepForm(self.text("intent"), self.text("data"), self.text("assertion"))

    def _value(self, name: str, default: Value) -> Value:
        value = self._values.get(name, default) if isinstance(self._values, dict) else None
        if not isinstance(value, type(default)):
            raise InputError(f'the request has no proper "{name}"')
        if _HALF_A_CHARACTER.search(str(value)):
            raise InputError(f'"{name}" holds only half of a character')
        return value
