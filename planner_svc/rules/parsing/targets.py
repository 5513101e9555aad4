"""Parses a target such as "the second Delete button under Drafts" into its possible readings.

A label may itself hold a preposition, an ordinal or a role word ("Terms of use", "First name",
"Search bar"), so nothing is decided here. The screen picks among the readings.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from planner_svc.rules.parsing.masked_text import MaskedText, is_mask, masks, without_masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.ordinals import NUMERALS, ORDINAL, position

_KINDS = (
    *("search_field", "multiline", "toggle", "dropdown", "tab", "icon"),
    *("button", "field", "link", "image", "row", "caption"),
)
_KIND = f"<{'|'.join(_KINDS)}>"
_PLACES = ("dialog", "top", "bottom", "left", "right")
_PLACE = f"<{'|'.join(_PLACES)}>"
_RELATIONS = ("beside", "below", "above", "within")
_RELATION = f"<{'|'.join(_RELATIONS)}>"
# "Next to Save" and "go to search" say where, and not why.
_PURPOSE = (
    r"[ ,，]?(?:<purpose>|(?<=\S )(?<!next )(?<!\bgo )(?<!switch )to (?=(?-i:[a-z]))<purpose_verb>)"
    r"|[（(][^（(]*[)）]$"
)
_QUOTED_ROW = r"(?:(?![a-z])<named>)?(§)(?:的?(?![a-z])<row>$)?"
"""As in 删除名为“绿萝”的记录, where only the quotation tells."""
_MAX_SPLITS = 8


@dataclass(frozen=True)
class Anchor:
    """Something else that the description mentions in order to say which target it means."""

    text: str
    relation: str = "within"
    firm: bool = False
    """The target is wrong unless this is found with it."""
    quoted: bool = False
    ordinal: int = 0


@dataclass(frozen=True)
class Reference:
    name: str = ""
    quoted: bool = False
    kind: str = ""
    ordinal: int = 0
    places: frozenset[str] = frozenset()
    anchors: tuple[Anchor, ...] = ()
    command: bool = False
    """The name begins with what to do, as in "Delete the draft": the label must say that much."""
    specific: frozenset[str] = frozenset()
    """Words that are capitalised or hold digits, and so cannot be passed over."""
    doubt: float = 0.0


def readings(masked: MaskedText, part: str, *, context: str = "") -> list[Reference]:
    """`context` is a phrase from before the verb, as in "In the dialog, tap OK"."""
    found = [
        _qualified(masked, reference, [*tails, context])
        for text in dict.fromkeys([trim(part), without_purpose(trim(part))])
        for head, tails in _splits(text)
        for reference in _heads(masked, head)
    ]
    return list(dict.fromkeys(found))


def commands(masked: MaskedText, clause: str, *, context: str = "") -> list[Reference]:
    """The readings of a clause whose own verb is what the control says, as in "Delete Old news"."""
    found = [Reference(masked.value(clause), quoted=True, command=True)] if masks(clause) else []
    text = without_purpose(clause)
    literal: list[str] = []
    for head, tails in [(clause, literal), *_splits(text, chinese=False)]:
        counted = pattern(rf"(?<![a-z]){ORDINAL}(?: ?<row|listed>)?").search(head, 1)
        if counted and tails is not literal and not counted[0][0].isupper():
            head, tails = head.replace(counted[0], " "), [counted[0], *tails]
        if name := without_masks(pattern(_QUOTED_ROW).sub(r"\1", head)):
            anchors = tuple(Anchor(masked.value(a), firm=True, quoted=True) for a in masks(head))
            reference = Reference(name, anchors=anchors, command=True, specific=_specific(name, 1))
            found.append(_qualified(masked, reference, tails))

    return list(dict.fromkeys(_qualified(masked, r, [context]) for r in found))


def without_purpose(text: str) -> str:
    why = pattern(_PURPOSE).search(text, 1)
    return text[: why.start()] if why else text


def bare(text: str) -> str:
    return trim(pattern(r"^(?:<article> ?)+").sub("", trim(text)))


def _splits(text: str, *, chinese: bool = True) -> Iterator[tuple[str, list[str]]]:
    """The text as (what is meant, the phrases that say where), at each word that may part them."""
    yield text, []
    cuts = [m.start() for m in pattern(rf"(?<= )(?=[a-z]){_RELATION}(?= )|, ").finditer(text)]
    cuts = cuts[:_MAX_SPLITS]
    for first, cut in enumerate(cuts):
        ends = [*cuts[first + 1 :], len(text)]
        head = pattern(r"(?: (?:located|positioned|shown|displayed|found|that is|visible))+$")
        yield (
            head.sub("", trim(text[:cut])),
            [text[a:b] for a, b in zip(cuts[first:], ends, strict=True)],
        )
    if chinese:
        for mark in list(re.finditer("的|(?<=[里中])(?=[^的面])", text))[:_MAX_SPLITS]:
            yield text[mark.end() :], re.split("的", text[: mark.start()])
    if owned := fullmatch(r"(.+?)['’]s (.+)", text):
        yield owned[2], [owned[1]]


def _heads(masked: MaskedText, head: str) -> Iterator[Reference]:
    """A noun phrase read as a label, then with more and more of it taken for grammar."""
    head = trim(head)
    if paged := fullmatch(rf"第 ?([{NUMERALS}]|\d+) ?页", head):
        number = paged[1] if paged[1].isdigit() else str(NUMERALS.index(paged[1]) + 1)
        yield from (Reference(name, quoted=True) for name in (head, number))
        return
    if (signed := fullmatch(r"(?:the )?(\S{1,3}?) ?(?:menu|菜单)", head)) and (
        icons := list(_drawn(masked, signed[1], Reference(kind="icon")))
    ):
        # Read as words, "the + menu" would be any menu.
        yield from icons
        return
    yield _named(masked, head, Reference())
    head, reference = bare(head), Reference()
    yield from _drawn(masked, head, reference)
    if labelled := fullmatch(r"(.*?) ?<named> ?(.+)", head):
        kind = _kind(bare(labelled[1]))
        yield _named(masked, labelled[2], Reference(kind=kind))
    for _ in range(2):
        yield from _kinds(masked, head, reference)
        if counted := fullmatch(rf"{ORDINAL} ?(?P<rest>.*)", head):
            head, reference = counted["rest"], replace(reference, ordinal=position(counted))
        elif placed := fullmatch(rf"((?:{_PLACE}[ -]?){{1,3}})(.*)", head):
            head, reference = placed[2], replace(reference, places=_places(placed[1]))
        else:
            return
        head = bare(pattern(r"^of (?:the )?(?:two|three|four|\d+)? ?").sub("", head))
    yield from _kinds(masked, head, reference)


def _kinds(masked: MaskedText, head: str, reference: Reference) -> Iterator[Reference]:
    if head and not (_kind(head) and (reference.ordinal or reference.places)):
        yield _named(masked, head, reference)
    ends_in_kind = rf"(.*?) ?({_KIND})"
    ending = fullmatch(ends_in_kind, head) or fullmatch(ends_in_kind, head.removesuffix("s"))
    starting = fullmatch(rf"({_KIND}) ?(.+)", head)
    if ending:
        head = bare(ending[1]).removesuffix("的")
        reference = replace(reference, kind=_kind(ending[2]))
        yield _named(masked, head, reference)
        yield from _drawn(masked, head, reference)
    elif starting and (is_mask(starting[2]) or not starting[2][0].islower()):
        yield _named(masked, starting[2], replace(reference, kind=_kind(starting[1])))
    elif not head:
        yield reference
    yield from _marked(masked, head, reference)


def _drawn(masked: MaskedText, name: str, reference: Reference) -> Iterator[Reference]:
    """A glyph names an icon by its looks, as in "the X button"."""
    glyph = masked.value(name)
    if len(glyph) <= 3 and (icon := lexicon().icon(glyph)):
        yield replace(reference, name=icon.replace("_", " "), doubt=0.05)


def _marked(masked: MaskedText, head: str, reference: Reference) -> Iterator[Reference]:
    """A quotation, or a capitalised name among plain words, is the label and the rest a gloss."""
    marks = masks(head) or re.findall(r"[A-Z][\w&'-]*(?: [A-Z0-9&][\w&'-]*)*", head, re.ASCII)
    if not 0 < len(marks) <= 2 or (len(marks) == 2 and not masks(head)):
        return
    for mark in marks:
        before, _, after = head.partition(mark)
        rest = trim(f"{before} {after}")
        # In 'the menu of “Drafts”' the quotation says where, and not what.
        owner = pattern(r"<beside|below|above> |\b(?:of|in|for|from|on|to) ").search(before)
        if owner or fullmatch(".*的[^ -~]+", after) or pattern(ORDINAL).search(rest):
            continue
        if fullmatch("<within> (?:<article> )?<dialog>", rest):
            continue
        if fullmatch(r" (?=[a-z])<then> .+", after) and len(marks) == 1:
            continue
        if rest and (is_mask(mark) or not (re.search(r"\d", rest) or _changes_meaning(rest))):
            doubt = 0.04 if is_mask(mark) else 0.22
            glossed = replace(reference, anchors=(_anchor(masked, rest, "within"),), doubt=doubt)
            yield _named(masked, mark, glossed)


def _changes_meaning(text: str) -> bool:
    return lexicon().commits(text) or lexicon().has_trait(text, "distinguishes")


def _named(masked: MaskedText, name: str, reference: Reference) -> Reference:
    text = masked.value(name)
    marked = " ".join([without_masks(name), *(masked.value(a).title() for a in masks(name))])
    return replace(reference, name=text, quoted=is_mask(name), specific=_specific(marked))


def _specific(text: str, skip: int = 0) -> frozenset[str]:
    marked = [word for word in text.split()[skip:] if word[0].isupper() or word[0].isdigit()]
    return frozenset(term.text for word in marked for term in lexicon().terms(word))


def _qualified(masked: MaskedText, reference: Reference, tails: list[str]) -> Reference:
    for tail in filter(None, map(trim, tails)):
        relation, text = "within", tail
        if not _is_place(tail):
            said = fullmatch(rf"(?=[a-z])(?P<how>{_RELATION}) (?P<what>.+)", tail) or fullmatch(
                rf"(?P<what>.+?) ?(?![a-z])(?P<how>{_RELATION})", tail
            )
            if said:
                relation = next(name for name in _RELATIONS if fullmatch(f"<{name}>", said["how"]))
                text = said["what"]
        if _is_place(text):
            reference = replace(reference, places=reference.places | _places(text))
        elif text:
            anchors = (*reference.anchors, _anchor(masked, text, relation))
            reference = replace(reference, anchors=anchors)
    return reference


def _is_place(text: str) -> bool:
    return not pattern(rf"{_PLACE}|<region|article|within>|[ -]|two|three").sub("", text)


def _anchor(masked: MaskedText, text: str, relation: str) -> Anchor:
    text = pattern(r"^(?:[左右]侧|[顶底]部)(?=..)").sub("", bare(text))
    if counted := fullmatch(rf"{ORDINAL} ?(?:<row|listed>)?", text):
        return Anchor("", relation, firm=True, ordinal=position(counted))
    if quoted := masks(text):
        return Anchor(masked.value(quoted[0]), relation, firm=True, quoted=True)
    kinded = fullmatch(rf"(.+?) ?(?:这个|那个)?({_KIND})", text)
    in_row = bool(kinded and _kind(kinded[2]) == "row")
    return Anchor(kinded[1] if kinded else text, relation, firm=in_row or relation == "beside")


def _kind(word: str) -> str:
    return next((kind for kind in _KINDS if fullmatch(f"<{kind}>", word)), "")


def _places(text: str) -> frozenset[str]:
    return frozenset(
        place for place in _PLACES if pattern(f"<{place}>").search(text.replace("-", " "))
    )
