"""Takes secrets, typed text and pixels out of what goes into a bundle."""

import base64
import io
import re
from collections.abc import Callable, Mapping
from typing import Any

from trodden_core.secrecy.redaction import Redactor
from trodden_core.text.templates import placeholder

REMOVED = "[removed]"
_PASSWORD = "•" * 8
_QUOTED = re.compile(r"""(?<!\w)(['"“]).*?(?:(?<!\\)\1(?!\w)|”|\Z)""", re.DOTALL)


class Removal:
    """What was found typed in one place is known in every other, also when it is encoded."""

    def __init__(self, secrets: Mapping[str, str]) -> None:
        """The secrets are by name."""
        self._redactor = Redactor()
        self._redactor.add({placeholder(name): text for name, text in secrets.items()})
        self.dumps: dict[str, str] = {}
        """The name of each one's file, by its content."""

    def typed(self, text: str) -> str:
        """Equal texts get the same placeholder, so that a field can still be read back."""
        if re.fullmatch("•+.?", text):
            return _PASSWORD  # Neither its length, nor the last character that shows for a moment.
        known = self._redactor.secrets
        self._redactor.add({placeholder(f"text{len(known)}"): text})
        return known.get(text, text)

    def text(self, text: str) -> str:
        """For the app's own words."""
        return self._redactor.text(text)

    def message(self, text: str) -> str:
        """For an error, which may quote anything that was on the screen."""
        return self.text(_QUOTED.sub(f'"{REMOVED}"', text))

    def dump(self, content: str, suffix: str) -> dict[str, str]:
        return {"dump": self.dumps.setdefault(content, f"dumps/{len(self.dumps):03}.{suffix}")}


def removed(text: str) -> str:
    return REMOVED if text.strip() else text


def strings_changed(value: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    """A copy of some JSON. `change` is given each string's key and the string."""
    if isinstance(value, Mapping):
        return {name: strings_changed(each, change, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [strings_changed(each, change, key) for each in value]
    return change(key, value) if isinstance(value, str) else value


def picture(encoded: str) -> dict[str, Any] | str:
    """Only its format and size, and how bright it is at most: a forbidden one is black."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(base64.b64decode(encoded)))
        width, height = image.size
        middle = image.crop((width // 10, height // 10, width * 9 // 10, height * 9 // 10))
        brightest = middle.convert("L").getextrema()[1]
    except (OSError, ValueError):
        return removed(encoded)
    return {"picture": image.format, "size": [width, height], "brightest": brightest}
