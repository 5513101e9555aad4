"""What is kept about an element beside its selector: little, and nothing that varies by run."""

from itertools import islice

from perception_svc.finding.likeness import could_be_taken_for, interchangeable
from perception_svc.finding.looks import lookalike
from perception_svc.wording import distinct, stable_key, volatile, wordy
from trodden_core.text import mask_numbers, same
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Fingerprint, Screen, Selector

MOST_NEIGHBOURS = 2
MOST_RIVALS = 6
_LONGEST_NEIGHBOUR = 30
_LONGEST_RIVAL = 60
_REACH = 4


def fingerprint(
    position: int, selector: Selector, screen: Screen, *, numbers_matter: bool
) -> Fingerprint:
    element = screen.elements[position]
    by_place = bool(selector.item)
    known = Fingerprint(place=place(element))
    if not selector.key and not by_place:
        known.key = stable_key(element.key)
    if not selector.icon and not (by_place and element.pixels):
        known.icon = element.icon_hint
    if element.pixels and not selector.name and not by_place:
        known.label = element.label
    if not by_place and _looks_unlike_others(position, selector, screen):
        known.look = element.look
    if not by_place or selector.name:
        known.link = link_shape(element.link)
        # With its own label as a rival, the same words with another number are another thing.
        own = [mask_numbers(element.label)] * numbers_matter
        known.rivals.extend(distinct([*own, *_rivals(element, screen)])[:MOST_RIVALS])
    if not selector.section and not volatile(element.section) and len(element.section) <= 40:
        known.section = element.section
    if not by_place and not selector.row:
        known.near.extend(neighbours(position, screen)[:MOST_NEIGHBOURS])
    return known


def _looks_unlike_others(position: int, selector: Selector, screen: Screen) -> bool:
    """Of two that look alike, the one that is left must not be taken for the other."""
    element = screen.elements[position]
    among = (n for n, e in enumerate(screen.elements) if not selector.row or _same_row(e, element))
    return bool(element.look) and lookalike(element.look, screen.elements, among) == position


def place(element: Element) -> str:
    across = "left" if element.x < 1 / 3 else "right" if element.x > 2 / 3 else ""
    down = "top" if element.y < 1 / 3 else "bottom" if element.y > 2 / 3 else ""
    return f"{down} {across}".strip() or "middle"


def link_shape(link: str) -> str:
    """An address without its query and numbers. Empty if it says nothing of where it leads."""
    path = mask_numbers(link.partition("?")[0])
    return path if wordy(path) and not path.startswith("javascript:") and len(path) <= 80 else ""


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
        and (other.navigation or not other.item or _same_row(other, element))
        and (other.interactive or other.role != pb.ROLE_TEXT or not element.interactive)
        and wordy(other.label)
        and len(other.label) <= _LONGEST_NEIGHBOUR
        and not volatile(other.label)
        and not same(other.label, element.label)
    )
    return list(dict.fromkeys(labels))


def _same_row(one: Element, other: Element) -> bool:
    return (one.list, one.item) == (other.list, other.item)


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
    return [label for likeness, label in ranked if likeness]
