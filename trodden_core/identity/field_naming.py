"""Decides whether a step's text means a field, which it may name by a part of the label."""

from collections.abc import Sequence

from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.identity.labels import Fit, Reading, fit, spelt
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.words import Word, words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import same
from trodden_core.v1.screen_pb2 import Element

ASIDES = frozenset({"(", ",", ":", "or", "或", "of", "for", "to", "on", "in", "by", "about"})


def objection(
    found: Mentions, field: Element, reading: Reading, value: frozenset[int], judged: bool
) -> str | None:
    """`value` are the tokens of what is entered."""
    clause, label = found.clause, reading.label
    left = found.unexplained(list(reading.words), field)
    # A verb that the lexicon lacks, as in "Make Ivy the owner", is no part of an option.
    starts = {0, *(w.span.stop for w in clause.plain if "then" in w.lists)} if label.said else ()
    longer = [w for w in clause.touching(value) if w in left and w.span.start not in starts]
    if "from" in clause.tokens:  # The option that it had.
        longer = [w for w in longer if not any(same(w.text, text) for text in field.options)]
    if field.options and longer:
        return f'has no option "{clause.text([*value, *longer[0].span])}"'
    names = [word for word in left if clause.is_name(word)]
    if field.options and names and not label.as_written:
        return f'is not "{clause.name_around(names[0], left)}"'
    # "Price for adults" is not the price for children, but a hint is no part of a name.
    hinted = ":" in tokenize(reading.name)
    unsaid = _before_any_aside(reading) if hinted else label.unsaid
    if (label.reversed and not label.unsaid) or label.is_swapped(unsaid, reading.words):
        return f'is not the field of "{clause}"'
    asked = _ages([word for word in clause.plain if word.span.start not in value])
    if asked and (offered := _ages(words_in(field.label))) and not asked & offered:
        return f'is not the field of "{clause}"'
    if _spells_a_label(found, label, field) and (
        more := _difference(found, reading, left, field, value)
    ):
        return f'and the step differ by "{spelt(more)}"'
    names = [word for word in names if not (word.literal or clause.is_quoted(word))]
    if names and field.label and not (label.said or judged) and clause.says("type", "set"):
        return f'is not "{spelt(names)}"'
    return None


def _before_any_aside(reading: Reading) -> list[Word]:
    """The label's unsaid words, without a remark such as that of "Notes (optional)"."""
    tokens = tokenize(reading.name)
    aside = next((at for at, token in enumerate(tokens) if at and token in ASIDES), len(tokens))
    return [word for word in reading.label.unsaid if word.span.start < aside]


def _ages(words: Sequence[Word]) -> set[str]:
    """Whether they speak of the current value, or of a new one."""
    return {
        age
        for word in words
        if "qualifier" in word.lists or "old" in word.concepts
        for age in word.concepts & {"old", "add"}
    }


def _spells_a_label(found: Mentions, label: Fit, field: Element) -> bool:
    """Whether the clause gives a field's label, rather than saying what the field means."""
    clause = found.clause
    own = [word for word in clause.words if word.span.start in label.tokens]
    prompts = any(w.lists & {"type", "choose"} or "search" in w.concepts for w in label.words)
    if not (own and field.label) or prompts or field.label.endswith(("…", "...")):
        return False
    capitals = (w for w in (*own, *clause.touching(label.tokens)) if not w.literal)
    return any(map(clause.is_name, capitals)) or clause.says("field")


def _difference(
    found: Mentions, reading: Reading, left: list[Word], field: Element, value: frozenset[int]
) -> Sequence[Word]:
    """The words that the field's label or its name in the clause has over the other."""
    label, known = reading.label, lexicon()
    titled = [word for text in (*found.titles, field.section) for word in words_in(text)]
    unsaid = [
        word
        for word in _before_any_aside(reading)
        if not word.is_grammar and not any(map(word.same, titled))
    ]
    if "/" in reading.name or (unsaid and _names_its_head(found, label, unsaid, field, value)):
        unsaid = []
    longer = [word for word in found.clause.touching(label.tokens) if word in left]
    if longer and longer[-1].span.start > max(label.tokens, default=0):  # "The Net amount".
        kinds = known.trait("datum") | {"filter"}
        longer = [word for word in longer if not word.concepts & kinds]
    return unsaid or [word for word in longer if not label.repeats(word)]


def _names_its_head(
    found: Mentions, label: Fit, unsaid: Sequence[Word], field: Element, value: frozenset[int]
) -> bool:
    """ "Owner" is Case owner if no other field has the word. It is never Owner count."""
    limits = lexicon().trait("distinguishes")
    if any(word.concepts & limits or "limiting" in word.lists for word in unsaid):
        return False
    others = (e for e in found.screen.elements if e.role in HOLD_A_VALUE and e.id != field.id)
    rivalled = any(fit(found.clause, e.label, value).tokens >= label.tokens for e in others)
    return unsaid[-1].span.start < label.said[-1].span.start and not rivalled
