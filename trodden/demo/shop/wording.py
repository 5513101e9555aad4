"""Every text of the shop, by key, in English and Chinese."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")

Wording = Mapping[str, Sequence[str]]


@cache
def standard_wording() -> Wording:
    return tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
