"""Replaces secrets with the placeholders that stand for them."""

import base64
import html
import json
import re
from collections.abc import Callable, Iterator, Mapping

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from trodden_core.templates import PLACEHOLDER

# A shorter secret is replaced only as a whole word in its own case: "admin" must leave "Admin"
# and "administration" readable.
_ANYWHERE_FROM = 8
_GENERATED_FIELDS = {"sha256", "media_type", "digest", "trace_id", "span_id"}
# No placeholder, or a check that the screen shows the secret would hold on these too.
_ENCODED, _CUT = "[an encoded secret]", "[part of a secret]"


class Redactor:
    """Knows a secret also where a URL, HTML or JSON escapes it, in base64, and cut off by "…"."""

    def __init__(self) -> None:
        self.secrets: dict[str, str] = {}
        """Placeholders by secret."""
        self._signs: set[str] = set()
        """In lower case. A text with none of them holds no secret."""
        self._pattern: re.Pattern[str] | None = None
        self._replacements: list[str] = []

    def add(self, secrets: Mapping[str, str]) -> None:
        """Take secrets by placeholder. One that is already known keeps its first placeholder."""
        for placeholder, secret in sorted(secrets.items()):
            if secret.strip() and secret not in self.secrets:
                self.secrets[secret], self._pattern = placeholder, None
                plain = max(re.split("[^A-Za-z0-9]+", secret), key=len)
                signs = [plain, secret[:_ANYWHERE_FROM], *_in_base64(secret)]
                self._signs.update(sign.lower() for sign in signs)

    def text(self, text: str, rename: Callable[[str, str], str] | None = None) -> str:
        """`rename` is given each secret as spelt, with its placeholder, and may give another."""
        if not self._may_hold_any(text):
            return text

        def replace(match: re.Match[str]) -> str:
            if not 0 < (group := match.lastindex or 0) <= len(self._replacements):
                return match[0]
            replacement = self._replacements[group - 1]
            return rename(match[0], replacement) if rename else replacement

        *cut, rest = self._compiled().sub(replace, text).split("…")
        return "…".join([*map(self._without_a_start, cut), rest])

    def message(self, message: Message) -> bool:
        """Redact every text of a message in place. Returns whether it held a secret."""
        return self.finds_any(message) and self._walk(message)

    def finds_any(self, message: Message) -> bool:
        """A quick test that spares the walk through a large tree. It may be wrong to say yes."""
        return bool(self._signs) and self._may_hold_any(
            message.SerializeToString().decode(errors="replace")
        )

    def _may_hold_any(self, text: str) -> bool:
        lower = text.lower() if self._signs else ""
        return any(sign in lower for sign in self._signs)

    def _walk(self, message: Message) -> bool:
        changed = False
        for field, value in message.ListFields():
            if field.type == FieldDescriptor.TYPE_MESSAGE:
                parts = value.values() if isinstance(value, Mapping) else value
                for part in parts if field.is_repeated else [value]:
                    changed |= isinstance(part, Message) and self._walk(part)
            elif field.type == FieldDescriptor.TYPE_STRING and field.name not in _GENERATED_FIELDS:
                old = list(value) if field.is_repeated else [value]
                if (new := list(map(self.text, old))) == old:
                    continue
                changed = True
                if field.is_repeated:
                    value[:] = new
                else:
                    setattr(message, field.name, new[0])
        return changed

    def _compiled(self) -> re.Pattern[str]:
        if self._pattern is None:
            longest_first = sorted(self.secrets, key=len, reverse=True)
            forms = [(_pattern_of(secret), self.secrets[secret]) for secret in longest_first]
            for encoded in (each for secret in longest_first for each in _in_base64(secret)):
                forms.append((re.escape(encoded), _ENCODED))
            self._replacements = [replacement for _, replacement in forms]
            # What stands for a secret is matched too, so that one such as "secret" leaves it whole.
            kept = [PLACEHOLDER.pattern, re.escape(_ENCODED), re.escape(_CUT)]
            self._pattern = re.compile("|".join([*(f"({form})" for form, _ in forms), *kept]))
        return self._pattern

    def _without_a_start(self, text: str) -> str:
        for secret in self.secrets:
            at = text.rfind(secret[:_ANYWHERE_FROM]) if len(secret) > _ANYWHERE_FROM else -1
            if at >= 0 and secret.startswith(text[at:]):
                return text[:at] + _CUT
        return text


def _pattern_of(secret: str) -> str:
    spelt = "".join(map(_spellings, re.findall(r"\s+|\S", secret.strip())))
    if len(secret.strip()) >= _ANYWHERE_FROM:
        return f"(?i:{spelt})"
    return f"(?<![A-Za-z0-9]){spelt}(?![A-Za-z0-9])"


def _spellings(character: str) -> str:
    """Encoders differ in which characters they escape, so each may be escaped or not."""
    if character.isspace():
        return r"(?:\s|\+|%20|%0[9AD]|\\[nrt])+"
    if character.isascii() and character.isalnum():
        return character
    code = ord(character)
    escaped = {
        "".join(f"%{byte:02X}" for byte in character.encode()),
        html.escape(character),
        f"&#{code};",
        f"&#x{code:x};",
        json.dumps(character)[1:-1],
        f"\\u{code:04x}",
        f"\\{character}",
    } - {character}
    return f"(?:(?i:{'|'.join(map(re.escape, sorted(escaped)))})|{re.escape(character)})"


def _in_base64(secret: str) -> Iterator[str]:
    """The characters that depend on it alone, for each place where it may start in a group."""
    data = secret.encode()
    for shift in range(3) if len(data) >= _ANYWHERE_FROM else ():
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            first, end = (8 * shift + 5) // 6, 8 * (shift + len(data)) // 6
            yield encode(bytes(shift) + data).decode()[first:end]
