"""Reads "Bob's balance" or "the tags of Fern" where the screen has no such caption."""

from collections.abc import Iterator

from planner_svc.rules.checking.subject_words import SubjectWords, Tokens
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.language.names import caption_names, covers, is_a_sum
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han
from trodden_core.screens.contents import VALUES, Part, captioned, row_texts
from trodden_core.screens.structure import Structure
from trodden_core.text.quantities import dates, is_price, leading_quantity
from trodden_core.v1.screen_pb2 import Region

_LINKS = frozenset({"of", "for", "s", "的", "in", "on", "中", "里"})
_OF_A_DATE = ("date", "day", "time", "日期", "时间")


def attribute_parts(words: SubjectWords, structure: Structure) -> list[Part]:
    """What the other words may be of the row or the caption that some of them name."""
    named = [
        (len(tokens), -cost, tokens, region)
        for region in structure.within(None, "row", "value", "section", "article")
        for tokens, cost in _names(words, region, structure)
    ]
    longest = max((size for size, *_ in named), default=0)
    found = [
        ((cost, part is not region), part)
        for size, cost, tokens, region in named
        if size == longest and (noun := _noun(words, tokens))
        for part in _attribute(noun, region, structure)
    ]
    best = max((cost for cost, _ in found), default=None)
    return [part for cost, part in found if cost == best]


def _names(
    words: SubjectWords, region: Region, structure: Structure
) -> Iterator[tuple[Tokens, int]]:
    if region.kind == "row":
        inner = (text for row in structure.within(region, "row") for text in structure.lines(row))
        listed = set(inner)
        texts = [text for text in row_texts(structure, region) if text not in listed]
    else:
        # A name and a figure side by side look like a caption and its value.
        texts = list(region.titles) if region.guessed and region.kind == "value" else []
    for text in texts:
        for cost, name in enumerate(caption_names(text)):
            yield from ((mention.tokens, cost) for mention in words.datum(name))


def _noun(words: SubjectWords, name: Tokens) -> str:
    """The one noun that is left beside the name, before its "of" or after its "'s"."""
    rest = words.rest(name)
    own = [*rest.unknown, *(at for at in rest.noun_spans if "value" in rest.noun_spans[at])]
    first, last = min(name), max(name)
    before = [t for t in own if t.stop <= first and words.written([t.stop]) in _LINKS]
    after = [t for t in own if t.start > last and words.written([t.start - 1]) in _LINKS]
    # "The date of the Fern order" has a second noun, for the kind of row.
    kinds = [t for t in rest.unknown if t.start == last + 1 and words.is_one_word(t)]
    nouns = before + after or kinds
    if len(nouns) != 1 or any(t not in (*nouns, *kinds) for t in rest.unknown):
        return ""
    noun = words.written(nouns[0])
    short = len(nouns[0]) <= (4 if is_han(noun) else 2) and not any(map(str.isdigit, noun))
    return noun if short and words.quoted.isdisjoint(nouns[0]) else ""


def _attribute(noun: str, region: Region, structure: Structure) -> list[Part]:
    if region.kind == "value":
        return [region] if leading_quantity(region.text) else []
    lines = structure.lines(region)
    keyed = [
        each
        for each in structure.within(region, "section", "list")
        if any(covers(key, noun, lexicon()) for key in each.keys[:1])
        and len(structure.lines(each)) < len(lines)
    ]
    if keyed:
        return [keyed[0]]
    cells = captioned(structure, region)
    if parts := [cell for title, cell in cells.items() if covers(title, noun, lexicon())]:
        return [*parts]
    if is_a_sum(noun) and (parts := [cell for cell in cells.values() if is_price(cell.text)]):
        return [*parts] if noun in ("amount", "sum", "金额") else []
    if noun in _OF_A_DATE and cells:
        return [cell for cell in cells.values() if dates(cell.text)]
    # Where a row says what its values are, another word is not one of them.
    says = any(
        each.titles and each.text and not each.guessed for each in structure.within(region, *VALUES)
    )
    fields = any(each.role in HOLD_A_VALUE for each in structure.elements(region))
    return [] if says or fields else [region]
