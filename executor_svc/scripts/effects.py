"""What an action did to the screen, and whether that is what it did when it was recorded."""

import re
from collections.abc import Sequence
from itertools import product

from executor_svc.values import Values
from trodden_core.actions import Trait, has_trait
from trodden_core.drawn_text import outline
from trodden_core.text import normalize, shorten
from trodden_core.v1 import action_pb2, tree_pb2
from trodden_core.v1.action_pb2 import Action, Effect
from trodden_core.v1.screen_pb2 import Element, Gap, Screen

_CLOCK = re.compile(r"\d+:\d\d[\d:.]*|\d{13}|\d+ ?(?:s|secs?|seconds?)\b|\d+ ?秒")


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
    elif any(text and not _CLOCK.search(text) for text in flashed) or (
        _by_tree(before, moves) != _by_tree(after, moves)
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
    return [index for index, (was, now) in pairs if _stopped(was) != _stopped(now)]


def signature(screen: Screen, with_places: bool = False) -> tuple[object, ...]:
    """Equal for two screens that a person could not tell apart, scrolling aside."""
    read = [
        (outline(_stopped(e.label)), e.icon_hint, (e.bounds.left, e.bounds.top) * with_places)
        for e in screen.elements
        if e.pixels
    ]
    return (*_by_tree(screen, with_places), *read)


def _by_tree(screen: Screen, with_places: bool) -> tuple[object, ...]:
    """The same whether or not the screen's pixels were read."""
    elements = [_look(element, with_places) for element in screen.elements if not element.drawn]
    return (screen.location, screen.keyboard, *map(_stopped, screen.lines), *elements)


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
            if [outline(_stopped(t)) for t in was] != [outline(_stopped(t)) for t in now]:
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


def _look(element: Element, with_place: bool) -> tuple[object, ...]:
    state = element.state
    return (
        element.role,
        ("", "") if element.pixels else (_stopped(element.label), element.icon_hint),
        element.value,
        (state.checked, state.selected, state.disabled, state.expanded),
        # Even a dead button takes the focus.
        state.focused and element.role == tree_pb2.ROLE_FIELD,
        (element.bounds.left, element.bounds.top) if with_place else None,
    )


def _unnamed(element: Element) -> tuple[object, ...]:
    role, _, *rest = _look(element, with_place=False)
    return role, *rest


def _stopped(text: str) -> str:
    """A clock or a countdown changes by itself, and must not make a dead button look alive."""
    return _CLOCK.sub("#", text)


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
