"""Evaluates a text check inside the dialog, list, section, row or cell that it is about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from executor_svc.checks.comparing import compare, compare_shown, with_content
from executor_svc.checks.places import place_texts, texts_shown
from executor_svc.checks.text import (
    CUT_OFF,
    cover,
    is_cut_off,
    read_dialog,
    rows_of,
    without_caption,
)
from executor_svc.checks.unmarked import figure_lines, unmarked_texts
from executor_svc.checks.vocabulary import vocabulary
from trodden_core.cases.check_base import Reading, names_a_region
from trodden_core.cases.text_check import OF_ONE_VALUE, OPPOSITE_MODES, TextCheck
from trodden_core.cases.values import Values
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.datamodel.selectors import is_selector
from trodden_core.language.names import row_names
from trodden_core.language.page_parts import ONE_RESULT, Part, part_named
from trodden_core.language.part_finder import find_part, named, parts_of, says_empty
from trodden_core.language.phrases import complaints
from trodden_core.language.sides import sides_of
from trodden_core.screens.contents import VALUES, describe_part, is_covered, row_texts, value_texts
from trodden_core.screens.geometry import Box
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import contains, normalize, same, shorten, tidy
from trodden_core.text.negation import may_state
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import Region, Screen

_BOX = re.compile(r"(?: (?:card|box|tile|dialog|modal|popup)|卡片|弹窗|对话框)$", re.IGNORECASE)
_OF_THE_SEARCH = re.compile(
    r"\b(?:results?|match(?:es)?|hits) (?:for|of)\b|\b(?:your search|search(?:ed|ing)? for"
    r"|did you mean|\d+ (?:results?|match(?:es)?|hits))\b|^(?:search|query|results?|showing)\b.*:"
    r"|搜索|结果|找到|关键[词字]"
)
_OF_EMPTINESS = (r"^\s*$", r"\S")


def read_region(check: Check, screen: Screen, values: Values) -> Reading | None:
    """For a subject that the fixed words find, so that it needs no selector. Else None."""
    if not check.HasField("text") or not check.subject or check.each:
        return None
    if TextCheck(check).reads_the_dialog:
        return read_dialog(check.text, screen, values)
    if names_a_region(check.target) or is_selector(check.subject):
        return None
    subject = values.shown(check.subject)
    part, regions = part_named(subject), fixed_regions(check, screen, values)
    # What people call the header or the sidebar is often more than the box of that name.
    if regions and not sides_of(subject)[1] and not TextCheck(check).negative:
        place = _read_place(check, subject, screen, values) if _may_be_larger(regions) else None
        if place and place.held:
            return place
    if not regions and (captioned := _captioned(subject, screen)):
        return with_content(compare(check.text, captioned, values), f'it reads "{captioned[0]}"')
    if not regions:
        return None if check.HasField("target") else _read_place(check, subject, screen, values)
    readings = [_read(check.text, part, region, screen, values) for region in regions]
    if len({reading.held for reading in readings}) == 1:
        lists = [each for each in screen.regions if each.kind in LISTS and not each.peripheral]
        unnamed = part.kind in ("results", "list") and not part.name and regions[0].kind != "table"
        return replace(readings[0], guess=unnamed and len(lists) > 1)
    why = f'{len(regions)} parts of the screen fit "{subject}", and they differ'
    return Reading(False, f"{why}; {_advice(check, regions)}", guess=True)


def _may_be_larger(regions: list[Region]) -> bool:
    return all(region.kind == "section" for region in regions)


def fixed_regions(check: Check, screen: Screen, values: Values) -> list[Region]:
    part = part_named(values.shown(check.subject))
    if TextCheck(check).reads_a_region:
        return find_part(part, screen, vocabulary())
    return _find_by_name(check, part, screen) if check.subject else []


def read_part(check: Check, region: Region, structure: Structure, values: Values) -> Reading:
    """For a region that a selector or the planner has found."""
    screen, expected = structure.screen, check.text
    if region.kind not in ("row", *VALUES) and not _has_radios(structure, region, expected):
        return _read(expected, Part(region.kind, ""), region, screen, values)
    if is_covered(structure, region):
        return Reading(False, f"{describe_part(region)} lies under another element")
    if expected.mode != check_pb2.TEXT_MODE_ABSENT and is_cut_off(
        values.shown(expected.value), screen
    ):
        return Reading(False, CUT_OFF)
    if any(each.input_type == "password" for each in structure.elements(region)):
        return Reading(False, f"{describe_part(region)} masks its text")
    rows = (_row if region.kind == "row" else _value)(expected, region, structure, values)
    content = f'it reads "{shorten(rows[0], 160)}"' if rows[0] else "it is empty"
    reading = with_content(compare_shown(expected, rows, structure.within(region), values), content)
    # A row that has "Fern (new)" is neither "Fern" nor surely another.
    within = region.kind == "row" and may_state(rows[0], values.shown(expected.value))
    return replace(reading, refuted=reading.refuted and not within)


def _has_radios(structure: Structure, region: Region, expected: Check.Text) -> bool:
    radios = (each.role == tree_pb2.ROLE_RADIO for each in structure.elements(region))
    return expected.mode == check_pb2.TEXT_MODE_EXACT and any(radios)


def _row(expected: Check.Text, row: Region, structure: Structure, values: Values) -> list[str]:
    texts, lines = row_texts(structure, row), structure.lines(row)
    whole = "\n".join([*lines, *(t for t in texts if not any(t in line for line in lines))])
    if expected.mode in (check_pb2.TEXT_MODE_EXACT, check_pb2.TEXT_MODE_STARTS_WITH):
        return [whole, *(name for text in texts for name in row_names(text))]
    cells = [each for each in structure.within(row, *VALUES) if each.titles]
    return [whole, *(line for cell in cells for line in _with_caption(expected, cell, values))]


def _value(expected: Check.Text, region: Region, structure: Structure, values: Values) -> list[str]:
    texts = value_texts(structure, region)
    if expected.mode == check_pb2.TEXT_MODE_EXACT:
        texts = [name for text in texts for name in row_names(text)]
    return [*texts, *_with_caption(expected, region, values)]


def _with_caption(expected: Check.Text, region: Region, values: Values) -> list[str]:
    """For "Total: 10", unless the caption alone is what would be found."""
    found = Check.Text(value=expected.value, mode=OPPOSITE_MODES.get(expected.mode, expected.mode))
    caption = region.titles[0] if region.titles and region.text else ""
    lines = [f"{caption}{colon}{region.text}" for colon in (": ", ":", " ")]
    sought = expected if expected.mode != check_pb2.TEXT_MODE_ABSENT else found
    return lines if caption and not compare(sought, [f"{caption}:"], values).held else []


def read_unmarked(check: Check, screen: Screen, start: Screen, values: Values) -> Reading | None:
    """For words that nothing on the screen has. None if they are no such subject either."""
    if check.HasField("target") or is_selector(check.subject):
        return None
    if screen.HasField("dialog") and screen.covered_lines:
        return None
    subject = values.shown(check.subject)
    texts = figure_lines(subject, values.shown(check.text.value), screen)
    if not (texts := texts or unmarked_texts(subject, screen, start, TextCheck(check).negative)):
        return None
    reading = compare(check.text, texts, values)
    content = f'it reads "{shorten(" ".join(texts), 160)}"'
    return reading if reading.actual.startswith("found") else with_content(reading, content)


def _read_place(check: Check, subject: str, screen: Screen, values: Values) -> Reading | None:
    """Not where a control or a caption has those words, as a text area may be called 正文."""
    captions = (
        title for region in screen.regions if region.kind in VALUES for title in region.titles
    )
    if any(same(name, subject) for name in (*captions, *(e.label for e in screen.elements))):
        return None
    if (texts := place_texts(subject, screen, TextCheck(check).negative)) is None:
        return None
    return with_content(
        compare(check.text, texts, values), f'it reads "{shorten(" ".join(texts), 160)}"'
    )


def _read(check: Check.Text, part: Part, region: Region, screen: Screen, values: Values) -> Reading:
    rows = _rows(check, part, region, screen)
    if check.mode == check_pb2.TEXT_MODE_REGEX and check.value in _OF_EMPTINESS:
        rows = [" ".join(row for row in rows if not says_empty(row))]
    elif check.mode == check_pb2.TEXT_MODE_ABSENT and screen.covered_lines:
        hidden = ["\n".join(screen.obscured_lines)]
        if not compare(check, hidden, values).held:
            return Reading(False, "the text lies under another element")
    elif check.mode != check_pb2.TEXT_MODE_ABSENT and is_cut_off(values.shown(check.value), screen):
        return Reading(False, CUT_OFF)
    content = f'it reads "{shorten(" ".join(rows), 160)}"' if any(rows) else "it is empty"
    reading = compare_shown(check, rows, screen.regions, values)
    if reading.refuted and may_state("\n".join(rows), values.shown(check.value)):
        reading = replace(reading, refuted=False)
    found = reading.actual.startswith("found")
    return reading if found else with_content(reading, content)


def _rows(check: Check.Text, part: Part, region: Region, screen: Screen) -> list[str]:
    """What a list says of the search that filled it is none of its rows."""
    rows = rows_of(screen, region.start, region.end)
    if region.kind == "table" and not rows:
        # A cell that spans the table is no row, but the table shows it.
        box = Box.of(region.bounds)
        held = [each for each in screen.elements if box.has_centre_of(Box.of(each.bounds))]
        heads = (*region.titles, *region.columns)
        rows = [x for x in texts_shown(held, screen) if not any(contains(h, x) for h in heads)]
        rows = [row for row in rows if not says_empty(row)]
    if part.kind not in ("results", *LISTS):
        return rows
    if region.kind in LISTS and not region.guessed and len(rows) > 1:
        return rows
    if check.mode != check_pb2.TEXT_MODE_ABSENT:
        rows = _before_the_next_heading(rows, region, screen)
    # A result may say after its link how many matches it has.
    titles = tuple(f"{e.label} " for e in screen.elements if e.item and e.link and e.label)
    rows = [r for r in rows if r.startswith(titles) or not _OF_THE_SEARCH.search(normalize(r))]
    # With no rows to be seen, a sentence is the app's word on the search and no result.
    prose = region.kind not in (*LISTS, "article") and check.mode != check_pb2.TEXT_MODE_ABSENT
    links = {each.label for each in screen.elements if each.role == tree_pb2.ROLE_LINK}
    return [
        row
        for row in rows
        if not (prose and row.endswith((".", "!", "?", "。", "！", "？")))
        or row.split("\n")[0] in links
    ]


def _before_the_next_heading(rows: list[str], region: Region, screen: Screen) -> list[str]:
    """A heading of the same size as the part's own begins another part."""
    sizes = {
        each.label: each.bounds.bottom - each.bounds.top
        for each in screen.elements
        if each.role == tree_pb2.ROLE_HEADING
    }
    lead = screen.lines[max(0, region.start - 1) : region.start + 1]
    # A box that holds several headings has no title, and begins with its own.
    titles = region.titles or (lead[-1:] if region.kind not in LISTS else [])
    own = next((line for line in reversed(lead) if line in sizes and line in titles), None)
    return list(takewhile(lambda row: row == own or not own or sizes.get(row) != sizes[own], rows))


def _captioned(subject: str, screen: Screen) -> list[str]:
    """The 5 of "Result: 5"."""
    if normalize(subject).removeprefix("the ") not in ONE_RESULT:
        return []
    rows = (tidy(row) for row in rows_of(screen) if row not in screen.titles)
    return [tidy(value) for row in rows if (value := without_caption(row, subject)) != row]


def _find_by_name(check: Check, part: Part, screen: Screen) -> list[Region]:
    """For "the cart": the one region of that name, unless a field has the name too."""
    whole = (*OF_ONE_VALUE, check_pb2.TEXT_MODE_REGEX)
    if check.text.mode in whole and check.text.value not in _OF_EMPTINESS:
        return []
    name = part_named(_BOX.sub("", part.name)).name
    fields = (element for element in screen.elements if element.role in HOLD_A_VALUE)
    if any(vocabulary().same_meaning(field.label, name) for field in fields):
        return []
    content = [region for region in parts_of(screen) if region.kind != "navigation"]
    found = named(name, content, vocabulary(), exactly=True)
    return found if len(found) == 1 else []


def read_without_region(check: Check, screen: Screen, values: Values) -> Reading:
    """An app that says that it has no rows has no list to show either."""
    subject = values.shown(check.subject)
    is_a_list = part_named(subject).kind in ("results", *LISTS) or check.HasField("target")
    if screen.HasField("dialog") and screen.covered_lines:
        return Reading(False, f'"{subject}" may lie behind {cover(screen)}')
    empty = next((line for line in screen.lines if says_empty(line)), "")
    if empty and is_a_list:
        notices = {notice.text for notice in screen.notices if notice.announced}
        rest = [line for line in screen.lines if line not in notices]
        rest = [line for line in rest if not _OF_THE_SEARCH.search(normalize(line))]
        value = values.shown(check.text.value)
        gone = check.text.mode == check_pb2.TEXT_MODE_ABSENT and not may_state(
            "\n".join(rest), value
        )
        listed = any(r.kind in LISTS and not r.peripheral for r in screen.regions)
        if (gone or (value == r"^\s*$" and not listed)) and not complaints([empty]):
            return Reading(True, f'the screen says "{shorten(empty)}"')
    said = f' (the screen says "{shorten(empty)}")' if empty else ""
    why = f'"{subject}" was not found{said}, and the rest of the page does not stand in for it'
    return Reading(False, f"{why}; {_advice(check, screen.regions)}")


def _advice(check: Check, regions: Sequence[Region]) -> str:
    verb = "does not contain" if check.text.mode == check_pb2.TEXT_MODE_ABSENT else "contains"
    claim = f'{verb} "{check.text.value}"'
    content = (region for region in regions if not region.peripheral)
    titled = next((r for r in content if r.titles and r.kind in (*LISTS, "section")), None)
    example = f'the "{titled.titles[0]}" {titled.kind} {claim}, or ' if titled else ""
    return f"write, for example: {example}page {claim}"
