"""Keys and key chords, as they are written: `enter`, `ctrl+a`, `shift+tab`."""

import re
import string
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

MODIFIERS = ("ctrl", "alt", "shift", "meta")
_NAMED = "enter tab escape backspace delete space up down left right home end pageup pagedown"
NAMED_KEYS = (*_NAMED.split(), *(f"f{number}" for number in range(1, 13)))
_KEYS = {*NAMED_KEYS, "back", *string.ascii_lowercase, *string.digits, *string.punctuation}
_OTHER_NAMES = {
    "control": "ctrl",
    "option": "alt",
    "cmd": "meta",
    "command": "meta",
    "return": "enter",
    "esc": "escape",
    "del": "delete",
} | {f"arrow{way}": way for way in ("up", "down", "left", "right")}
_HELD = "ctrl|control|alt|option|shift|meta|cmd|command"
_SPELT = r"page ?(?:up|down)|f\d\d?|(?:arrow ?)?(?:up|down|left|right)(?: arrow)?|[a-z]+|[!-~]"
_WRITTEN = re.compile(
    rf"""(?<![a-z\d])(?:
        (?P<chord> (?:(?:{_HELD})[ ]?[+-][ ]?)+ (?:{_SPELT.replace(" ", "[ ]")}) )
        | (?P<alone> page[ ]?(?:up|down) | f\d\d? )
        | (?P<keyed> [!-~] | end ) (?= [ ]? (?:key|键) )
    )(?![a-z\d])""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Chord:
    """One key, and the modifiers that are held down meanwhile."""

    modifiers: tuple[str, ...]
    key: str

    @classmethod
    def parse(cls, written: str) -> "Chord":
        """Takes any letter case and order of modifiers. Raises `ValueError`."""
        text = "".join(written.lower().split())
        parts = [*text[:-1].split("+")[:-1], "+"] if text[-2:] in ("+", "++") else text.split("+")
        *held, key = (_OTHER_NAMES.get(part, part) for part in parts)
        if key not in _KEYS or not set(held) <= set(MODIFIERS):
            raise ValueError(
                f'"{written}" is no key: write a character, f1 to f12 or one of '
                f"{_NAMED.replace(' ', ', ')}; and before it any of "
                f"{', '.join(f'{each}+' for each in MODIFIERS)}"
            )
        return cls(tuple(each for each in MODIFIERS if each in held), key)

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))


def keys_in(words: str) -> list[str]:
    """The keys in a sentence that cannot be mistaken for words: "Ctrl+S", "F2", "the N key"."""
    text = unicodedata.normalize("NFKC", words).lower().replace("回车", "enter")
    found = []
    for written in _WRITTEN.finditer(re.sub('["“”「」]', "", text)):
        joined = re.sub(rf"({_HELD}) ?-", r"\1+", written[0].removesuffix(" arrow"))
        with suppress(ValueError):
            found.append(str(Chord.parse(joined)))
    return found
