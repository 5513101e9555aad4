"""Replaces secrets with the placeholders that stand for them."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote, quote_plus

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from trodden_core.templates import PLACEHOLDER

# A shorter secret is replaced only as a whole word in its own case: "admin" must leave "Admin"
# and "administration" readable.
_ANYWHERE_FROM = 8
_GENERATED_FIELDS = {"sha256", "media_type", "digest", "trace_id", "span_id"}


class Redactor:
    def __init__(self) -> None:
        self.secrets: dict[str, str] = {}
        """Placeholders by secret."""
        self._forms: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None

    def add(self, secrets: Mapping[str, str]) -> None:
        """Take secrets by placeholder. One that is already known keeps its first placeholder."""
        for placeholder, secret in sorted(secrets.items()):
            if secret.strip() and secret not in self.secrets:
                self.secrets[secret] = placeholder
                for form in (secret, quote(secret), quote_plus(secret), json.dumps(secret)[1:-1]):
                    self._forms.setdefault(_key(form), placeholder)
                self._pattern = None

    def text(self, text: str) -> str:
        if not self._forms:
            return text
        if self._pattern is None:
            forms = map(_pattern_of, sorted(self._forms, key=len, reverse=True))
            # Placeholders are matched too, so that a secret such as "password" leaves them whole.
            self._pattern = re.compile("|".join([*forms, PLACEHOLDER.pattern]))
        return self._pattern.sub(lambda match: self._forms.get(_key(match[0]), match[0]), text)

    def message(self, message: Message) -> None:
        """Redact every text of a message in place."""
        if not self._forms:
            return
        for field, value in message.ListFields():
            if field.type == FieldDescriptor.TYPE_MESSAGE:
                parts = value.values() if isinstance(value, Mapping) else value
                for part in parts if field.is_repeated else [value]:
                    if isinstance(part, Message):
                        self.message(part)
            elif field.type == FieldDescriptor.TYPE_STRING and field.name not in _GENERATED_FIELDS:
                if field.is_repeated:
                    value[:] = [self.text(text) for text in value]
                else:
                    setattr(message, field.name, self.text(value))

    def finds_any(self, message: Message) -> bool:
        """A quick test that spares `message` the walk through a large tree."""
        data = message.SerializeToString().decode(errors="replace").lower() if self._forms else ""
        return any(form.lower() in data for form in self._forms)


def _key(secret: str) -> str:
    return secret.lower() if len(secret) >= _ANYWHERE_FROM else secret


def _pattern_of(secret: str) -> str:
    if len(secret) >= _ANYWHERE_FROM:
        return f"(?i:{re.escape(secret)})"
    return f"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])"
