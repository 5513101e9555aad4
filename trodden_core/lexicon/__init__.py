"""What words mean, in English and Chinese. It knows language, and never an app."""

import os
from functools import lru_cache
from pathlib import Path

from trodden_core.lexicon.files import LexiconError, read_entries
from trodden_core.lexicon.meanings import Lexicon
from trodden_core.lexicon.terms import Term

__all__ = ["Lexicon", "LexiconError", "Term", "lexicon"]

_BUILT_IN = Path(__file__).parent / "data"


def lexicon() -> Lexicon:
    """The built-in lexicon, extended by the files that TRODDEN_LEXICON names."""
    return _load(os.environ.get("TRODDEN_LEXICON", ""))


@lru_cache(maxsize=4)
def _load(extensions: str) -> Lexicon:
    own = [Path(name) for name in extensions.split(os.pathsep) if name]
    return Lexicon(read_entries(sorted(_BUILT_IN.glob("*.yaml")), own))
