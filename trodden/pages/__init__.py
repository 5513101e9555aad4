"""The HTML frame, style, languages and content security policy that Trodden's web pages share."""

import base64
import hashlib
import json
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

_SHARED = Path(__file__).parent
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;"})


class Page:
    """One file with its style and script inside. `module` is a file beside their `assets`.

    `assets/zh.toml` gives the Chinese for the page's own words. See `t` in base.js.
    """

    def __init__(
        self, module: str, styles: Sequence[str], scripts: Sequence[str] = (), **sources: str
    ) -> None:
        """`sources` say what else it may fetch, as in `connect="'self'"`."""
        self._assets = Path(module).with_name("assets")
        self._style = self.read(_SHARED / "base.css", *styles)
        words = chinese(_SHARED) | chinese(self._assets)
        self._script = f'"use strict";\nconst CHINESE = new Map({as_json(list(words.items()))});\n'
        self._script += self.read(_SHARED / "base.js", *scripts)
        own = {"style": _digest(self._style), "script": _digest(self._script), "img": "data:"}
        allowed = {"default": "'none'", **own, **sources}
        self.policy = "".join(f"{kind}-src {source}; " for kind, source in allowed.items())
        self.policy += "base-uri 'none'; form-action 'none'"

    def read(self, *names: str | Path) -> str:
        return "".join((self._assets / name).read_text(encoding="utf-8") for name in names)

    def around(self, title: str, body: Iterable[str], tail: Iterable[str] = ()) -> Iterator[str]:
        """The page in pieces. Its script runs before the `tail` has been read."""
        yield (
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{self.policy}">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<title>{as_text(title)}</title>\n<link rel="icon" href="data:,">\n'
            f"<style>{self._style}</style>\n</head>\n<body>\n"
        )
        yield from body
        yield f"<script>{self._script}</script>\n"
        yield from tail
        yield "</body>\n</html>\n"


def chinese(folder: Path) -> dict[str, str]:
    path = folder / "zh.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def as_json(content: Any) -> str:
    """For a script element. With no "<", nothing in it can end that."""
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def as_text(text: str) -> str:
    """For an element's content, and not for an attribute."""
    return text.translate(_ENTITIES)


def language(text: str) -> str:
    """Browsers choose the shapes of Han characters, and screen readers a voice, by language."""
    if any("\u3040" <= character <= "\u30ff" for character in text):
        return "ja"
    return "zh" if any("\u3400" <= character <= "\u9fff" for character in text) else "en"


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
