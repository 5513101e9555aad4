"""What Trodden's web pages share: their look, their templates and their security policy."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files

from trodden.results import format_duration, plural

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")


class Page:
    """The `page.html` in a package's `assets`, with its style and script inside it."""

    def __init__(self, package: str, styles: Sequence[str], script: str = "") -> None:
        assets = files(package) / "assets"
        sheets = [files(__name__) / "base.css", *(assets / name for name in styles)]
        self._package = package
        self._style = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
        self._script = (assets / script).read_text(encoding="utf-8") if script else ""

    @property
    def policy(self) -> str:
        """Nothing is fetched, and only the page's own style and script apply."""
        return (
            f"default-src 'none'; style-src {_source(self._style)}; "
            f"script-src {_source(self._script)}; "
            "img-src data:; media-src data:; base-uri 'none'; form-action 'none'"
        )

    def render(self, **context: object) -> Iterator[str]:
        import jinja2

        environment = jinja2.Environment(
            loader=jinja2.PackageLoader(self._package, "assets"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        environment.filters.update(duration=format_duration, plural=plural, language=language)
        environment.globals.update(context)
        template = environment.get_template("page.html")
        return template.generate(style=self._style, script=self._script, policy=self.policy)


def language(text: str) -> str:
    """Browsers choose the shapes of Han characters, and screen readers a voice, by language."""
    return "ja" if _KANA.search(text) else "zh" if _HAN.search(text) else "en"


def data_url(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
