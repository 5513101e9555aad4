"""Records and compares the clues (id, link, neighbours, position) that find an element again."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import islice, product

from perception_svc.locating.appearance import lookalike
from perception_svc.locating.lookalikes import could_be_taken_for, interchangeable
from perception_svc.texts import distinct, has_word, is_volatile, stable_key
from trodden_core.datamodel.selectors import row_texts
from trodden_core.identity.clause import join
from trodden_core.identity.controls import destination, may_change_data, only_dismisses, question_of
from trodden_core.identity.healing import COUNTED, IN_LIST, Entries, Recorded
from trodden_core.identity.rows import row_of
from trodden_core.identity.words import words_of
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import has_phrase, mask_numbers, normalize, same
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Fingerprint, Screen, Selector

MOST_NEIGHBOURS = 2
MOST_RIVALS = 6
_LONGEST_NEIGHBOUR = 30
_LONGEST_RIVAL = 60
_LONGEST_LINK = 80
_REACH = 4
_TOKEN = re.compile(r"(?=[a-z]*\d)[a-z\d]{7}|[a-z]{20}", re.IGNORECASE)


def fingerprint(
    position: int, selector: Selector, screen: Screen, *, numbers_matter: bool, by_place: bool
) -> Fingerprint:
    element = screen.elements[position]
    item, number = element.item, element.list
    row = [e for e in screen.elements if e.item == item and e.list == number] if item else []
    entry = Entries(screen).kind(element)
    known = Fingerprint(place=COUNTED if by_place else entry or place(element))
    if element.interactive and may_change_data(element) and not only_dismisses(element, screen):
        known.question = mask_numbers(question_of(screen))
    if not selector.key and not by_place:
        known.key = stable_key(element.key)
    if not selector.icon and not (by_place and element.pixels):
        known.icon = element.icon_hint
    if element.pixels and not selector.name and not by_place:
        known.label = element.label
    if not by_place and _looks_unlike_others(position, selector, screen):
        known.look = element.look
    if not by_place and entry != IN_LIST:
        known.link = _link(element, screen)
    if not by_place or (selector.name and not entry):
        # With its own label as a rival, the same words with another number are another thing.
        own = [mask_numbers(element.label)] * numbers_matter
        beside = [] if entry else [mask_numbers(e.label) for e in row if _is_a_command(e, element)]
        known.rivals.extend(distinct([*own, *_rivals(element, screen), *beside])[:MOST_RIVALS])
    if not selector.section and not is_volatile(element.section) and len(element.section) <= 40:
        known.section = element.section
    if not by_place and not selector.row:
        known.near.extend(neighbours(position, screen)[:MOST_NEIGHBOURS])
    elif element.row and any(same(text, element.row[0]) for text in row_texts(selector.row)):
        steady = [text for text in element.row[1:] if len(text) <= _LONGEST_NEIGHBOUR]
        steady = [text for text in steady if not is_volatile(text)]
        known.near.extend([element.row[0], *steady[:1]] if steady else [])
    return known


def row_words(element: Element, selector: Selector, anchors: Sequence[str]) -> list[str]:
    """What the step says of the row beyond the selector, such as "gas" of "Gas · 12 kWh"."""
    given = [element.label, *row_texts(selector.row)]
    # An anchor that stands in another is a datum, and a part of it could not follow a table's rows.
    data = [a for a in anchors if any(a != other and has_phrase(other, a) for other in anchors)]
    found = []
    for text, anchor in product(element.row, anchors):
        ours, theirs = tokenize(text[:_LONGEST_RIVAL]), tokenize(anchor)
        for start, _, size in SequenceMatcher(None, ours, theirs).get_matching_blocks():
            run = ours[start : start + size]
            words = join(run)
            is_part = any(has_phrase(each, words) and not same(each, words) for each in data)
            telling = len(words) > 1 and not all(word.is_grammar for word in words_of(run))
            if telling and has_phrase(text, words) and not is_part:
                found += [words] * (not any(has_phrase(each, words) for each in given))
    return distinct(found)


def _is_a_command(other: Element, beside: Element) -> bool:
    own_words = other.label not in other.row and not same(other.label, beside.label)
    return other.interactive and own_words and len(other.label) <= _LONGEST_RIVAL


def _link(element: Element, screen: Screen) -> str:
    """Where it leads, if that tells it from every other link, and holds no token."""
    link = destination(element.link, screen.location)
    if not link:
        return ""
    shared = any(e.link == link and not same(e.label, element.label) for e in screen.elements)
    return "" if shared or len(link) > _LONGEST_LINK or _TOKEN.search(link) else link


def _looks_unlike_others(position: int, selector: Selector, screen: Screen) -> bool:
    """Of two that look alike, the one that is left must not be taken for the other."""
    element = screen.elements[position]
    row = row_of(element)
    among = (n for n, e in enumerate(screen.elements) if not selector.row or row_of(e) == row)
    return bool(element.look) and lookalike(element.look, screen.elements, among) == position


def place(element: Element) -> str:
    across = "left" if element.x < 1 / 3 else "right" if element.x > 2 / 3 else ""
    down = "top" if element.y < 1 / 3 else "bottom" if element.y > 2 / 3 else ""
    return f"{down} {across}".strip() or "middle"


def clues(recorded: Recorded, position: int) -> list[str]:
    """What an element shares with a fingerprint, its label aside."""
    screen, known, selector = recorded.screen, recorded.known, recorded.selector
    element, section = screen.elements[position], selector.section or known.section
    link = destination(element.link, screen.location)
    near = [] if selector.row else list(map(normalize, known.near))
    around = (
        list(map(normalize, neighbours(position, screen))) if recorded.shows_a_neighbour else []
    )
    held = {
        "id": recorded.has_its_id(element),
        "link": link and known.link in (link, mask_numbers(link.partition("?")[0])),
        "icon": recorded.icon and element.icon_hint == recorded.icon,
        "row": selector.row and element.row,
        "section": section and same(section, element.section),
        "neighbours": near and around[: len(near)] == near,
        "neighbour": around[: len(near)] != near and set(near) & set(around[:3]),
        "place": known.place == place(element),
    }
    return [clue for clue, holds in held.items() if holds]


def neighbours(position: int, screen: Screen) -> list[str]:
    """The labels around it, nearest first. Other rows of a list are data, and are left out."""
    element = screen.elements[position]
    if element.drawn:
        return []
    # What is drawn comes and goes unannounced, and is not read at every replay.
    sides = range(position - 1, -1, -1), range(position + 1, len(screen.elements))
    nodes = ((e for at in side if not (e := screen.elements[at]).drawn) for side in sides)
    around = [pair for side in nodes for pair in enumerate(islice(side, _REACH))]
    ranked = sorted(around, key=lambda pair: pair[0])
    labels = (
        other.label
        for _, other in ranked
        if other.window == element.window
        and not other.pixels
        and (other.navigation or not other.item or row_of(other) == row_of(element))
        and (other.interactive or other.role != pb.ROLE_TEXT or not element.interactive)
        and has_word(other.label)
        and len(other.label) <= _LONGEST_NEIGHBOUR
        and not is_volatile(other.label)
        and not same(other.label, element.label)
    )
    return list(dict.fromkeys(labels))


def _rivals(element: Element, screen: Screen) -> list[str]:
    """The nearest lookalikes, with "#" for any number."""
    own = element.label or element.icon_hint.replace("_", " ")
    role, interactive = element.role, element.interactive
    labels = {
        other.label
        for other in screen.elements
        if other.interactive == interactive and interchangeable(role, other)
    }
    masked = {mask_numbers(label) for label in labels if not same(label, element.label)}
    ranked = sorted(
        (-could_be_taken_for(mask_numbers(own), label), label)
        for label in masked
        if len(label) <= _LONGEST_RIVAL
    )
    return [label for score, label in ranked if score]
