"""Compares what a slider shows with a value: by number, whatever the unit, or else by text."""

from decimal import Decimal

from trodden_core.text import same
from trodden_core.text.quantities import quantity


def number_in(text: str) -> Decimal | None:
    found = quantity(text)
    return None if found is None else found.amount


def shows(text: str, value: str) -> bool:
    return same(text, value) or (
        number_in(value) is not None and number_in(text) == number_in(value)
    )
