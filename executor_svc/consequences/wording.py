"""Stand-ins."""

from collections.abc import Iterable

from executor_svc.phrases import complaints, says, speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen


def errors_among(lines: Iterable[str], screen: Screen, moved: bool = False) -> list[str]:
    controls = {e.label for e in screen.elements if e.interactive}
    empty = ("no result", "nothing found", "nothing matches", "没有找到", "at least")
    if moved:
        return []
    return [
        t for t in complaints(lines) if t not in controls and not any(says(t, e) for e in empty)
    ]


def reports_success(line: str, screen: Screen) -> bool:
    return speaks_of(line, "succeeded") and not complaints([line])


def has_phrase(text: str, phrase: str) -> bool:
    return says(text, phrase)


def may_change_data(element: Element) -> bool:
    known, label = lexicon(), element.label or element.icon_hint
    if known.commits(label):
        return True
    return (
        element.role == tree_pb2.ROLE_BUTTON
        and not element.navigation
        and not known.has_trait(label, "verb")
    )
