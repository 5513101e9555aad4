"""Finds a recorded target on a screen, and generates the selector for an element."""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import Any

from perception_svc.locating.appearance import ALIKE, similarity
from perception_svc.locating.fingerprints import clues, fingerprint, row_words
from perception_svc.locating.matching import Matcher, at_item, by_tree
from perception_svc.locating.region_selectors import describe_region, enclosing
from perception_svc.texts import caption, has_word, is_volatile, numbers, stable_key
from trodden_core.datamodel.roles import DIALOGS, FORM_CONTROLS
from trodden_core.datamodel.selectors import (
    ROW_SEPARATOR,
    SelectorError,
    format_selector,
    is_node,
    names_something,
)
from trodden_core.identity.controls import may_change_data
from trodden_core.identity.healing import COUNTED, Recorded, names_its_row
from trodden_core.language.counting import Ordinal, ordinal
from trodden_core.lexicon import lexicon
from trodden_core.text import has_phrase, mask_numbers, normalize, same
from trodden_core.v1.perception_pb2 import (
    DescribeAllResponse,
    DescribeRequest,
    FindRequest,
    FindResponse,
)
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target

_LONGEST_TEXT = 80
_MOST_DESCRIBED = 500
_NEAR = ("neighbours", "neighbour")
_Fields = dict[str, Any]


def find(request: FindRequest) -> FindResponse:
    try:
        if is_node(request.selector):
            from perception_svc.locating.nodes import find_node

            return FindResponse(
                css_matches=find_node(request.tree, request.screen, request.selector)
            )
        return _find(request, Matcher(request.screen, uploading=request.uploading))
    except SelectorError as error:
        return FindResponse(problem=str(error))


def _find(request: FindRequest, matcher: Matcher) -> FindResponse:
    selector, elements = request.selector, matcher.pool(request.selector)
    recorded = Recorded(Target(selector=selector, fingerprint=request.fingerprint), request.screen)
    response = FindResponse(covered_elements=matcher.covered(selector))
    if matcher.answer_to(selector) is not None:
        response.css_matches.extend(elements[at] for at in matcher.elements(selector))
        return response
    found = [at for at in matcher.elements(selector) if not _is_another(recorded, elements[at])]
    if not (found and selector.index and _miscounts(recorded, request.look, found[0])):
        response.elements.extend(found)
    response.regions.extend(matcher.regions(selector))
    return response


def _is_another(recorded: Recorded, element: Element) -> bool:
    """Whether the fingerprint shows that an element which fits the selector is not the one."""
    if recorded.other_row(element):
        return True
    if recorded.selector.name or not recorded.icon or element.icon_hint == recorded.icon:
        return False
    return bool(element.label or element.icon_hint) and not recorded.sameness(element)


def _miscounts(recorded: Recorded, look: str, position: int) -> bool:
    """Whether the fingerprint is that of another twin than the one that was counted to."""
    elements, known = recorded.screen.elements, recorded.known
    if look and similarity(look, elements[position].look) >= ALIKE:
        return False
    # A node may have been given a new picture. What is only drawn has nothing but its picture.
    if look and (
        elements[position].drawn or any(similarity(look, e.look) >= ALIKE for e in elements)
    ):
        return True
    if known.place in ("", COUNTED):
        return False
    twins = Matcher(recorded.screen).counted(recorded.selector)
    shared = {at: set(clues(recorded, at)) for at in twins}
    if known.section and "section" not in shared[position]:
        return True
    if known.near and not recorded.selector.row and shared[position].isdisjoint(_NEAR):
        return True
    return any(
        (other - shared[position]) & {"id", "link", "neighbours"} for other in shared.values()
    )


def describe(request: DescribeRequest) -> Target:
    matcher = Matcher(request.screen)
    if request.HasField("region"):
        region = request.screen.regions[request.region]
        selector = describe_region(matcher, region, request.anchors, positional=request.positional)
        return Target(selector=selector)
    element = request.screen.elements[request.element]
    if element.pixels and not element.drawn:
        # Where the tree can name it, a replay needs no screenshot.
        target = _describe(request, matcher, by_tree(element))
        if (target.selector.key or target.selector.item) and not target.selector.index:
            return target
    return _describe(request, matcher, element)


def describe_all(screen: Screen) -> DescribeAllResponse:
    matcher, response = Matcher(screen), DescribeAllResponse(screen=screen)
    for at, element in enumerate(response.screen.elements[:_MOST_DESCRIBED]):
        element.selector = format_selector(selector_of(matcher, at))
    for at, region in enumerate(response.screen.regions[:_MOST_DESCRIBED]):
        if region.kind != "section" or region.titles or any(map(stable_key, region.keys)):
            region.selector = format_selector(describe_region(matcher, screen.regions[at]))
    return response


def selector_of(matcher: Matcher, position: int) -> Selector:
    """For a person to write in a step, so with no step's words to go by."""
    element = matcher.screen.elements[position]
    if not element.drawn and stable_key(element.key):
        element = by_tree(element)
    required, optional = _by_meaning(element, matcher.screen, ())
    required |= {"role": element.role, "dialog": element.window in DIALOGS}
    return _shortest(matcher, position, required | {"pixels": element.pixels}, optional)


def _describe(request: DescribeRequest, matcher: Matcher, element: Element) -> Target:
    screen, position, anchors = request.screen, request.element, request.anchors
    # The "Second" of the row "Second post" counts nothing.
    titled = any(ordinal(text) and _is_given(text, element, anchors) for text in element.row)
    positional = request.positional and not titled
    asked = next(filter(None, map(ordinal, anchors)), None) if positional else None
    by_row = positional and element.item > 0 and not element.navigation
    quoted = any(numbers(anchor) & numbers(element.label) for anchor in anchors)
    if by_row:
        required, optional = _by_position(element, screen, asked, quoted=quoted)
    else:
        required, optional = _by_meaning(element, screen, anchors)
    if _names_its_section(element, screen, anchors):
        required["section"] = element.section
    required |= {"role": element.role, "dialog": element.window in DIALOGS}
    required["pixels"] = element.pixels
    selector = asked and _as_counted(matcher, position, required, asked.number)
    by_place = by_row or bool(selector)
    if not selector:
        selector = _shortest(matcher, position, required, optional)
        if request.reading and not quoted and not by_row:
            selector = _for_reading(matcher, position, required, optional) or selector
    known = fingerprint(position, selector, screen, numbers_matter=quoted, by_place=by_place)
    if selector.row and not element.pixels and may_change_data(element):
        known.row_words.extend(row_words(element, selector, anchors))
    return Target(selector=selector, fingerprint=known)


def _for_reading(
    matcher: Matcher, position: int, required: _Fields, optional: _Fields
) -> Selector | None:
    """`text[name=Total: $#]`, if that still names it alone and is not how its row is known."""
    element = matcher.screen.elements[position]
    if not numbers(element.label) or element.role in FORM_CONTROLS or names_its_row(element):
        return None
    masked = required | {"name": mask_numbers(element.label)}
    if not has_word(element.label) and optional["key"]:
        masked["key"] = optional["key"]
    selector = _shortest(matcher, position, masked, optional)
    return None if selector.index else selector


def _by_meaning(
    element: Element, screen: Screen, anchors: Sequence[str]
) -> tuple[_Fields, _Fields]:
    key, (row, named) = stable_key(element.key), _row(element, screen, anchors)
    required: _Fields = {}
    rambling = element.role in FORM_CONTROLS and len(element.label) > _LONGEST_TEXT and (key or row)
    if element.label and not rambling:
        required["name"] = element.label
    elif key and not element.pixels:
        required["key"] = key
    elif element.icon_hint:
        required["icon"] = element.icon_hint
    if row and (named or not names_its_row(element)):
        required["row"] = row
    optional = {"row": row, "section": _section(element), "key": key, "icon": element.icon_hint}
    return required, optional


def _by_position(
    element: Element, screen: Screen, asked: Ordinal | None, *, quoted: bool
) -> tuple[_Fields, _Fields]:
    """Only what the step gave, or what every row would share, may be named."""
    number, item = element.list, element.item
    others = [e for e in screen.elements if e.list == number and e.item != item]
    shared_label = any(same(other.label, element.label) for other in others)
    shared_key = not others or any(other.key == element.key for other in others)
    key = stable_key(element.key) if shared_key else ""
    required: _Fields = {"item": element.item}
    command = element.interactive and not others and not is_volatile(element.label)
    if asked and _gives_its_name(asked, element, screen):
        as_written = quoted or shared_label
        required["name"] = element.label if as_written else mask_numbers(element.label)
    elif not names_its_row(element):
        if element.label and (shared_label or command or element.label not in element.row):
            required["name"] = element.label
        elif element.icon_hint and not (key and element.pixels):
            required["icon"] = element.icon_hint
        elif key:
            required["key"] = key
    if asked and (named := _given_texts(element, [asked.clause])):
        required["row"] = ROW_SEPARATOR.join(named)
    return required, {"section": _section(element), "key": key}


def _gives_its_name(asked: Ordinal, element: Element, screen: Screen) -> bool:
    """As "the last Priority link" does, and "the first invoice" on the page Invoices does not."""
    in_part = asked.name and has_phrase(element.label, asked.name)
    titled = asked.is_of((*screen.titles, element.section))
    return has_phrase(asked.clause, element.label) or bool(in_part and not titled)


def _as_counted(matcher: Matcher, position: int, required: _Fields, number: int) -> Selector | None:
    """Counts as the step did: rows or namesakes, and from the start or from the end."""
    tried = []
    if "item" in required and at_item(matcher.screen.elements, [position], number):
        tried.append(Selector(**required))
        tried[-1].item = number
    if names_something(namesakes := Selector(**required)):
        namesakes.item, namesakes.index = 0, number
        tried.append(namesakes)
    return next((each for each in tried if matcher.elements(each) == [position]), None)


def _section(element: Element) -> str:
    return "" if is_volatile(element.section) else element.section


def _names_its_section(element: Element, screen: Screen, anchors: Sequence[str]) -> bool:
    """Whether the step chose it by a heading that is not the whole screen's."""
    section = element.section
    if not section or any(same(section, title) for title in (*screen.titles, screen.dialog.title)):
        return False
    if any(has_phrase(text, section) for text in (element.label, *element.row)):
        return False
    own = numbers(section) - numbers(" ".join([element.label, *element.row]))
    return any(has_phrase(anchor, section) or own & numbers(anchor) for anchor in anchors)


def _row(element: Element, screen: Screen, anchors: Sequence[str]) -> tuple[str, bool]:
    """The texts that name its row, and whether the step gave them.

    They are all that the step gave, and one more where those fit another row too.
    """
    texts = [text for text in element.row if not same(caption(text), element.label)]
    named = _given_texts(element, anchors)
    number, item = element.list, element.item
    others = {e.item: e for e in screen.elements if e.list == number and e.item != item}
    rows = (set(map(normalize, other.row)) for other in others.values())
    alike = [row for row in rows if row.issuperset(map(normalize, named))]
    asked = set(lexicon().words(" ".join(anchors))) - set(lexicon().words(element.label))

    def weakness(text: str) -> tuple[bool, ...]:
        leading = text == element.row[0] and has_word(text)
        return (
            any(normalize(text) in row for row in alike),
            asked.isdisjoint(lexicon().words(text)),
            len(text) > _LONGEST_TEXT,
            is_volatile(text) and not leading,
        )

    best = min((text for text in texts if text not in named), key=weakness, default="")
    tells = not named or (alike and not names_its_row(element) and not weakness(best)[0])
    return ROW_SEPARATOR.join([*named, best] if best and tells else named), bool(named)


def _given_texts(element: Element, anchors: Sequence[str]) -> list[str]:
    others = (text for text in element.row if not same(caption(text), element.label))
    return [text for text in others if _is_given(text, element, anchors)]


def _is_given(text: str, element: Element, anchors: Sequence[str]) -> bool:
    """Whether the step spells it out, other than as a part of a longer text of the element."""
    longer = [t for t in (element.label, *element.row) if not same(t, text) and has_phrase(t, text)]
    return any(
        has_phrase(anchor, text) and not any(has_phrase(anchor, t) for t in longer)
        for anchor in anchors
    )


def _shortest(matcher: Matcher, position: int, required: _Fields, optional: _Fields) -> Selector:
    extras = {name: value for name, value in optional.items() if value and name not in required}
    subsets = (each for n in range(len(extras) + 1) for each in combinations(extras.items(), n))
    plain = [required | dict(chosen) for chosen in subsets]
    holders = enclosing(matcher, matcher.screen.elements[position])
    within = (fields | holder for holder in holders for fields in plain)
    for selector in (Selector(**fields) for fields in chain(plain, within)):
        # A bare `button` would fit whichever button is left on another day.
        specific = names_something(selector) or selector.item or selector.role in FORM_CONTROLS
        if specific and matcher.elements(selector) == [position]:
            return selector
    selector = min((Selector(**each) for each in plain), key=lambda s: len(matcher.counted(s)))
    selector.index = matcher.counted(selector).index(position) + 1
    return selector
