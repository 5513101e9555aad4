"""Finds a secret that is split up or shown in part, and tells that from ordinary words."""

import re
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

PART = 6
"""So many characters in a row give too much of a secret away."""
_FEWEST_BOXES, _BEYOND_CHANCE = 4, 10
_SEARCHES_PER_PASS = 100
_MOST_WORDS, _MOST_BESIDE_WORDS = 2, 2
_SIGNS = re.compile(r"[\W_]+")
_NOT_PLAIN = bytes(code for code in range(256) if not bytes([code]).isalnum())
_SPACES = re.compile(r"\s+")
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}(?![a-z])")
_UNSPEAKABLE = re.compile(r"[^aeiouy]{4}|[aeiou]{3}|q[^u]|^[^aeiouy]*$")
_MASK_BEFORE, _MASK_AFTER = (re.compile(p.format(r"(?:…|[.*•●]{3})")) for p in ("{} ?$", " ?{}"))


class Part(NamedTuple):
    start: int
    end: int
    text: str
    """What the secret has there, in lower case."""


def lowered(text: str) -> str:
    """In lower case, with each character in its place."""
    return text.replace("İ", "i").lower()


class SecretParts:
    def __init__(self, secret: str) -> None:
        self.secret = secret
        self.spelt = lowered(secret.strip())
        self.bare = _SIGNS.sub("", self.spelt)
        self._runs = _runs(self.spelt)
        unspaced = _SPACES.sub("", self.spelt)
        in_boxes = {unspaced} if len(unspaced) >= _FEWEST_BOXES else set()
        self._forms = [(_SPACES, unspaced, _runs(unspaced) or in_boxes)]
        """What a text may put between its characters, what is left of it then, and the runs."""
        self._forms.append((_SIGNS, self.bare, _runs(self.bare)))
        all_runs = self._runs.union(*(runs for _, _, runs in self._forms))
        self._hints = set(map(_plain, all_runs))
        self._sizes = set(map(len, self._hints))

    @cached_property
    def words(self) -> frozenset[str]:
        """The ordinary words that it is made of, or that overlap it, as "passwords" may."""
        own = {word.lower() for word in _WORD.findall(self.secret)}
        found = {word for word in own if len(word) >= PART and not _UNSPEAKABLE.search(word)}
        letters = re.findall("[a-z]{3,}", self.spelt)
        if any(len(each) > 3 for each in letters):
            found |= _dictionary().intersection(
                each[start:end]
                for each in letters
                for start in range(len(each))
                for end in range(start + 3, min(start + 20, len(each)) + 1)
            )
        for run in {run for each in letters for run in _runs(each)} if found else ():
            listing = _listing()
            for at in _places(listing, run):
                found.add(listing[listing.rfind(" ", 0, at) + 1 : listing.find(" ", at)])
        return frozenset(found)

    def is_made_of(self, word: str) -> bool:
        return word in self.words or word.removesuffix("s") in self.words

    def may_be_in(self, lower: str) -> bool:
        """A quick test, which may be wrong to say yes."""
        plain = _plain(lower)
        if len(self._hints) > _SEARCHES_PER_PASS * len(self._sizes):  # A long key.
            windows = (plain[at : at + n] for n in self._sizes for at in range(len(plain) + 1))
            return not self._hints.isdisjoint(windows)
        return any(hint in plain for hint in self._hints)

    def find(self, text: str) -> Iterator[Part]:
        """Its parts, also where the text breaks them up with spaces or signs of its own."""
        lower = lowered(text)
        for start, end in _matches(lower, self.spelt, self._runs):
            if not self._is_ordinary(lower, start, end):
                yield Part(start, end, lower[start:end])
        for skipped, secret, runs in self._forms:
            kept = skipped.sub("", lower)
            if not (matches := list(_matches(kept, secret, runs))):
                continue
            marked = skipped.sub(lambda gap: " " * len(gap[0]), lower)
            places = [at for at, character in enumerate(marked) if character != " "]
            for first, last in matches:
                start, end = _without_cut_words(marked, places[first], places[last - 1] + 1)
                pieces = marked[start:end].split()
                joined = "".join(pieces)
                telling = len(joined) >= PART or len(pieces) == len(secret)
                telling &= len(pieces) > 1 and not _is_a_series(joined)
                if telling and not self._is_ordinary(lower, start, end):
                    yield Part(start, end, joined)

    def _is_ordinary(self, lower: str, start: int, end: int) -> bool:
        """One or two words are, unless dots or stars beside them stand for the rest."""
        if _MASK_BEFORE.search(lower[max(0, start - 4) : start]) or _MASK_AFTER.match(lower, end):
            return False
        margin = max(0, start - 20)
        words = [
            (max(start, margin + word.start()), min(end, margin + word.end()))
            for word in re.finditer("[a-z]{3,}", lower[margin : end + 20])
            if start < margin + word.end() and margin + word.start() < end
            if self.is_made_of(word[0])
        ]
        beside = len(_SIGNS.sub("", lower[start:end])) - sum(b - a for a, b in words)
        return 0 < len(words) <= _MOST_WORDS and beside <= _MOST_BESIDE_WORDS


def is_a_word(secret: str) -> bool:
    return secret.isalpha() and secret[1:].islower() and secret.lower() in _dictionary()


def _is_a_series(text: str) -> bool:
    """As the numbers of a pager or the zeros of a table are."""
    return {ord(b) - ord(a) for a, b in pairwise(text)} in ({0}, {1}, {-1})


def _without_cut_words(text: str, start: int, end: int) -> tuple[int, int]:
    """By chance, "latest ingredients" has the letters of "testing"."""
    joined = text[start:end].replace(" ", "")
    if len(joined) < _BEYOND_CHANCE and joined.isascii() and (joined.isalpha() or joined.isdigit()):
        while 0 < start < end and _is_one_word(text[start - 1 : start + 1]):
            start += 1
        while start < end < len(text) and _is_one_word(text[end - 1 : end + 1]):
            end -= 1
    shown = text[start:end]
    return end - len(shown.lstrip()), start + len(shown.rstrip())


def _is_one_word(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _runs(text: str) -> set[str]:
    return {text[at : at + PART] for at in range(len(text) - PART + 1)}


def _plain(text: str) -> bytes:
    """Its ASCII letters and digits, far faster than a pattern would give them."""
    return text.encode("ascii", "ignore").translate(None, _NOT_PLAIN)


def _places(text: str, run: str) -> Iterator[int]:
    at = -1
    while (at := text.find(run, at + 1)) >= 0:
        yield at


def _matches(text: str, secret: str, runs: Collection[str]) -> Iterator[tuple[int, int]]:
    """Where the text has a stretch of the secret, each as long as it goes."""
    size, reach = min(PART, len(secret)), 0
    for start in sorted(at for run in runs for at in _places(text, run)):
        end = max(start + size, reach + 1)
        if end <= len(text) and text[start:end] in secret:
            while end < len(text) and text[start : end + 1] in secret:
                end += 1
            reach = end
            yield start, end


@cache
def _dictionary() -> frozenset[str]:
    from zxcvbn.frequency_lists import FREQUENCY_LISTS

    return frozenset(word for words in FREQUENCY_LISTS.values() for word in words)


@cache
def _listing() -> str:
    return " ".join(_dictionary()) + " "
