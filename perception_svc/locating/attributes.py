"""Reads what a selector's attributes compare off an element or a region."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from perception_svc.texts import caption, is_called
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.datamodel.selectors import SelectorError, row_texts
from trodden_core.screens.structure import LISTS, Structure
from trodden_core.text import contains, fold_glyphs, normalize, same, templates, tidy
from trodden_core.v1.screen_pb2 import Element, Region, Selector
from trodden_core.v1.tree_pb2 import State

if TYPE_CHECKING:
    import regex

Part = Element | Region

_PATTERN_SECONDS = 1.0
STATES: dict[str, Callable[[State], bool]] = {
    "checked": lambda state: state.checked,
    "unchecked": lambda state: not state.checked,
    "selected": lambda state: state.selected,
    "focused": lambda state: state.focused,
    "unselected": lambda state: not state.selected,
    "unfocused": lambda state: not state.focused,
    "enabled": lambda state: not state.disabled,
    "disabled": lambda state: state.disabled,
    "expanded": lambda state: state.expanded,
    "collapsed": lambda state: state.HasField("expanded") and not state.expanded,
}


class Attributes:
    """Raises `SelectorError` once the patterns that it has compared have taken too long."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._pattern_seconds = _PATTERN_SECONDS
        self._texts: dict[tuple[str, str], Sequence[str]] = {}
        self._items: dict[str, tuple[int, int]] = {}

    def fitting(
        self, elements: Sequence[Element], found: list[int], selector: Selector
    ) -> list[int]:
        """Those that fit by the attributes that a recording does not use to name an element."""
        placed, shown = selector.column or selector.form, selector.text or selector.value
        if not (selector.link or selector.states or placed or shown or selector.patterns):
            return found
        return [at for at in found if self._element_fits(elements[at], selector)]

    def _element_fits(self, element: Element, selector: Selector) -> bool:
        return (
            (not selector.link or element.link == selector.link)
            and all(state in STATES and STATES[state](element.state) for state in selector.states)
            and (element.role in TOGGLES or "unchecked" not in selector.states)
            and self._is_placed(element, selector)
            and self._shows(element, selector)
        )

    def region_fits(self, region: Region, selector: Selector) -> bool:
        return (
            not (selector.icon or selector.link or selector.css or selector.states)
            and all(key in region.keys for key in (selector.key, selector.test_id) if key)
            and self._is_placed(region, selector)
            and (not selector.name or _has_all(self.texts(region, "name"), selector.name))
            and (not selector.row or _has_all(self.texts(region, "row"), selector.row))
            and (not selector.section or _has(self.texts(region, "section"), selector.section))
            and (not selector.item or selector.item in self.items(region))
            and self._shows(region, selector)
        )

    def _is_placed(self, part: Part, selector: Selector) -> bool:
        return (not selector.column or _has(self.texts(part, "column"), selector.column)) and (
            not selector.form or _has(self.texts(part, "form"), selector.form)
        )

    def innermost(self, part: Part, kind: str) -> Region | None:
        """The region of a kind that it is or lies in."""
        if isinstance(part, Region) and part.kind == kind:
            return part
        return next(iter(self._structure.holders(part, kind)), None)

    def items(self, region: Region) -> tuple[int, ...]:
        """Its row's position in its list: from 1 for the first, and from -1 for the last."""
        if (row := self.innermost(region, "row")) is None:
            return ()
        if row.id not in self._items:
            lists = self._structure.holders(row, *LISTS)
            rows = self._structure.rows(lists[0]) if lists else [row]
            self._items |= {each.id: (at + 1, at - len(rows)) for at, each in enumerate(rows)}
        return self._items.get(row.id, ())

    def texts(self, part: Part, attribute: str) -> Sequence[str]:
        """Those of which one must match the attribute, by its written name."""
        if attribute == "column":
            return cell.titles if (cell := self.innermost(part, "cell")) else []
        if attribute == "form":
            return [*form.titles, *form.keys] if (form := self.innermost(part, "form")) else []
        if isinstance(part, Region):
            if (key := (part.id, attribute)) not in self._texts:
                self._texts[key] = self._region_texts(part, attribute)
            return self._texts[key]
        if attribute in ("text", "row"):
            return part.row if attribute == "row" else [part.label, *part.aliases]
        own = {"name": part.label, "id": part.key, "value": part.value, "link": part.link}
        return [own.get(attribute, part.section)]

    def _region_texts(self, region: Region, attribute: str) -> Sequence[str]:
        structure = self._structure
        if attribute == "row" or (attribute == "name" and region.kind == "row"):
            if (row := self.innermost(region, "row")) is None:
                return []
            cells = (cell.text for cell in structure.cells(row))
            return list(filter(None, dict.fromkeys([*row.titles, *cells])))
        match attribute:
            case "name":
                return region.titles
            case "id":
                return region.keys
            case "section":
                outer = (r for r in structure.holders(region) if r.kind not in ("row", "cell"))
                return [title for each in outer for title in each.titles]
            case "text":
                return [*structure.lines(region), structure.text(region)]
        return [region.text] if attribute == "value" else []

    def _shows(self, part: Part, selector: Selector) -> bool:
        value = selector.value
        return (
            (not selector.text or _has(self.texts(part, "text"), selector.text))
            and (not value or any(same(own, value) for own in self.texts(part, "value")))
            and all(
                any(self._fits(pattern, text) for text in self.texts(part, pattern.attribute))
                for pattern in selector.patterns
            )
        )

    def _fits(self, pattern: Selector.Pattern, text: str) -> bool:
        if not pattern.regex:
            return bool(tidy(pattern.value)) and contains(text, pattern.value)
        compiled, started = _compile(pattern.value), time.monotonic()
        try:
            seconds = max(self._pattern_seconds, 1e-6)
            return bool(compiled.search(tidy(fold_glyphs(text)), timeout=seconds))
        except TimeoutError:
            limit = f"the limit of {_PATTERN_SECONDS:g} s"
            raise SelectorError(f"a selector's pattern takes longer than {limit}") from None
        finally:
            self._pattern_seconds -= time.monotonic() - started


@lru_cache(maxsize=64)
def _compile(source: str) -> "regex.Pattern[str]":
    from trodden_core.text.patterns import compile_pattern

    try:
        return compile_pattern(templates.escape(source), str)
    except ValueError as error:
        raise SelectorError(f"a selector's pattern cannot be used: {error}") from error


def _has(texts: Sequence[str], wanted: str) -> bool:
    name = normalize(wanted)
    return any(is_called(text, name) or is_called(caption(text), name) for text in texts)


def _has_all(texts: Sequence[str], joined: str) -> bool:
    return _has(texts, joined) or all(_has(texts, each) for each in row_texts(joined))
