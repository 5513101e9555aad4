"""What words mean, in English and Chinese. It knows language, and never an app."""

import os
from functools import lru_cache
from pathlib import Path

from trodden_core.lexicon.files import LexiconError, read_entries
from trodden_core.lexicon.meanings import Lexicon
from trodden_core.lexicon.terms import Term

__all__ = ["Lexicon", "LexiconError", "Term", "fixed_lexicon", "lexicon"]

_BUILT_IN = Path(__file__).parent / "data"
_FIXED = ("concepts", "grammar", "outcomes", "relations")


def lexicon() -> Lexicon:
    """The built-in lexicon, extended by the files that TRODDEN_LEXICON names."""
    return _load(os.environ.get("TRODDEN_LEXICON", ""))


@lru_cache(maxsize=4)
def _load(extensions: str) -> Lexicon:
    own = [Path(name) for name in extensions.split(os.pathsep) if name]
    return Lexicon(read_entries(sorted(_BUILT_IN.glob("*.yaml")), own))


@lru_cache(maxsize=32)
def fixed_lexicon(*synonyms: str) -> Lexicon:
    """The words by which checks are evaluated, which no later file or variable extends.

    `synonyms` are those that a script holds, each as "concept: phrase, phrase".
    """
    entries = read_entries(_BUILT_IN / f"{name}.yaml" for name in _FIXED)
    for concept, _, phrases in (line.partition(":") for line in synonyms):
        entries["concepts"].setdefault(concept, []).extend(map(str.strip, phrases.split(",")))
    return Lexicon(entries)
