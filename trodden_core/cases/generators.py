"""Generates the values of placeholders such as `${random_int}` and `${fake.email}`."""

import re
import string
import time
import uuid
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from random import Random
from typing import TYPE_CHECKING

from trodden_core.text.spelling import did_you_mean

if TYPE_CHECKING:
    from faker import Faker

Generator = Callable[[Random], str]

_MAX_LENGTH = 10_000
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}")


class GeneratorError(ValueError):
    """A generator that is asked for something it cannot give."""


def _random_int(low: int = 100_000, high: int = 999_999) -> Generator:
    if low > high:
        raise GeneratorError("the lowest value comes first, as in ${random_int:1:10}")
    return lambda random: str(random.randint(low, high))


def _characters(alphabet: str) -> Callable[[int], Generator]:
    def of_length(length: int = 8) -> Generator:
        if not 1 <= length <= _MAX_LENGTH:
            raise GeneratorError(f"the length must be from 1 to {_MAX_LENGTH:,}")
        return lambda random: "".join(random.choices(alphabet, k=length))

    return of_length


def _today(days: int = 0) -> Generator:
    if abs(days) > 100_000:
        raise GeneratorError("that is too many days")
    return lambda _: (date.today() + timedelta(days)).isoformat()


# Each with the numbers of arguments that it takes, and an example.
_BUILT_IN: dict[str, tuple[Callable[..., Generator], tuple[int, ...], str]] = {
    "random_int": (_random_int, (0, 2), "random_int:1:10"),
    "random_digits": (_characters(string.digits), (0, 1), "random_digits:6"),
    "random_string": (_characters(string.ascii_lowercase), (0, 1), "random_string:12"),
    "uuid": (lambda: lambda r: str(uuid.UUID(int=r.getrandbits(128), version=4)), (0,), "uuid"),
    "timestamp": (lambda: lambda _: str(int(time.time())), (0,), "timestamp"),
    "today": (_today, (0, 1), "today:+7"),
}
NAMES = tuple(_BUILT_IN)


@cache
def find_generator(name: str) -> Generator | None:
    """The generator that a placeholder names, if it names one."""
    if name.startswith("fake."):
        method, _, locale = name.removeprefix("fake.").partition(":")
        return _fake(method, locale or "en_US")
    kind, *arguments = name.split(":")
    if kind not in _BUILT_IN:
        return None
    make, counts, example = _BUILT_IN[kind]
    if len(arguments) not in counts or not all(map(_NUMBER.fullmatch, arguments)):
        raise GeneratorError(f"write it as ${{{example}}}")
    return make(*map(int, arguments))


def is_generator(name: str) -> bool:
    try:
        return find_generator(name) is not None
    except GeneratorError:
        return False


def _fake(method: str, locale: str) -> Generator:
    faker = _faker(locale)
    known = {
        name
        for provider in faker.get_providers()
        for name in dir(provider)
        if not name.startswith("_") and callable(getattr(provider, name))
    }
    if method not in known:
        raise GeneratorError(f'Faker has no "{method}"' + did_you_mean(method, sorted(known)))

    def draw(random: Random) -> str:
        faker.seed_instance(random.getrandbits(64))
        value = getattr(faker, method)()
        if isinstance(value, bytes | list | tuple | dict | set):
            raise GeneratorError("it is not a single text")
        return ", ".join(str(value).splitlines())

    try:
        draw(Random(0))
    except Exception as error:  # A provider may need arguments or a library that is not here.
        raise GeneratorError(f'Faker\'s "{method}" cannot be used: {error}') from None
    return draw


@cache
def _faker(locale: str) -> "Faker":
    from faker import Faker
    from faker.config import AVAILABLE_LOCALES

    if locale not in AVAILABLE_LOCALES:
        raise GeneratorError(f'no locale "{locale}"' + did_you_mean(locale, AVAILABLE_LOCALES))
    return Faker(locale)
