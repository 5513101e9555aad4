"""Finds what an assertion is about, with no knowledge of what is expected of it."""

import re
from collections.abc import Callable

from planner_svc.rules.checking import near_names
from planner_svc.rules.checking.attributes import attribute_parts
from planner_svc.rules.checking.subject_search import Reading, SubjectSearch
from planner_svc.rules.checking.subject_words import SubjectWords
from planner_svc.rules.locating.description import Description
from planner_svc.rules.locating.scoring import NEAR
from planner_svc.rules.locating.search import Match, Search
from planner_svc.rules.locating.special_controls import VALUED
from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText
from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import BUTTONS, HOLD_A_VALUE, INPUTS, TOGGLES
from trodden_core.identity import Clause, Naming
from trodden_core.identity.kinds import is_kind
from trodden_core.language.names import caption_names, covers, row_names
from trodden_core.language.page_parts import part_named
from trodden_core.language.part_finder import find_part
from trodden_core.language.phrases import speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.screens.contents import VALUES, Part, changed_to, choices, describe_part, shown_by
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import has_phrase, same
from trodden_core.text.negation import states
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import tree_pb2
from trodden_core.v1.planner_pb2 import LocateRequest, LocateResponse
from trodden_core.v1.screen_pb2 import Element, Region, Screen, Selector

_CERTAIN = 0.66
_READ = (pb.SOUGHT_TEXT, pb.SOUGHT_VALUE)
_OF_SOMETHING = re.compile(r' (?:of|for) |"s |的')
_MOST_TOKENS = 80
_A_HEADING = re.compile(r"^(?:the )?heading | heading$")
_ITS_ROWS = re.compile(r"^(?:rows|items|entries|records) (?:in|of) |[中里]的(?:记录|行|项)$")
_OPERATOR = re.compile(r"is|contains|equals|=|是|为|等于|包含")
_CURRENT_TAB = re.compile(
    r"(?:the )?(?:currently )?(?:selected|active|current|open|highlighted) tab"
    r"|(?:当前|选中|激活)+的?(?:标签页?|选项卡|页签)"
)


def locate(request: LocateRequest) -> LocateResponse:
    screen = request.screen
    if len(request.description) > MAX_LENGTH:
        reason = f"a description may have at most {MAX_LENGTH:,} characters"
        return LocateResponse(doubtful=range(len(screen.elements)), reason=reason)
    masked = MaskedText(request.description, request.variables)
    if _CURRENT_TAB.fullmatch(masked.text.lower()):
        tabs = [e for e in screen.elements if e.role == tree_pb2.ROLE_TAB and e.state.selected]
        reply = _reply([*tabs], screen)
        reply.every.CopyFrom(Selector(role=tree_pb2.ROLE_TAB, states=["selected"]))
        return reply
    # A page says which of its fields have several lines, so "the editor" is no search box.
    if screen.whole_page and masked.text.lower() in lexicon().grammar["multiline"]:
        return _reply([each for each in screen.elements if is_kind(each, "multiline")], screen)
    words = SubjectWords(masked)
    search = SubjectSearch(words, screen, many=request.sought == pb.SOUGHT_MANY)
    found = search.readings() if 0 < len(words.all) <= _MOST_TOKENS else []
    if is_a_heading := _A_HEADING.search(masked.text.lower()):
        found = [each for each in found if not each.way.row]
    if any(near_names.is_titled(each.parts[0], words.text) for each in found):
        found = [
            each for each in found if not near_names.is_its_singular(each.parts[0], words.text)
        ]
    found = [each for each in found if not near_names.only_counts_them(each.parts[0], words.text)]
    ranks = [(_rank(each, request.sought, search.structure), each) for each in found]
    ranked = [(rank, each) for rank, each in ranks if rank is not None]
    if sure := [(rank, each) for rank, each in ranked if rank < _AFTER_ELEMENTS]:
        return _best(sure, search.structure, request.sought)
    part = part_named(_ITS_ROWS.sub("", masked.fill(request.description)))
    if part.kind and (regions := [r for r in find_part(part, screen, lexicon()) if r.id]):
        return _reply([*regions], screen)
    # A heading or a link does not stand in for the list that it names.
    by_element = request.sought != pb.SOUGHT_MANY and not (part.kind and request.sought in _READ)
    reply = _elements(request, masked) if by_element else LocateResponse()
    if request.sought in _READ:
        own = [at for at in reply.elements if _may_be_read(screen.elements[at], words, search)]
        reply = reply if len(own) == len(reply.elements) else LocateResponse(elements=own)
    if is_a_heading:
        reply = _only_headings(reply, search.structure)
    labels = (screen.elements[at].label for at in reply.elements)
    only_named = request.sought != pb.SOUGHT_UNSPECIFIED and all(
        any(len(each.tokens) == len(words.all) for each in words.caption(label)) for label in labels
    )
    # A part that has the very words goes before an element that is only like them.
    alike = request.sought in _READ and not any(
        has_phrase(screen.elements[at].label, words.text) for at in reply.elements
    )
    no_toggle = request.sought == pb.SOUGHT_TOGGLE and not any(
        screen.elements[at].role in TOGGLES for at in reply.elements
    )
    if ranked and (not reply.elements or only_named or alike or no_toggle):
        return _best(ranked, search.structure, request.sought)
    if request.sought in _READ and not reply.elements and len(words.all) <= _MOST_TOKENS:
        parts = _distinct(attribute_parts(words, search.structure), search.structure)
        reply = _reply(parts, screen) if parts else reply
    if not reply.elements and request.sought == pb.SOUGHT_UNSPECIFIED:
        names_a_kind = bool(words.rest(frozenset()).nouns)
        reply = _texts(masked.value(masked.text), screen, in_part=not names_a_kind) or reply
    reply.reason = reply.reason or "nothing fits it"
    return reply


_AFTER_ELEMENTS = 10
"""A reading of this rank or more counts only where no element is described by the words."""


def _rank(reading: Reading, sought: pb.Sought.ValueType, structure: Structure) -> int | None:
    """How well a thing suits what is sought, from 0. None if it does not."""
    part, late = reading.parts[0], _AFTER_ELEMENTS * (not reading.by_noun)
    if isinstance(part, Element):
        if reading.is_value:
            return 0 if (sought == pb.SOUGHT_MANY) == bool(reading.every) else None
        if sought == pb.SOUGHT_MANY:
            return 1 if reading.by_noun else None
        if part.role in HOLD_A_VALUE and sought in (*_READ, pb.SOUGHT_FIELD):
            return 0
        fits = sought != pb.SOUGHT_TOGGLE or part.role in TOGGLES
        late_too = sought in _READ and not reading.by_noun and _only_leads(part, sought, structure)
        return _AFTER_ELEMENTS + 1 + late_too if fits else None
    if sought in _READ and _is_a_menu_entry(reading, part, structure):
        return None
    one = part.kind in VALUES and not reading.every
    match sought:
        case pb.SOUGHT_MANY:
            if reading.every or part.kind in LISTS:
                return 0
            if part.kind == "cell" and reading.way.row and part.text.isdecimal():
                return 2
            return None if part.kind in ("row", "cell") else 2 + (part.kind != "value")
        case pb.SOUGHT_TEXT if one and part.guessed and structure.holders(part, "row"):
            return late + 2
        case pb.SOUGHT_TEXT | pb.SOUGHT_VALUE if one:
            return 0
        case pb.SOUGHT_VALUE if not reading.by_noun and not reading.way.positional:
            # "Status is Open" is not true of a section that merely lists Open.
            single = reading.every or len(structure.lines(part)) <= 1 + (part.kind == "row")
            return late + 1 if single or choices(structure, part) else None
        case pb.SOUGHT_CONTROL | pb.SOUGHT_TOGGLE:
            return (
                _AFTER_ELEMENTS + 2
                if not reading.every and _controls(structure, part, sought)
                else None
            )
        case pb.SOUGHT_FIELD if reading.every:
            return None
    return 1 if reading.way.positional else late + 1 + bool(reading.every)


def _only_leads(element: Element, sought: pb.Sought.ValueType, structure: Structure) -> bool:
    """A control with no figure is no value, and the link to this very page is not its content."""
    if element.role not in BUTTONS or any(map(str.isdigit, element.label)):
        return False
    is_the_page = any(has_phrase(title, element.label) for title in structure.screen.titles)
    return sought == pb.SOUGHT_VALUE or (is_the_page and _in_a_menu(element, structure))


def _is_a_menu_entry(reading: Reading, part: Region, structure: Structure) -> bool:
    """The entry "Orders" only leads to the orders, so no order is absent from it."""
    if part.kind != "row" or reading.by_noun or reading.way.positional:
        return False
    held = structure.elements(part)
    return bool(held) and all(each.role in BUTTONS and _in_a_menu(each, structure) for each in held)


def _in_a_menu(element: Element, structure: Structure) -> bool:
    return element.navigation or any(each.peripheral for each in structure.holders(element))


def _controls(structure: Structure, region: Region, sought: pb.Sought.ValueType) -> list[Element]:
    """The control of a cell or a captioned value, as in "Active of Fern is checked"."""
    held = structure.elements(region) if region.kind in VALUES else []
    if sought == pb.SOUGHT_TOGGLE:
        return [each for each in held if each.role in TOGGLES]
    return [each for each in held if each.interactive or each.state.disabled]


def _best(
    ranked: list[tuple[int, Reading]], structure: Structure, sought: pb.Sought.ValueType
) -> LocateResponse:
    def order(rank: int, reading: Reading) -> tuple[int, ...]:
        part = reading.parts[0]
        around = [*structure.holders(part), *([part] if isinstance(part, Region) else [])]
        in_any_row = not reading.way.row and any(each.kind == "row" for each in around)
        beside = any(each.peripheral for each in around[:1] + around[-1:])
        return rank, reading.way.cost, beside, in_any_row and not reading.every

    least = min(order(*each) for each in ranked)
    best = [reading for rank, reading in ranked if order(rank, reading) == least]
    screen, first = structure.screen, best[0]
    parts = _distinct([part for each in best for part in each.parts], structure)
    if sought in (pb.SOUGHT_CONTROL, pb.SOUGHT_TOGGLE):
        held = ([p] if isinstance(p, Element) else _controls(structure, p, sought) for p in parts)
        parts = [control for each in held for control in each]
    elif sought in _READ and not first.every:
        parts = _without_headers(parts, structure)
        parts = [_with_the_value(part, screen) for part in _present(parts)]
    reply = _reply(parts, screen)
    reply.positional = first.way.positional
    if first.every:
        if any((each.every, each.way.scope) != (first.every, first.way.scope) for each in best):
            return LocateResponse(reason="several lists or columns fit it; name one")
        reply.every.CopyFrom(first.every)
        if first.way.scope:
            reply.scope = [each.id for each in screen.regions].index(first.way.scope.id)
    return reply


def _distinct(parts: list[Part], structure: Structure) -> list[Part]:
    """Of parts that hold one another: the field in a captioned value, else the outermost."""
    unique = list({part.SerializeToString(): part for part in parts}.values())
    holding = {outer.id for part in unique for outer in structure.holders(part, *VALUES)}
    kept = [part for part in unique if isinstance(part, Element) or part.id not in holding]
    ids = {part.id for part in kept if isinstance(part, Region)}
    return [part for part in kept if ids.isdisjoint(outer.id for outer in structure.holders(part))]


def _without_headers(parts: list[Part], structure: Structure) -> list[Part]:
    """A list's row of column headers may be marked up as a list of its own, just before it."""
    if len(parts) == 2 and all(isinstance(p, Region) and p.kind in LISTS for p in parts):
        head, body = sorted((p for p in parts if isinstance(p, Region)), key=lambda p: p.start)
        worded = not any(map(str.isdigit, "".join(structure.lines(head))))
        if head.end == body.start and len(structure.rows(head)) == 1 and worded:
            return [body]
    return parts


def _present(parts: list[Part]) -> list[Part]:
    """One value for those that a page shows twice, or again in a log of its changes."""
    values = [part for part in parts if isinstance(part, Region) and part.kind == "value"]
    now = [each for each in values if changed_to(each.text) == each.text] or values
    return [now[0]] if len(values) == len(parts) and len({v.text for v in now}) == 1 else parts


def _with_the_value(part: Part, screen: Screen) -> Part:
    """In "Owner [is] [bob]" the caption names a select, and the value is in the field after it."""
    if not (isinstance(part, Element) and part.options and _OPERATOR.fullmatch(part.value.lower())):
        return part
    box = Box.of(part.bounds)
    later = (e for e in screen.elements if e.role in HOLD_A_VALUE and e.bounds.left >= box.right)
    return next((each for each in later if Box.of(each.bounds).level_with(box)), part)


def _reply(parts: list[Part], screen: Screen) -> LocateResponse:
    regions = {part.id for part in parts if isinstance(part, Region)}
    elements = [part for part in parts if isinstance(part, Element)]
    return LocateResponse(
        elements=[at for at, each in enumerate(screen.elements) if elements and each in elements],
        regions=[at for at, each in enumerate(screen.regions) if each.id in regions],
        reason=f"found {', '.join(map(describe_part, parts[:3]))}" if parts else "nothing fits it",
    )


def _may_be_read(element: Element, words: SubjectWords, search: SubjectSearch) -> bool:
    """A column's header is not its cell, and the price of one thing is not that of another."""
    if speaks_of(words.text, "caption"):
        return True
    structure = search.structure
    captions = [name for each in structure.holders(element, *LISTS) for name in each.columns]
    captions += [name for each in structure.holders(element, "value") for name in each.titles]
    is_caption = any(same(name, own) for name in captions for own in caption_names(element.label))
    if (
        is_caption
        and element.role not in HOLD_A_VALUE
        and not speaks_of(words.text, *near_names.CONTROLS)
    ):
        return False
    if near_names.is_only_in_its_tooltip(element, words) or near_names.captions_another_thing(
        element, words
    ):
        return False
    counted = frozenset(at for place in words.places for at in place.tokens)
    nouns = words.rest(counted).nouns
    # A row that the regions do not give is that of another list.
    of_a_row = counted and nouns and all(kinds & {"row", "result", "list"} for kinds in nouns)
    if of_a_row and structure.holders(element, "row"):
        return False
    around = [name for each in structure.holders(element) for name in (*each.titles, *each.keys)]
    own = [element.label, element.key, element.icon_hint, element.section, *element.aliases]
    known = " ; ".join([*own, *element.row, *around, *structure.screen.titles])
    if not all(has_phrase(known, quotation) for quotation in words.quotations):
        return False
    return (
        not _OF_SOMETHING.search(words.text)
        or bool(counted)
        or all(
            covers(known, words.written(tokens), lexicon())
            for tokens in words.rest(counted).unknown
        )
    )


def _only_headings(reply: LocateResponse, structure: Structure) -> LocateResponse:
    """A link to a page is not that page's heading."""

    def may_head(at: int) -> bool:
        element = structure.screen.elements[at]
        sections = structure.holders(element, "section", "form", "article", "dialog")
        titles = [*structure.screen.titles, *(t for each in sections for t in each.titles)]
        return not element.interactive or element.role in HOLD_A_VALUE or element.label in titles

    if all(map(may_head, reply.elements)):
        return reply
    return LocateResponse(elements=filter(may_head, reply.elements))


def _texts(words: str, screen: Screen, *, in_part: bool) -> LocateResponse | None:
    """Unquoted words may be a text of the page, but "Press the Save button" is no Save button."""
    tests: list[Callable[[str], bool]] = [
        lambda label: any(same(n, words) for n in (*row_names(label), *caption_names(label))),
        lambda label: in_part and states(label, words),
    ]
    for fits in tests:
        if found := [each for each in screen.elements if fits(shown_by(each))]:
            return _reply([*found], screen)
    return None


def _elements(request: LocateRequest, masked: MaskedText) -> LocateResponse:
    """The elements that the words describe, as they would in an intent."""
    naming = Naming(Clause.of(f"tap {masked.quoted(masked.text)}", masked.fill), request.screen)
    kind = Description(naming.found).kind()
    is_read = request.sought in _READ

    def bias(element: Element) -> float:
        if request.sought == pb.SOUGHT_TOGGLE:
            return 0.3 * (element.role in TOGGLES)
        if is_read or request.sought == pb.SOUGHT_FIELD:
            return 0.1 * (element.role in INPUTS) + 0.15 * (is_read and not element.interactive)
        return 0.0

    def is_sure(match: Match) -> bool:
        literal = same(match.element.label, masked.value(masked.text))
        return literal or (match.grade >= _CERTAIN and _can_be(match.element, kind))

    def named(element: Element) -> bool:
        # A text that is read holds its value as well as its name.
        if is_read and not element.interactive:
            return naming.other_row(element) is None
        return naming.objection(element) is None

    result = Search(naming, bias=bias, named=named).result
    sure = [match for match in result.best if is_sure(match)]
    if result.one and result.one in sure:
        sure = [result.one]
    doubtful = [
        match
        for match in (*result.best, *result.near)
        if not sure and match.grade > NEAR and not match.elsewhere and _may_be(match.element, kind)
        if naming.other_row(match.element) is None
    ]
    found = ", ".join(describe_element(match.element) for match in (sure or doubtful)[:3])
    return LocateResponse(
        elements=[match.index for match in sure],
        doubtful=[match.index for match in doubtful],
        positional=any(match.positional for match in sure),
        reason=f"found {found}" if sure else f"it may be {found}" if found else "nothing fits it",
    )


def _can_be(element: Element, kind: str) -> bool:
    if kind in VALUED:
        return is_kind(element, kind) or (kind == "multiline" and element.role in INPUTS)
    if kind in near_names.CONTROLS:
        usable = element.interactive or element.state.disabled or is_kind(element, kind)
        return element.role not in INPUTS and (usable or element.role == tree_pb2.ROLE_IMAGE)
    return True


def _may_be(element: Element, kind: str) -> bool:
    """Apps make buttons of plain text, but not of a heading, and no field is a button."""
    if kind in near_names.CONTROLS:
        is_title = element.role == tree_pb2.ROLE_HEADING and not element.interactive
        return element.role not in INPUTS and not is_title
    return kind not in VALUED or element.interactive
