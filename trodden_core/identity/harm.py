"""Tells whether a control does something that the step did not ask for, such as deleting."""

from trodden_core.lexicon import lexicon

_ORDERING = frozenset({"buy", "pay", "place_order"})


def unasked(words: str, label: str) -> str | None:
    """Why a control does something that the step's words did not ask for, or None."""
    known = lexicon()
    asked, offered = known.concepts(words), known.concepts(label)
    if known.opposed(words, label):
        return "does the opposite"
    harms = offered & known.trait("destructive")
    if harms - asked - (_ORDERING if asked & _ORDERING else frozenset()):
        return "may destroy something, and the step does not ask for that"
    if not known.commits(label):
        return None
    if (offered - asked - {"confirm"}) & known.trait("distinguishes"):
        return "does more than the step asks"
    acts = known.trait("commits") | known.trait("destructive")
    related = any(
        a.same(b) or known.related(a, b) for a in known.terms(words) for b in known.terms(label)
    )
    return "does something else" if asked & acts and not related else None
