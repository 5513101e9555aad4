"""Cuts text into tokens that keep their signs and punctuation, so that data compares as written."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from trodden_core.text import fold_glyphs, tidy

_LETTER = r"[^\W_\u3400-\u9fff]"
_TOKEN = re.compile(
    rf"[-=]>|(?:(?<![!-'*-~])[-.]|[<>≤≥](?=[-\d])|[+~$€£¥#@])*{_LETTER}+"
    rf'(?:(?:[-+./@_&]|(?<=\d)[,:](?=\d)|"(?!s\b)){_LETTER}+)*'
    rf"(?:[+#%°]+|-+(?![\w>]))?|\S"
)
_PLAIN_WORD = re.compile(r'[^\W\d_]+(?:[-"/&][^\W\d_]+)*|[-=]>|[\W_]')
_DASHES = str.maketrans("−‐", "--")
_NUMBER_SIGN = re.compile(r"#(?=\d)")
_DIRECTIONS = dict.fromkeys(("to", "into", "到", "至", "给"), "to") | {"from": "from", "从": "from"}
_SIGNS = ("+-", "<>≤≥=", "↑↓▲▼", "←→", "$€£¥")
_POINTERS = frozenset([*_DIRECTIONS, *"".join(_SIGNS)])


@lru_cache(maxsize=16384)
def spell(text: str) -> tuple[str, ...]:
    """Words, numbers, single Chinese characters and single marks, in their own letter case."""
    if is_one_word(text):
        return (text,)
    plain = _NUMBER_SIGN.sub(" ", tidy(fold_glyphs(text)).translate(_DASHES))
    return tuple(_TOKEN.findall(plain))


@lru_cache(maxsize=16384)
def tokenize(text: str) -> tuple[str, ...]:
    """The tokens by which two texts are the same or not."""
    return tuple(map(str.casefold, spell(text)))


def is_one_word(text: str) -> bool:
    """Whether it is only ASCII letters, as most labels are, which leaves nothing to cut."""
    return text.isascii() and text.isalpha()


def is_literal(token: str) -> bool:
    """Whether it is data such as 2024-03-04, C# or an address, which has no synonym."""
    return not _PLAIN_WORD.fullmatch(token)


def is_mark(token: str) -> bool:
    return not (token.isalnum() or any(map(str.isalnum, token)))


def occurrences(tokens: Sequence[str], phrase: Sequence[str]) -> Iterator[range]:
    for start, token in enumerate(tokens if phrase else ()):
        if token == phrase[0] and tuple(tokens[start : start + len(phrase)]) == tuple(phrase):
            yield range(start, start + len(phrase))


def point_apart(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether they differ by a sign or a direction, as "to savings" and "from savings" do."""
    if _POINTERS.isdisjoint(one) or _POINTERS.isdisjoint(other):
        return False
    for signs in _SIGNS:
        ours, theirs = (set(signs).intersection(tokens) for tokens in (one, other))
        if ours and theirs and ours.isdisjoint(theirs):
            return True
    ways, others = _ways(one), _ways(other)
    return any(ways[word] != others[word] for word in ways.keys() & others.keys())


def _ways(tokens: Sequence[str]) -> dict[str, str]:
    kept = (token for token in tokens if token not in ("the", "a", "my", "your"))
    return {word: _DIRECTIONS[before] for before, word in pairwise(kept) if before in _DIRECTIONS}
