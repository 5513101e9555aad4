"""The rows, cells or elements that a check on several things goes through."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from trodden_core.cases.check_base import CheckKind, Observer, Reading, Subject
from trodden_core.datamodel.selectors import kind_word
from trodden_core.language.names import covers
from trodden_core.language.page_parts import part_named
from trodden_core.language.part_finder import is_messages, main_lists, says_empty
from trodden_core.language.phrases import complaints
from trodden_core.screens.contents import (
    VALUES,
    Part,
    as_drawn,
    describe_part,
    is_covered,
    own_lists,
    row_texts,
    shown_by,
    value_texts,
)
from trodden_core.screens.structure import LISTS
from trodden_core.text import shorten
from trodden_core.v1.screen_pb2 import Element, Region

_NOTABLE = 0.1
"""The share of the viewport from which a guessed list may be the content."""
_OF_ANY_ROWS = re.compile(
    r"\b(?:the|of|in|search|rows?|items?|results?|records?|entr(?:y|ies)|data|lists?|tables?)\b"
    r"|搜索|查询|结果|数据|记录|列表|表格|[行条项的中里 ]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Rows:
    parts: Sequence[Part] = ()
    partial: bool = False  # There are more than the screen holds.
    problem: str = ""  # Why they cannot be read.
    said: str = ""  # How the app says that there are none.

    @property
    def failure(self) -> Reading | None:
        return Reading(False, self.problem) if self.problem else None

    def whole(self, reading: Reading, *, sure_if: bool | None = None) -> Reading:
        """The reading, unless rows that are not on the screen could overturn it.

        `sure_if` is the outcome that they could not.
        """
        if not self.partial or reading.held == sure_if:
            return reading
        more = "the list has more rows than the screen holds, so that cannot be told"
        return Reading(False, f"{reading.actual} in view, and {more}")


def texts_of(app: Observer, part: Part) -> list[str]:
    if isinstance(part, Element):
        return [shown_by(part)]
    return (value_texts if part.kind in VALUES else row_texts)(app.structure, part)


def content_lists(app: Observer, region: Region | None = None) -> list[Region]:
    lists = own_lists(app.structure, region)
    own = [each for each in lists if not is_messages(each, app.screen)]
    return [each for each in own if not each.peripheral] or (own if region else [])


def is_a_column(kind: CheckKind, subject: Subject) -> bool:
    """Whether it is the cells or values of one caption in every row, however many there are."""
    selector = (subject.target or kind.check.target).selector
    in_a_list = any(kind_word(each.other) in LISTS for each in selector.relations)
    of_one_list = selector.column or (selector.region == "value" and in_a_list)
    return bool(subject.regions and of_one_list) and not (selector.row or selector.item)


def rows_in(app: Observer, regions: Sequence[Region]) -> Rows:
    """Those of one list, or of the one list in a section."""
    structure = app.structure
    if len(regions) == 1 and (region := regions[0]).kind not in LISTS:
        inner = content_lists(app, region)
        regions = main_lists(inner) or inner
        if not regions and (entries := _linked_values(app, region)):
            return Rows(entries)
        if not regions:
            said = next(filter(_is_empty_note, structure.lines(region)), "")
            if said or not structure.lines(region):
                return Rows(said=said)
            reads = shorten(structure.text(region), 160)
            return Rows(problem=f'{describe_part(region)} has no rows that can be told: "{reads}"')
    if len(regions) != 1:
        names = ", ".join(map(describe_part, regions[:3]))
        return Rows(
            problem=f"{len(regions)} lists fit it: {names}" if names else "there is no list"
        )
    rows = drawn_rows(app, regions[0])
    if (
        len(rows) == 1
        and len(texts := row_texts(structure, rows[0])) == 1
        and _is_empty_note(texts[0])
    ):
        return Rows(said=texts[0])
    if not rows:
        return _without_rows(app, regions[0])
    if any(is_covered(structure, row) for row in rows) and app.screen.covered_lines:
        hidden = [row for row in rows if all(e.obscured for e in structure.elements(row))]
        if len(hidden) == len(rows):
            return Rows(problem="its rows lie under another element")
    return Rows(rows, regions[0].partial)


def _linked_values(app: Observer, region: Region) -> list[Region]:
    """A definition list whose terms are links is a list of results."""
    own = app.structure.children(region)
    leads = [app.structure.elements(each)[:1] for each in own if each.kind == "value"]
    return own if len(leads) == len(own) and all(e and e[0].link for e in leads) else []


def drawn_rows(app: Observer, region: Region) -> list[Region]:
    return as_drawn(app.structure.rows(region), app.screen.right_to_left)


def _without_rows(app: Observer, region: Region) -> Rows:
    """A list with no rows is not empty while it says that it is loading, or has failed to."""
    lines = list(app.structure.lines(region))
    notes = [*lines, *(each.label for each in app.structure.elements(region) if each.label)]
    notes = [each for each in notes if each not in (*region.columns, *region.titles)]
    if why := complaints(notes) or [each for each in notes if app.lexicon.means(each, "loading")]:
        return Rows(problem=f'it says "{shorten(why[0], 160)}"')
    if lines and not any(map(_is_empty_note, lines)):
        return Rows(problem=f'its rows cannot be told in "{shorten(" ".join(lines), 160)}"')
    return Rows()


def rows_of(kind: CheckKind, app: Observer, subject: Subject) -> Rows:
    if subject.none:
        return Rows()
    if not subject.parts:
        said = "" if subject.doubt else _says_there_are_none(kind, app)
        return Rows(said=said, problem="" if said else subject.doubt or _not_found(app))
    if any(region.kind not in ("row", *VALUES) for region in subject.regions):
        return rows_in(app, subject.regions)
    lists = (each for part in subject.parts for each in app.structure.holders(part, *LISTS))
    parts = as_drawn(list(subject.regions), app.screen.right_to_left) or subject.elements
    return Rows(parts, any(each.partial for each in lists))


async def read_each(kind: CheckKind, app: Observer, read: Callable[[Part], Reading]) -> Reading:
    """Whether the check holds of each row, cell or element of its subject."""
    rows = rows_of(kind, app, await app.subject())
    if rows.problem or not rows.parts:
        return Reading(False, rows.problem or "there are none, so there is nothing to check")
    for number, part in enumerate(rows.parts, 1):
        if not (reading := kind.signed(read(part))).held:
            return replace(reading, actual=f"in {number} of {len(rows.parts)}, {reading.actual}")
    return rows.whole(Reading(True, f"it holds of all {len(rows.parts)}"))


def _is_empty_note(line: str) -> bool:
    return says_empty(line) and not complaints([line])


def _says_there_are_none(kind: CheckKind, app: Observer) -> str:
    """An app with no rows may show no list, but a note that it has none of these things."""
    screen = app.screen
    if screen.covered_lines and screen.HasField("dialog"):
        return ""
    name = _OF_ANY_ROWS.sub(" ", part_named(app.values.shown(kind.check.subject)).name).strip()
    lists = (each for each in content_lists(app) if not each.guessed or each.size > _NOTABLE)
    listed = any(map(app.structure.rows, lists))
    for line in filter(_is_empty_note, screen.lines):
        about = name and covers(line, name, app.lexicon)
        titled = not name or any(covers(title, name, app.lexicon) for title in screen.titles)
        if about or (not listed and (titled or kind.check.HasField("target"))):
            return line
    return ""


def _not_found(app: Observer) -> str:
    lists = ", ".join(map(describe_part, content_lists(app)[:4]))
    return f"it was not found; the screen has {lists or 'no list'}"
