"""What an action did to the screen, and whether that is what it did when it was recorded."""

import re
from collections.abc import Sequence
from itertools import product

from trodden_core.cases.values import Values
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.screens.state import CLOCK, element_signature, tree_signature, without_clocks
from trodden_core.text import normalize, shorten
from trodden_core.text.ocr_text import outline
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.screen_pb2 import Element, Gap, Screen


def effect_of(
    action: Action, before: Screen, after: Screen, flashed: Sequence[str], values: Values
) -> Effect:
    """`flashed` is the text that appeared in between, perhaps only briefly."""
    moves = has_trait(action, Trait.MOVES_CONTENT)
    # What a place in a list leads to depends on what the list holds.
    named = not action.target.selector.item and not moves
    if after.HasField("dialog") and _dialog(before) != _dialog(after):
        change, title = action_pb2.CHANGE_DIALOG, after.dialog.title
    elif _moved_on(before, after) and not moves:
        change, title = action_pb2.CHANGE_SCREEN, next(iter(after.titles), "")
    elif any(text and not CLOCK.search(text) for text in flashed) or (
        tree_signature(before, moves) != tree_signature(after, moves)
    ):
        change, title = action_pb2.CHANGE_CONTENT, ""
    elif _redrawn(before, after):
        return Effect(change=action_pb2.CHANGE_CONTENT, pixels=True)
    else:
        change, title = action_pb2.CHANGE_NONE, ""
    return Effect(change=change, title=values.wildcards(title) if named else "")


def as_recorded(recorded: Effect, seen: Effect, screen: Screen) -> bool:
    if recorded.change in (action_pb2.CHANGE_UNSPECIFIED, action_pb2.CHANGE_NONE):
        return True
    if recorded.change != seen.change:
        return False
    titles = [screen.dialog.title] if seen.change == action_pb2.CHANGE_DIALOG else screen.titles
    return not recorded.title or any(fits(recorded.title, title) for title in titles)


def describe_effect(effect: Effect) -> str:
    title = f' "{shorten(effect.title)}"' if effect.title else ""
    return {
        action_pb2.CHANGE_CONTENT: "changed the same screen",
        action_pb2.CHANGE_DIALOG: f"opened the dialog{title}" if title else "opened a dialog",
        action_pb2.CHANGE_SCREEN: f"led to the screen{title}" if title else "led to another screen",
    }.get(effect.change, "changed nothing")


def rewritten_lines(before: Screen, after: Screen) -> list[int] | None:
    """The lines whose text differs, by index. None if anything else does."""
    old, new = (
        [s.location, s.keyboard, len(s.lines), _dialog(s), *map(_unnamed, s.elements)]
        for s in (before, after)
    )
    if old != new:
        return None
    pairs = enumerate(zip(before.lines, after.lines, strict=True))
    return [index for index, (was, now) in pairs if without_clocks(was) != without_clocks(now)]


def _redrawn(before: Screen, after: Screen) -> bool:
    """Whether a surface that both screens show in one place has changed, its clocks aside."""
    surfaces = [
        [g for g in s.gaps if s.seen and g.kind == Gap.KIND_SURFACE] for s in (before, after)
    ]
    for old, new in product(*surfaces):
        if old.HasField("bounds") and old.bounds == new.bounds:
            was, now = (
                [e.label for e in screen.elements if e.drawn and e.label and e.node == gap.node]
                for screen, gap in ((before, old), (after, new))
            )
            if [outline(without_clocks(t)) for t in was] != [
                outline(without_clocks(t)) for t in now
            ]:
                return True
            # One that never stands still has no digest.
            if was == now and old.digest and new.digest and old.digest != new.digest:
                return True
    return False


def structure(screen: Screen) -> list[object]:
    """The controls that a screen offers, without the text that comes and goes around them."""
    controls = [
        (e.role, e.label, e.key, e.icon_hint, e.state.disabled, e.state.checked, bool(e.value))
        + (() if e.navigation else tuple(e.row[:1]))
        for e in screen.elements
        if e.interactive
    ]
    return [screen.platform, screen.titles[:1], _dialog(screen), *controls]


def _unnamed(element: Element) -> tuple[object, ...]:
    role, _, *rest = element_signature(element, with_place=False)
    return role, *rest


def _dialog(screen: Screen) -> str | None:
    return screen.dialog.title if screen.HasField("dialog") else None


def same_place(before: Screen, after: Screen) -> bool:
    """Whether two screens are one, perhaps with other content or under a dialog."""
    if _address(before) != _address(after):
        return False
    if not before.HasField("dialog") and not after.HasField("dialog"):
        old, new = (re.sub(r"\d+", "", next(iter(s.titles), "")) for s in (before, after))
        return old == new
    was, now = (s.covered_lines if s.HasField("dialog") else s.lines for s in (before, after))
    return not (was and now) or 2 * len({*was} & {*now}) >= min(len({*was}), len({*now}))


def _address(screen: Screen) -> str:
    return screen.location.partition("?")[0].removesuffix("#")


def _moved_on(before: Screen, after: Screen) -> bool:
    if before.location.partition("?")[0] != after.location.partition("?")[0]:
        return True
    # A phone shows nothing of what lies behind a dialog, so its title is then unknown.
    if before.HasField("dialog") or after.HasField("dialog"):
        return False
    old, new = (re.sub(r"\d+", "", next(iter(s.titles), "")) for s in (before, after))
    return old != new


def fits(pattern: str, title: str) -> bool:
    """Whether a title fits a pattern in which "*" stands for anything."""
    first, *parts = (part.strip() for part in normalize(pattern).split("*"))
    title = normalize(title)
    if not title.startswith(first):
        return False
    position = len(first)
    for part in parts:
        if (found := title.find(part, position)) < 0:
            return False
        position = found + len(part)
    return title.endswith(parts[-1]) if parts else position == len(title)
