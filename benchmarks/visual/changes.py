"""The faults that must be caught, and the re-renderings that must pass."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Change:
    name: str
    of: str = "page"
    """The kind of thing, in `pick.js`, of which one is drawn at random and named `it`."""
    script: str = ""
    density: float = 1
    baseline_density: float = 1
    jpeg: int = 0
    """The quality of both pictures, which are then also a fraction of a pixel apart."""
    fonts: str = ""
    """A setting of Fontconfig, as NAME=CONSTANT. Chromium follows it on Linux."""
    prepare: str = ""
    """Runs before the baseline is taken."""


def _style(name: str, of: str, css: str) -> Change:
    return Change(name, of, f"it.style.cssText += ';{css}'")


FAULTS = [
    _style("an icon is missing", "icon", "visibility: hidden"),
    _style("an icon is missing, and its place closes up", "icon", "display: none"),
    Change("an icon is another", "icon", "it.innerHTML = another(it)"),
    _style("an icon has another colour", "icon", "color: #d0a000; stroke: #d0a000"),
    _style("an icon is too large", "icon", "scale: 1.5"),
    _style("a picture is missing", "picture", "visibility: hidden"),
    _style("a picture is squeezed", "picture", "scale: 0.8 1"),
    Change("a text lies over another", "text", "moveOnto(it, nearest(it))"),
    Change("a stray box covers part of a text", "text", "coverEnd(it)"),
    Change("a text is cut off", "text", "cutOff(it)"),
    Change("a text has lost its contrast", "text", "it.style.opacity = 0.35"),
    _style("a text is too large", "text", "zoom: 1.25"),
    _style("a text has another typeface", "text", "font-family: monospace"),
    Change("a word is missing", "text", "dropWord(it)"),
    Change("one digit is wrong", "number", "changeDigit(it)"),
    _style("a button has another colour", "button", "background: #8a8f98"),
    _style("a button is 8 pixels out of line", "button", "translate: 0 8px"),
    _style("a button has lost its style", "button", "all: revert"),
    _style("a button is missing", "button", "visibility: hidden"),
    Change("a stray dot of 10 pixels appears", "text", "addDot(it)"),
]

_EVERY_TEXT = "kinds.text().forEach((text) => text.style.cssText += ';{}')"

WIDESPREAD = [
    Change("every number has a wrong digit", "number", "kinds.number().forEach(changeDigit)"),
    Change("all text has faded", script=_EVERY_TEXT.format("opacity: 0.6")),
    Change("all text is navy", script=_EVERY_TEXT.format("color: #118")),
    Change("no text is bold", script=_EVERY_TEXT.format("font-weight: 400")),
    Change("all text has another typeface", script=_EVERY_TEXT.format("font-family: serif")),
]
"""Faults that touch so much of a page that they could pass for another rendering."""

_DIGIT_STYLES = {
    "a digit": "font: 13px sans-serif; color: #666",
    "a digit of 7 pixels": "font: 7px sans-serif; color: #333",
    "a faint digit": "font: 12px serif; color: #eee",
    "a light digit on a dark ground": "font: bold 10px monospace; color: #fff; background: #c22",
}
_SHIFT = "document.documentElement.style.cssText += ';translate: {}px {}px'"
_CLOCK = "showClock('{}')"
_FOCUS = "it.focus({preventScroll: true}); it.style.caretColor = 'transparent'"

HARMLESS = [
    Change("the page moves 0.4 of a pixel", script=_SHIFT.format(0.4, 0.3)),
    Change("the page moves 1 pixel", script=_SHIFT.format(1, 1)),
    _style("one text moves half a pixel", "text", "position: relative; left: .5px; top: .5px"),
    _style("one button moves 1 pixel", "button", "translate: 0 1px"),
    _style("the page is drawn on a layer of its own", "page", "will-change: transform"),
    _style("text is placed geometrically", "page", "text-rendering: geometricPrecision"),
    Change("text has no hinting", fonts="hintstyle=hintnone"),
    Change("text has full hinting", fonts="hintstyle=hintfull"),
    Change("text is smoothed for an LCD", fonts="rgba=bgr"),
    Change("JPEG at quality 80", script=_SHIFT.format(0.5, 0), jpeg=80),
    Change("JPEG at quality 50", script=_SHIFT.format(0.5, 0), jpeg=50),
    Change("density 2 against 1", density=2),
    Change("density 3 against 2", density=3, baseline_density=2),
    Change("density 2.625 against 3", density=2.625, baseline_density=3),
    Change("density 1 against 1.5", baseline_density=1.5),
    Change("the caret shows", "field", "showCaret(it)", prepare=_FOCUS),
    _style("colours are rounded otherwise", "page", "filter: brightness(0.99) saturate(1.02)"),
    Change(
        "a masked clock moves on", script=_CLOCK.format("12:08:55"), prepare=_CLOCK.format("9:41")
    ),
    Change("a masked picture is another", "picture", "repaint(it)", prepare="it.dataset.mask = ''"),
    _style("shapes are not smoothed", "page", "shape-rendering: crispEdges"),
]


def _digit(name: str, css: str, drawn: bool, old: int, new: int, also: Change) -> Change:
    show = f"showDigit({{}}, '{css}', {str(drawn).lower()})"
    return replace(
        also,
        name=f"{name}{' on a canvas' * drawn} goes from {old} to {new}{also.name}",
        prepare=show.format(old),
        script=f"{show.format(new)}; {also.script}",
    )


DIGITS = [
    _digit(name, css, drawn, old, new, also)
    for name, css in _DIGIT_STYLES.items()
    for drawn in (False, True)
    for old, new, also in (
        (6, 8, Change("")),
        (8, 3, Change(", and the page moves 1 pixel", script=_SHIFT.format(1, 1))),
    )
]
"""Against a plain picture, which says nothing about its digits."""

DIGITS_IN_NOISE = [
    _digit(name, css, True, 6, 8, also)
    for name, css in _DIGIT_STYLES.items()
    for also in (Change(", in a JPEG", jpeg=80), Change(", at another density", density=2))
]
