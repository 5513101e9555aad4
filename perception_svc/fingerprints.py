"""What is kept about an element beside its selector: little, and nothing that varies by run."""

from perception_svc.likeness import could_be_taken_for, interchangeable
from perception_svc.wording import distinct, mask_numbers, stable_key, volatile, wordy
from trodden_core.text import normalize, same
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Fingerprint, Screen, Selector

MOST_NEIGHBOURS = 2
MOST_RIVALS = 6
_LONGEST_NEIGHBOUR = 30
_LONGEST_RIVAL = 60
_REACH = 4


def fingerprint(
    element: Element, selector: Selector, screen: Screen, *, numbers_matter: bool
) -> Fingerprint:
    by_place = bool(selector.item)
    known = Fingerprint(place=place(element))
    if not selector.key and not by_place:
        known.key = stable_key(element.key)
    if not selector.icon:
        known.icon = element.icon_hint
    if not by_place or selector.name:
        known.link = link_shape(element.link)
        # With its own label as a rival, the same words with another number are another thing.
        own = [mask_numbers(element.label)] * numbers_matter
        known.rivals.extend(distinct([*own, *_rivals(element, screen)])[:MOST_RIVALS])
    if not selector.section and not volatile(element.section) and len(element.section) <= 40:
        known.section = element.section
    if not by_place and not selector.row:
        known.near.extend(neighbours(element, screen)[:MOST_NEIGHBOURS])
    return known


def place(element: Element) -> str:
    across = "left" if element.x < 1 / 3 else "right" if element.x > 2 / 3 else ""
    down = "top" if element.y < 1 / 3 else "bottom" if element.y > 2 / 3 else ""
    return f"{down} {across}".strip() or "middle"


def link_shape(link: str) -> str:
    """An address without its query and numbers. Empty if it says nothing of where it leads."""
    path = mask_numbers(link.partition("?")[0])
    return path if wordy(path) and not path.startswith("javascript:") and len(path) <= 80 else ""


def neighbours(element: Element, screen: Screen) -> list[str]:
    """The labels around it, nearest first. Other rows of a list are data, and are left out."""
    position = next(n for n, other in enumerate(screen.elements) if other.id == element.id)
    around = screen.elements[max(0, position - _REACH) : position + _REACH + 1]
    start = max(0, position - _REACH)
    ranked = sorted(enumerate(around, start), key=lambda pair: abs(pair[0] - position))
    labels = (
        other.label
        for _, other in ranked
        if other.window == element.window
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
    found: dict[str, tuple[float, str]] = {}
    for other in screen.elements:
        if not other.label or len(other.label) > _LONGEST_RIVAL or same(other.label, element.label):
            continue
        if other.interactive != element.interactive or not interchangeable(element.role, other):
            continue
        if likeness := could_be_taken_for(own, other.label):
            label = mask_numbers(other.label)
            found.setdefault(normalize(label), (-likeness, label))
    return [label for _, label in sorted(found.values())]
