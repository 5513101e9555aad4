"""Heals a selector: finds the recorded element after a redesign, or its likely replacement."""

from functools import cache, partial
from typing import NamedTuple

from perception_svc.locating.appearance import lookalike
from perception_svc.locating.fingerprints import clues
from perception_svc.locating.lookalikes import could_be_taken_for, interchangeable
from perception_svc.locating.matching import Matcher, at_item, one_of_equal_links
from trodden_core.collector import collector_paused
from trodden_core.datamodel.roles import DIALOGS, FORM_CONTROLS, TEXTS
from trodden_core.identity.healing import Recorded
from trodden_core.lexicon import lexicon
from trodden_core.text import same, shorten
from trodden_core.v1.perception_pb2 import RelocateRequest, RelocateResponse
from trodden_core.v1.screen_pb2 import Element, Screen, Selector

MARGIN = 2
_WEIGHTS = (
    {"label": 4}
    | dict.fromkeys(("id", "link", "look", "neighbours"), 3)
    | dict.fromkeys(("icon", "row", "section", "words"), 2)
    | dict.fromkeys(("neighbour", "place", "role"), 1)
)
_OF_A_SUCCESSOR = frozenset({"id", "link", "look", "neighbours", "icon", "row", "words"})
_LEAST_FOR_A_SUCCESSOR = 4
_ANSWERS = frozenset({"cancel", "close", "back", "later", "skip", "not", "next"})


class _Fit(NamedTuple):
    position: int
    shared: list[str]
    sameness: str | None

    @property
    def score(self) -> int:
        return sum(_WEIGHTS[clue] for clue in self.shared)


@collector_paused()
def relocate(request: RelocateRequest) -> RelocateResponse:
    screen, recorded = request.screen, Recorded(request.target, request.screen)
    fits = sorted(_fits(recorded), key=lambda fit: -fit.score)
    found = _best([fit for fit in fits if fit.sameness], screen)
    names = [_quoted(screen.elements[fit.position]) for fit in found[:3]]
    if len(found) > 1:
        return RelocateResponse(reason=f"{' and '.join(names)} fit equally well")
    if found:
        reason = "; ".join(filter(None, [f"{names[0]} {found[0].sameness}", _evidence(found[0])]))
        return RelocateResponse(element=found[0].position, reason=reason)
    response = RelocateResponse(reason="nothing on the screen has its meaning")
    likely = _best([fit for fit in fits if _may_succeed(recorded, fit)], screen)
    if len(likely) == 1:
        response.successor, response.successor_reason = likely[0].position, _evidence(likely[0])
    return response


def _fits(recorded: Recorded) -> list[_Fit]:
    elements, selector = list(recorded.screen.elements), recorded.selector
    positions = at_item(elements, list(range(len(elements))), selector.item)
    positions = [position for position in positions if _eligible(recorded, elements[position])]
    positions = Matcher(recorded.screen).in_place(positions, selector)
    looks_so = lookalike(recorded.known.look, elements, positions)
    fits, sounds_alike = [], cache(partial(_sounds_alike, recorded.meaning))
    for position in positions:
        element = elements[position]
        same_label = bool(recorded.label) and same(recorded.label, element.label)
        more = {
            "look": position == looks_so,
            "label": same_label,
            "words": not same_label and sounds_alike(element.label),
            "role": element.role == selector.role,
        }
        shared = [*clues(recorded, position), *(clue for clue, holds in more.items() if holds)]
        if _told_from_twins(selector, shared):
            sameness = recorded.sameness(element) or _unnamed_sameness(recorded, element, shared)
            objected = sameness and recorded.objection(element)
            fits.append(_Fit(position, shared, None if objected else sameness))
    return fits


def _sounds_alike(old: str, new: str) -> bool:
    """They share words, or each is what ends a form, as Save and Create are."""
    finishing = (lexicon().has_trait(label, "finishes") for label in (old, new))
    return bool(could_be_taken_for(old, new)) or all(finishing)


def _eligible(recorded: Recorded, element: Element) -> bool:
    selector = recorded.selector
    if not interchangeable(selector.role, element) or (selector.row and not element.row):
        return False
    if (element.window in DIALOGS) != selector.dialog and not _may_leave_its_dialog(recorded):
        return False
    if selector.item and element.navigation:
        return False
    return not (recorded.now_serves_a_row(element) or recorded.other_row(element))


def _may_leave_its_dialog(recorded: Recorded) -> bool:
    """A menu's entry may move onto the screen. An answer to a question may not."""
    if not recorded.selector.dialog or recorded.screen.HasField("dialog"):
        return False
    words, meaning = lexicon(), recorded.meaning or recorded.key
    return not words.commits(meaning) and _ANSWERS.isdisjoint(words.concepts(meaning))


def _told_from_twins(selector: Selector, shared: list[str]) -> bool:
    """If its label did not name it alone, what is left may be its twin."""
    if selector.index or (selector.section and "section" not in shared):
        return not {"id", "link", "look", "neighbours"}.isdisjoint(shared)
    return not (selector.name and selector.key) or "id" in shared or "link" in shared


def _unnamed_sameness(recorded: Recorded, element: Element, shared: list[str]) -> str | None:
    """A control that has never had a name is known by its picture, or as its row's input."""
    if recorded.label or (recorded.icon and (element.label or element.icon_hint)):
        return None
    if "look" in shared:
        return "looks the same"
    return "is that row's control" if "row" in shared and element.role in FORM_CONTROLS else None


def _may_succeed(recorded: Recorded, fit: _Fit) -> bool:
    element = recorded.screen.elements[fit.position]
    other_kind = (recorded.selector.role in TEXTS) == element.interactive
    if other_kind or fit.score < _LEAST_FOR_A_SUCCESSOR or _OF_A_SUCCESSOR.isdisjoint(fit.shared):
        return False
    return recorded.may_succeed(element)


def _best(fits: list[_Fit], screen: Screen) -> list[_Fit]:
    """Those within the margin of the first. Links with one label and one address are one."""
    close = [fit for fit in fits if fits[0].score - fit.score < MARGIN]
    as_one = len(one_of_equal_links(screen.elements, [fit.position for fit in close])) == 1
    return close[:1] if as_one else close


def _evidence(fit: _Fit) -> str:
    shared = [clue for clue in fit.shared if clue not in ("label", "role", "words")]
    alike = "similar words" * ("words" in fit.shared and not fit.sameness)
    return ", ".join(filter(None, [alike, f"same {', '.join(shared)}" if shared else ""]))


def _quoted(element: Element) -> str:
    return f'"{shorten(element.label, 40)}"' if element.label else element.id
