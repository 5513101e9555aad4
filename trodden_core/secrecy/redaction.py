"""Replaces secrets with the placeholders that stand for them."""

import base64
import hashlib
import html
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from trodden_core.secrecy.secret_parts import Part, SecretParts, is_a_word, lowered
from trodden_core.text.templates import PLACEHOLDER
from trodden_core.v1.tree_pb2 import Tree

_STRONG_FROM = 8
_GENERATED_FIELDS = {"sha256", "media_type", "digest", "trace_id", "span_id", "input_type"}
# No placeholder, or a check that the screen shows the secret would hold on these too.
_ENCODED, _PART, _REST = "[an encoded secret]", "[part of a secret: {}]", "•"
REDACTED = re.compile(rf"{PLACEHOLDER.pattern}|\[an encoded secret\]|\[part of a secret: \w+\]")
"""Whatever may stand for a secret."""
_FILLER = "\u01c3"
"""A letter that no secret is expected to have."""


def is_weak(secret: str) -> bool:
    """Whether a text may hold it by chance."""
    return len(secret.strip()) < _STRONG_FROM or is_a_word(secret)


class Redactor:
    """Knows a secret also where it is escaped, in base64, split up or shown in part."""

    def __init__(self) -> None:
        self.secrets: dict[str, str] = {}
        """Placeholders by secret."""
        self.public: set[str] = set()
        """Parts of secrets that the case itself writes in the open, such as a user's name."""
        self.parts: dict[str, SecretParts] = {}
        """By placeholder."""
        self._signs: set[str] = set()
        """In lower case. A text with none of them holds no whole secret."""
        self._pattern: re.Pattern[str] | None = None
        self._replacements: list[str] = []

    def add(self, secrets: Mapping[str, str]) -> None:
        """Take secrets by placeholder. A text that stands for itself is a public part of one.

        A secret that is already known keeps its first placeholder.
        """
        for placeholder, secret in sorted(secrets.items()):
            if placeholder == secret:
                self.public.add(secret)
            elif secret.strip() and secret not in self.secrets:
                self.secrets[secret], self._pattern = placeholder, None
                self.parts[placeholder] = SecretParts(secret)
                plain = max(re.split("[^A-Za-z0-9]+", secret), key=len)
                self._signs.update(sign.lower() for sign in (plain, *_in_base64(secret)))

    def allow(self, text: str) -> None:
        """Let the parts of secrets stand that this text has, beside any whole secret."""
        whole = {each for parts in self.parts.values() for each in (parts.spelt, parts.bare)}
        self.public |= {part.text for _, part in self._parts_in(self.whole(text))} - whole

    def whole(self, text: str, rename: Callable[[str, str], str] | None = None) -> str:
        """Replace whole secrets only. `rename` is given each as spelt, with its placeholder."""
        lower = text.lower() if self._signs else ""
        if not any(sign in lower for sign in self._signs):
            return text

        def replace(match: re.Match[str]) -> str:
            if not 0 < (group := match.lastindex or 0) <= len(self._replacements):
                return match[0]
            replacement = self._replacements[group - 1]
            return rename(match[0], replacement) if rename else replacement

        return self._compiled().sub(replace, text)

    def text(self, text: str) -> str:
        return self.texts([text])[0] if self._may_hold_any(text) else text

    def texts(self, texts: Sequence[str], inline: Sequence[bool] = ()) -> list[str]:
        """Texts that follow each other, over which a secret may be spread.

        The first that it touches gets what stands for it. An `inline` one continues its line.
        """
        result = list(map(self.whole, texts))
        joints = ["" if each else "\n" for each in inline or [False] * len(texts)]
        joined = "".join(joint + text for joint, text in zip(joints, result, strict=True))
        ends = list(accumulate(len(a) + len(b) for a, b in zip(joints, result, strict=True)))
        starts = [end - len(text) for end, text in zip(ends, result, strict=True)]
        for start, end, stand_in in reversed(self._spans(joined)):
            first = bisect_right(ends, start)
            for at in range(first, bisect_right(ends, end - 1) + 1):
                head, tail = max(0, start - starts[at]), end - starts[at]
                if result[at][head:tail]:
                    rest = stand_in or _REST * bool(joints[at])
                    result[at], stand_in = result[at][:head] + rest + result[at][tail:], ""
        return result

    def tree(self, tree: Tree) -> None:
        """Redact in place what is spread over several nodes."""
        for field in ("text", "value", "name", "hint") if self.secrets else ():
            nodes = [node for node in tree.nodes if getattr(node, field)]
            old = [getattr(node, field) for node in nodes]
            if self._may_hold_any("".join(old)):
                new = self.texts(old, [field == "text" and node.inline for node in nodes])
                for node, text in zip(nodes, new, strict=True):
                    setattr(node, field, text)

    def message(self, message: Message) -> bool:
        """Redact every text of a message in place. Returns whether it held a secret."""
        return bool(self.secrets) and self._walk(message)

    def finds_any(self, message: Message) -> bool:
        """A quick test that spares the walk through a large tree. It may be wrong to say yes."""
        return bool(self.secrets) and self._may_hold_any(
            message.SerializeToString().decode(errors="replace")
        )

    def _may_hold_any(self, text: str) -> bool:
        if not self.secrets:
            return False
        lower = lowered(text)
        if any(sign in lower for sign in self._signs):
            return True
        return any(parts.may_be_in(lower) for parts in self.parts.values())

    def _parts_in(self, text: str) -> Iterator[tuple[str, Part]]:
        text = REDACTED.sub(lambda kept: _FILLER * len(kept[0]), text)
        lower = lowered(text)
        for placeholder, parts in self.parts.items():
            for part in parts.find(text) if parts.may_be_in(lower) else ():
                if not any(part.text in public for public in self.public):
                    yield placeholder, part

    def _spans(self, text: str) -> list[tuple[int, int, str]]:
        """In order and apart, each with what stands for it."""
        found = []
        for placeholder, part in self._parts_in(text):
            parts, shown = self.parts[placeholder], text[part.start : part.end]
            if shown.replace("\n", "") == parts.secret:
                found.append((part.start, part.end, placeholder))
            else:
                # Two different parts must not read alike. The tag tells only where this one lies.
                place = parts.spelt.find(part.text), parts.bare.find(part.text), len(shown)
                digest = hashlib.sha256(f"{placeholder}{place}".encode()).digest()
                tag = "".join(chr(ord("a") + byte % 26) for byte in digest[:4])
                found.append((part.start, part.end, _PART.format(tag)))
        spans: list[tuple[int, int, str]] = []
        for start, end, stand_in in sorted(found, key=lambda s: (s[0], -s[1], s[2])):
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1]), spans[-1][2]
            else:
                spans.append((start, end, stand_in))
        return spans

    def _walk(self, message: Message) -> bool:
        changed = False
        for field, value in message.ListFields():
            if field.type == FieldDescriptor.TYPE_MESSAGE:
                parts = value.values() if isinstance(value, Mapping) else value
                for part in parts if field.is_repeated else [value]:
                    changed |= isinstance(part, Message) and self._enters(part, field)
            elif field.type == FieldDescriptor.TYPE_STRING and field.name not in _GENERATED_FIELDS:
                old = list(value) if field.is_repeated else [value]
                if not self._may_hold_any("".join(old)) or (new := self.texts(old)) == old:
                    continue
                changed = True
                if field.is_repeated:
                    value[:] = new
                else:
                    setattr(message, field.name, new[0])
        return changed

    def _enters(self, part: Message, field: FieldDescriptor) -> bool:
        """The quick test misses what is spread over a list, so it spares only the bulk."""
        bulk = field.is_repeated or isinstance(part, Tree)
        return (not bulk or self.finds_any(part)) and self._walk(part)

    def _compiled(self) -> re.Pattern[str]:
        if self._pattern is None:
            longest_first = sorted(self.secrets, key=len, reverse=True)
            forms = [(_pattern_of(secret), self.secrets[secret]) for secret in longest_first]
            for encoded in (each for secret in longest_first for each in _in_base64(secret)):
                forms.append((re.escape(encoded), _ENCODED))
            self._replacements = [replacement for _, replacement in forms]
            # What stands for a secret is matched too, so that one such as "secret" leaves it whole.
            self._pattern = re.compile("|".join([*(f"({f})" for f, _ in forms), REDACTED.pattern]))
        return self._pattern


def _pattern_of(secret: str) -> str:
    """A weak one is only a whole word in its own case: "admin" leaves "Admin" readable."""
    spelt = "".join(map(_spellings, re.findall(r"\s+|\S", secret.strip())))
    return f"(?<![A-Za-z0-9]){spelt}(?![A-Za-z0-9])" if is_weak(secret) else f"(?i:{spelt})"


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
    for shift in range(3) if len(data) >= _STRONG_FROM else ():
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            first, end = (8 * shift + 5) // 6, 8 * (shift + len(data)) // 6
            yield encode(bytes(shift) + data).decode()[first:end]
