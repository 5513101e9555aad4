"""The text of a screen as a person reads it, and whether there is any yet."""

import re
from collections.abc import Iterable

from perception_svc.building.things import Thing
from perception_svc.building.views import TEXTS, Page, View
from perception_svc.wording import readable, tokens
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2 as pb

_SPINNER_TOKENS = frozenset({"spinner", "loader", "loading", "skeleton", "shimmer"})
_TRAILS_OFF = re.compile(r"(\.\.\.|…)$")


def read_lines(views: Iterable[View], *, web: bool) -> list[str]:
    """Phone toolkits put text in a node's name. On the web a name is never drawn."""
    lines: list[str] = []
    described: View | None = None
    for view in views:
        if lines and view.node.inline:
            lines[-1] += view.node.text
        elif view.text:
            repeated = described and described.holds(view) and view.text == described.name
            if not repeated:
                lines.append(view.node.text)
        if not web and view.name and view.name not in (view.text, view.node.hint):
            if not (described and described.holds(view) and view.name == described.name):
                lines += view.node.name.splitlines()
            described = view
    return [line for raw in lines if (line := readable(raw))]


def is_loading(things: list[Thing], views: list[View], page: Page) -> bool:
    """Whether, its bars and title aside, the screen shows nothing but that it is busy."""
    content = [
        thing
        for thing in things
        if not thing.navigation and thing.role not in (pb.ROLE_IMAGE, pb.ROLE_PROGRESS)
    ]
    if len(content) > 3:
        return False
    waiting = [thing for thing in content if thing.role in TEXTS and says_wait(thing.label)]
    spinning = any(_spins(view, page) for view in views)
    rest = [thing for thing in content if thing not in waiting]
    if spinning:
        rest = [thing for thing in rest if not _TRAILS_OFF.search(thing.label) or thing.interactive]
    only_a_title = len(rest) <= 1 and all(thing.role == pb.ROLE_HEADING for thing in rest)
    return (spinning or bool(waiting)) and only_a_title


def says_wait(text: str) -> bool:
    meanings = lexicon()
    brief = len(meanings.words(text)) == 1 or bool(_TRAILS_OFF.search(text))
    return brief and meanings.means(text, "loading")


def _spins(view: View, page: Page) -> bool:
    if view.role == pb.ROLE_PROGRESS:
        return not view.node.value
    marked = page.web and not _SPINNER_TOKENS.isdisjoint(tokens(view.node.class_name))
    return marked and not view.children and not view.node.offscreen
