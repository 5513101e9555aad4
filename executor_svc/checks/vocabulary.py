"""The words by which a check is evaluated: the fixed lexicon, and the synonyms in its script."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from trodden_core.lexicon import Lexicon, fixed_lexicon, lexicon
from trodden_core.v1.check_pb2 import TEXT_MODE_MEANS, Check

_recorded: ContextVar[tuple[str, ...]] = ContextVar("recorded_synonyms", default=())


def record_synonyms(check: Check, shown: Callable[[str], str]) -> None:
    """Copies into a new check what the lexicon adds for its words, so that replay needs none."""
    words = [check.subject, check.text.value if check.text.mode == TEXT_MODE_MEANS else ""]
    for concept in sorted({c for text in words if text for c in lexicon().concepts(shown(text))}):
        fixed = fixed_lexicon().synonyms.get(concept, ())
        if added := [phrase for phrase in lexicon().synonyms[concept] if phrase not in fixed]:
            check.synonyms.append(f"{concept}: {', '.join(added)}")


@contextmanager
def synonyms_of(check: Check) -> Iterator[None]:
    token = _recorded.set(tuple(check.synonyms))
    try:
        yield
    finally:
        _recorded.reset(token)


def vocabulary() -> Lexicon:
    """The fixed words, and the synonyms recorded with the check that is being evaluated."""
    return fixed_lexicon(*_recorded.get())
