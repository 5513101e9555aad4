"""Parses a `web://` device URL into the browser's size, touch, scale and locale."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from trodden_core.datamodel.device_state import LOCALE

_FORMS = {
    "size": (r"[1-9]\d{1,3}x[1-9]\d{1,3}", "WIDTHxHEIGHT, such as 1280x800"),
    "touch": (r"[01]", "0 or 1"),
    "scale": (r"[1-3](\.\d+)?|4", "a number from 1 to 4"),
    "locale": (LOCALE, "a language tag, such as zh-CN"),
    "headed": (r"[01]", "0 or 1"),
    "watch": (r"[01]", "0 or 1"),
}


@dataclass(frozen=True)
class Login:
    """The answer to one origin's HTTP authentication."""

    origin: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Options:
    """The device that the browser plays."""

    width: int = 390
    height: int = 844
    touch: bool = True
    scale: float = 1
    locale: str = "en-US"
    headed: bool = False
    watch: bool = False
    """Report what a person does in the window."""
    login: Login | None = None

    @classmethod
    def parse(cls, url: str) -> "Options":
        parts = urlsplit(url)
        if parts.scheme != "web" or parts.netloc or parts.path.strip("/") or parts.fragment:
            raise ValueError(f"{url}: a browser is named web:// or web://?OPTION=VALUE&...")
        given: dict[str, str] = {}
        for name, value in parse_qsl(parts.query, keep_blank_values=True):
            if name not in _FORMS:
                raise ValueError(f"{url}: unknown option {name!r}; there are {', '.join(_FORMS)}")
            if name in given:
                raise ValueError(f"{url}: {name} is given twice")
            pattern, wanted = _FORMS[name]
            if not re.fullmatch(pattern, value):
                raise ValueError(f"{url}: {name} must be {wanted}, not {value!r}")
            given[name] = value
        width, height = given.get("size", f"{cls.width}x{cls.height}").split("x")
        return cls(
            width=int(width),
            height=int(height),
            touch=given.get("touch") != "0",
            scale=float(given.get("scale", cls.scale)),
            locale=given.get("locale", cls.locale),
            headed=given.get("headed") == "1",
            watch=given.get("watch") == "1",
        )
