"""Finds "the button" of a check: the one that its step has tapped, whatever it reads now."""

from executor_svc.context import Performed
from executor_svc.scripts.effects import same_place
from trodden_core.identity.controls import is_twin
from trodden_core.lexicon import lexicon
from trodden_core.text import normalize
from trodden_core.v1.screen_pb2 import Element, Screen

_KINDS = ("button", "link", "toggle", "icon")
_DRIFT = 2


def last_control(words: str, done: Performed, screen: Screen) -> int | None:
    """Its index, if the words give only a kind of control and it can be told on this screen."""
    grammar, before, old = lexicon().grammar, done.before.screen, done.move.element
    if not any(normalize(words).removeprefix("the ") in grammar[kind] for kind in _KINDS):
        return None
    same_layer = before.HasField("dialog") == screen.HasField("dialog")
    if not (done.move.action.HasField("tap") and same_layer and same_place(before, screen)):
        return None
    placed = {at: each for at, each in enumerate(screen.elements) if _has_its_place(each, old)}
    kept = [at for at, each in placed.items() if is_twin(each, old)]
    others = [each for each in before.elements if each.row[:1] == old.row[:1]]
    new = [at for at, each in placed.items() if not any(is_twin(each, e) for e in others)]
    found = kept or new
    # A page may show the same control above and below its content.
    if not found or not all(is_twin(placed[at], placed[found[0]]) for at in found):
        return None
    return min(found, key=lambda at: abs(placed[at].bounds.top - old.bounds.top))


def _has_its_place(element: Element, old: Element) -> bool:
    """A message may have pushed it down, and a longer label may have moved one of its edges."""
    now, then = element.bounds, old.bounds
    aligned = min(abs(now.left - then.left), abs(now.right - then.right)) <= _DRIFT
    return aligned and element.role == old.role and element.row[:1] == old.row[:1]
