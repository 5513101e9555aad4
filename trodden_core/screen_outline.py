"""Writes a screen as the compact outline that a model reads, cut by relevance to fit a size."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from trodden_core.datamodel.enums import ROLES
from trodden_core.datamodel.roles import FORM_CONTROLS, HOLD_A_VALUE, TOGGLES
from trodden_core.identity.words import telling, words_in
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import same, shorten
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Region, Screen

SHORT, LONG = 5000, 15000
"""Sizes in UTF-8 bytes, of which a token holds about four."""

_LONGEST_TEXT, _LONGEST_VALUE, _MOST_OPTIONS, _MOST_IN_A_LINE = 120, 400, 12, 6
_PLACE = re.compile(r" at -?[0-9]+%,-?[0-9]+%")
_INLINE = ("row", "cell", "value")
_STATES = ("disabled", "selected", "focused", "read_only", "required", "has_popup", "hover_shows")

Part = Element | Region
LineKey = tuple[str, int]
"""A line's text without the places that scrolling changes, and its count among equal lines."""


def quote(text: str, longest: int = _LONGEST_TEXT) -> str:
    """On one line and in quotes, so that no text can pass for a part of the prompt."""
    return json.dumps(shorten(text, longest), ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class _Line:
    text: str
    elements: Sequence[Element] = ()
    under: "_Line | None" = None
    """The line of the region that holds it."""

    @property
    def headings(self) -> list["_Line"]:
        return [*self.under.headings, self.under] if self.under else []


class Outline:
    """An element's number is its place in `Screen.elements` from 1, and a region's has an "r"."""

    def __init__(
        self,
        screen: Screen,
        about: str = "",
        *,
        number_regions: bool = False,
        rewrite: Callable[[str], str] = str,
        numbers: Mapping[str, int] | None = None,
    ) -> None:
        """`about` says what is relevant. `rewrite` is applied to each text of the screen.

        `numbers`, by element id, take the place of the usual ones. The other elements get none.
        """
        self._screen, self._structure, self._rewrite = screen, Structure(screen), rewrite
        self._about = telling(words_in(about))
        self._numbers = {e.id: str(at) for at, e in enumerate(screen.elements, 1)}
        if numbers is not None:
            self._numbers = {name: str(number) for name, number in numbers.items()}
        self._numbers |= {r.id: f"r{at}" for at, r in enumerate(screen.regions, 1)}
        self._number_regions = number_regions
        self._labels = Counter(e.label for e in screen.elements if e.interactive and not e.row)

    def text(self, size: int = SHORT, known: Collection[LineKey] = ()) -> str:
        """Without the lines that are `known`, unless one is the heading of a new line."""
        new = {line for line, key in self.keys.items() if key not in known}
        if known:
            new &= {each for line in new if line.elements for each in (line, *line.headings)}
        lines = [line for line in self._lines if line in new]
        kept = self._fitting(lines, size)
        shown = new | {line.under for line in kept & new}
        written = list(self._head())
        if known_lines := len(self._lines) - len(lines):
            written.append(f"Apart from {known_lines} lines that are as before:")
        for is_kept, group in groupby(filter(shown.__contains__, self._lines), kept.__contains__):
            texts = [" " * len(line.headings) + line.text for line in group]
            written += texts if is_kept else [f"… {len(texts)} more"]
        return "\n".join(written)

    def about(self, size: int) -> str:
        """Only the lines that share a word with what is relevant, under their headings."""
        kept = self._fitting((line for line in self._lines if self._shared_words(line.text)), size)
        return "\n".join(
            " " * len(each.headings) + each.text for each in self._lines if each in kept
        )

    @cached_property
    def keys(self) -> dict[_Line, LineKey]:
        seen, keys = Counter[str](), {}
        for line in self._lines:
            text = _PLACE.sub("", line.text)
            seen[text] += 1
            keys[line] = text, seen[text]
        return keys

    def _fitting(self, lines: Iterable[_Line], size: int) -> set[_Line]:
        kept: set[_Line] = set()
        for line in sorted(lines, key=self._relevance, reverse=True):
            new = {line, *line.headings} - kept
            if (cost := sum(len(each.text.encode()) + 4 for each in new)) <= size:
                kept, size = kept | new, size - cost
        return kept

    def _head(self) -> Iterator[str]:
        screen = self._screen
        titles = " ".join(map(self._quote, dict.fromkeys(screen.titles[:2])))
        address = screen.location and f" at {self._quote(screen.location)}"
        yield f"Screen {titles or '(untitled)'}{address}"
        if screen.HasField("dialog"):
            yield f"A dialog {self._quote(screen.dialog.title)} is open, and covers the rest."
        if screen.keyboard:
            yield "The keyboard is up."
        if screen.scrollable:
            yield (
                "Scrolling shows more only if the app loads it."
                if screen.whole_page
                else "Scrolling may show more."
            )

    @cached_property
    def _lines(self) -> list[_Line]:
        return list(self._block(None, None))

    @cached_property
    def _parts(self) -> dict[str, list[Part]]:
        """What lies directly in each region, in reading order."""
        parts: dict[str, list[Part]] = {}
        shown = {region.id for region in self._screen.regions if self._is_telling(region)}
        placed: set[str] = set()
        controls = {e.label for e in self._screen.elements if e.role in FORM_CONTROLS}
        for element in self._screen.elements:
            if element.role == tree_pb2.ROLE_LABEL and element.label in controls:
                continue
            part: Part | None = element
            while part is not None and not (isinstance(part, Region) and part.id in placed):
                placed.update([part.id] if isinstance(part, Region) else ())
                holder = next((r for r in self._structure.holders(part) if r.id in shown), None)
                parts.setdefault(holder.id if holder else "", []).append(part)
                part = holder
        return parts

    def _is_telling(self, region: Region) -> bool:
        """Boxes with no name, and the lists and rows of a menu, would only cost tokens."""
        if region.kind in ("section", "article", "header"):
            return bool(region.titles) or (self._number_regions and self._is_a_box(region))
        if region.kind in ("list", "row") and not self._number_regions:
            return not all(each.navigation for each in self._structure.elements(region))
        return True

    def _is_a_box(self, region: Region) -> bool:
        """One that may be a check's subject: it groups several things, as no box in it does."""
        size = len(self._structure.elements(region))
        inner = (len(self._structure.elements(each)) for each in self._structure.children(region))
        return size > 1 and size not in inner

    def _block(self, region: Region | None, under: _Line | None) -> Iterator[_Line]:
        run: list[Element] = []
        for part in (*self._parts.get(region.id if region else "", ()), None):
            if run and not (isinstance(part, Element) and _continues(run, part)):
                yield _Line(" ".join(map(self._element, run)), run, under)
                run = []
            if isinstance(part, Element):
                run = [*run, part]
            elif part is not None and self._fits_a_line(part):
                dash = "- " * (part.kind == "row")
                yield _Line(dash + self._inline(part), self._structure.elements(part), under)
            elif part is not None:
                yield (heading := _Line(self._heading(part), (), under))
                yield from self._block(part, heading)

    def _fits_a_line(self, region: Region) -> bool:
        inner = self._structure.within(region, *LISTS, "form")
        return region.kind in _INLINE and not inner and len(self._structure.elements(region)) <= 24

    def _inline(self, part: Part) -> str:
        if isinstance(part, Element):
            return self._element(part)
        cells = self._structure.cells(part) if part.kind == "row" else []
        if cells:
            # A checkbox in a column with no header lies in no cell.
            loose = (e for e in self._parts.get(part.id, ()) if isinstance(e, Element))
            parts: list[Part] = [*(each for each in loose if each.interactive), *cells]
            inside = " | ".join(map(self._inline, parts))
        else:
            # A row that can be tapped is one element, which has taken its cells' texts.
            own = self._quote(part.text) if part.text else ""
            inside = " ".join(map(self._inline, self._parts.get(part.id, ()))) or own
        return f"[{self._numbers[part.id]}] " * self._number_regions + inside

    def _heading(self, region: Region) -> str:
        said = [f"[{self._numbers[region.id]}]"] * self._number_regions + [region.kind]
        said += [self._quote(title, 60) for title in region.titles[:1]]
        if self._number_regions and not region.titles:
            said += [f"id {self._quote(key, 30)}" for key in region.keys[:1]]
        if region.columns:
            said.append(f"({' | '.join(self._quote(each, 30) for each in region.columns)})")
        return " ".join(said) + ", shown in part" * region.partial + ":"

    def _element(self, element: Element) -> str:
        role, label = ROLES.word(element.role), element.label
        said = [f"[{self._numbers[element.id]}]"] if element.id in self._numbers else []
        if element.interactive or element.role not in (tree_pb2.ROLE_TEXT, tree_pb2.ROLE_LABEL):
            kind = element.input_type if element.input_type != "text" else ""
            said.append((role or "control") + (f"({kind})" if kind.isalnum() else ""))
        said += [self._quote(label)] if label else []
        if element.interactive or not label:
            said += self._clues(element)
        if element.role in HOLD_A_VALUE and element.value:
            said.append(f"= {self._quote(element.value, _LONGEST_VALUE)}")
        said += self._options(element)
        said += [name for name in _STATES if getattr(element.state, name)]
        if element.role in TOGGLES or element.state.checked:
            said.append("checked" if element.state.checked else "unchecked")
        if element.state.HasField("expanded"):
            said.append("expanded" if element.state.expanded else "collapsed")
        said += [f"error {self._quote(element.error)}"] if element.error else []
        return " ".join(said)

    def _clues(self, element: Element) -> Iterator[str]:
        """What tells a control apart where its label does not."""
        label = element.label
        for alias in [each for each in element.aliases if not same(each, label)][:1]:
            yield f"({self._quote(alias, 50)})"
        if element.icon_hint:
            yield f"icon {quote(element.icon_hint)}"
        unnamed = not any(map(str.isalpha, label))
        if unnamed and (name := element.key or element.link):
            yield f"id {self._quote(name, 40)}"
        if unnamed or self._labels[label] > 1:
            yield f"at {element.x:.0%},{element.y:.0%}"

    def _options(self, element: Element) -> list[str]:
        options = list(element.options)
        wanted = sorted(options, key=self._shared_words, reverse=True)[:_MOST_OPTIONS]
        listed = [self._quote(option, 40) for option in options if option in wanted]
        more = [f"… {len(options) - len(listed)} more"] * (len(options) > len(listed))
        return [f"options [{', '.join([*listed, *more])}]"] if options else []

    def _relevance(self, line: _Line) -> float:
        elements = line.elements
        if not elements:
            return 0
        texts = [text for e in elements for text in (e.label, e.icon_hint, *e.aliases[:1])]
        notices = [notice.text for notice in self._screen.notices]
        return (
            4 * self._shared_words(" ".join(texts))
            + 6 * any(e.error or e.label in notices for e in elements)
            + 3 * any(e.role in FORM_CONTROLS or e.input_type == "submit" for e in elements)
            + 2 * any(e.interactive or e.role == tree_pb2.ROLE_HEADING for e in elements)
            + any(not e.offscreen for e in elements)
            + 2 / max(1, elements[0].item)
        )

    def _shared_words(self, text: str) -> int:
        own = words_in(text)
        return sum(any(w.same(each) or w.stem == each.stem for each in own) for w in self._about)

    def _quote(self, text: str, longest: int = _LONGEST_TEXT) -> str:
        return quote(self._rewrite(text), longest)


def _continues(run: list[Element], element: Element) -> bool:
    """Whether it goes on the same line of the outline."""
    last = run[-1]
    beside = element.bounds.top < last.bounds.bottom and element.bounds.left >= last.bounds.left
    return len(run) < _MOST_IN_A_LINE and (beside or (element.navigation and last.navigation))


def part_numbered(screen: Screen, number: str) -> tuple[str, int]:
    """The field of the screen and the index that an outline's number stands for.

    Raises `ValueError` if the screen has no such part.
    """
    digits = number.strip("[] ").removeprefix("r")
    field = "regions" if number.strip("[] ").startswith("r") else "elements"
    if not (digits.isdecimal() and 0 < int(digits) <= len(getattr(screen, field))):
        raise ValueError(f"the screen has no [{shorten(number, 20)}]")
    return field, int(digits) - 1
