"""Finds a recorded element again after a redesign, or says why it cannot be sure."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from perception_svc.building.views import DIALOGS, INPUTS, TEXTS, TOGGLES
from perception_svc.finding.fingerprints import link_shape, neighbours, place
from perception_svc.finding.likeness import Likeness, compare, interchangeable, missing
from perception_svc.finding.looks import lookalike
from perception_svc.finding.selectors import at_item, matches, names_its_row
from perception_svc.wording import numbers, without_count, wordy
from trodden_core.drawn_text import same_name
from trodden_core.lexicon import Term, lexicon
from trodden_core.text import contains, mask_numbers, normalize, same, shorten
from trodden_core.v1.perception_pb2 import RelocateRequest, RelocateResponse
from trodden_core.v1.screen_pb2 import Element, Screen, Selector, Target

MARGIN = 2
_CLUE_WEIGHTS = {
    "id": 3,
    "link": 3,
    "look": 3,
    "icon": 1,
    "section": 2,
    "neighbours": 2,
    "place": 1,
}
_ANSWERS = frozenset({"cancel", "close", "back", "later", "skip", "not", "next"})


class _Fit(NamedTuple):
    score: int
    position: int
    reason: str


def relocate(request: RelocateRequest) -> RelocateResponse:
    screen, recorded = request.screen, _Recorded(request.target, request.screen)
    positions = at_item(screen.elements, list(range(len(screen.elements))), recorded.selector.item)
    fits = sorted(filter(None, map(recorded.fit, positions)), key=lambda fit: -fit.score)
    if not fits:
        return RelocateResponse(reason="nothing on the screen has its meaning")
    best = fits[0]
    close = [fit for fit in fits if best.score - fit.score < MARGIN]
    if len(close) > 1 and not _one_destination(screen, close):
        labels = " and ".join(_quoted(screen.elements[fit.position]) for fit in close[:3])
        return RelocateResponse(reason=f"{labels} fit equally well")
    return RelocateResponse(element=best.position, reason=best.reason)


def _one_destination(screen: Screen, fits: list[_Fit]) -> bool:
    tied = [screen.elements[fit.position] for fit in fits]
    return len(matches(tied, Selector(dialog=tied[0].window in DIALOGS))) == 1


def _quoted(element: Element) -> str:
    return f'"{shorten(element.label, 40)}"' if element.label else element.id


class _Recorded:
    """What a script knows of an element, set against one screen."""

    def __init__(self, target: Target, screen: Screen) -> None:
        self.selector, self.known, self.screen = target.selector, target.fingerprint, screen
        self.label = self.selector.name or self.known.label
        self.key = self.selector.key or self.known.key
        self.icon = self.selector.icon or self.known.icon
        self.section = self.selector.section or self.known.section
        self.rivals = {normalize(label) for label in self.known.rivals}
        self._rows_with_key = Counter(
            (e.list, e.item) for e in screen.elements if e.key == self.key
        )
        self._toggles_in_row = Counter(
            (e.list, e.item) for e in screen.elements if e.role in TOGGLES
        )
        self.meanings = lexicon()
        self._terms = self.meanings.terms
        self.meaning = self.label or self.icon.replace("_", " ") or self.key
        self.commits = self.selector.role not in INPUTS and self.meanings.commits(self.meaning)
        eligible = (at for at, e in enumerate(screen.elements) if e.look and self._eligible(e))
        self._lookalike = lookalike(self.known.look, screen.elements, eligible)

    def fit(self, position: int) -> _Fit | None:
        element = self.screen.elements[position]
        if not self._eligible(element):
            return None
        clues = self._clues(position)
        found = self._by_label(element, clues) if self.label else self._by_markup(element, clues)
        if found is None or not self._told_from_twins(clues):
            return None
        score, reason = found
        score += sum(_CLUE_WEIGHTS[clue] for clue in clues) + (element.role == self.selector.role)
        same_clues = f"; same {', '.join(clues)}" if clues else ""
        return _Fit(score, position, f"{_quoted(element)} {reason}{same_clues}")

    def _eligible(self, element: Element) -> bool:
        selector = self.selector
        if not interchangeable(selector.role, element) or self._is_rival(element):
            return False
        if (element.window in DIALOGS) != selector.dialog and not self._may_leave_dialog():
            return False
        if selector.row:
            row = without_count(selector.row)
            alike = same_name if element.drawn or selector.pixels else same
            return any(alike(t, selector.row) or without_count(t) == row for t in element.row)
        if selector.item:
            return not element.navigation
        # What stood alone has not become one row's own control.
        return not (self.commits and element.row and self._serves_a_row(element))

    def _serves_a_row(self, element: Element) -> bool:
        return not element.navigation and not names_its_row(element)

    def _is_rival(self, element: Element) -> bool:
        label = element.label
        return normalize(mask_numbers(label)) in self.rivals and not same(label, self.label)

    def _may_leave_dialog(self) -> bool:
        """A menu's entry may move onto the screen. An answer to a question may not."""
        if not self.selector.dialog or self.screen.HasField("dialog") or self.commits:
            return False
        return _ANSWERS.isdisjoint(self.meanings.concepts(self.meaning))

    def _clues(self, position: int) -> list[str]:
        element = self.screen.elements[position]
        near = {normalize(label) for label in self.known.near}
        held = {
            "id": self.key and element.key == self.key and self._only_one_with_key(element),
            "link": self.known.link and link_shape(element.link) == self.known.link,
            "look": position == self._lookalike,
            "icon": self.icon and element.icon_hint == self.icon,
            "section": self.section and compare(self.section, element.section) >= Likeness.SYNONYM,
            "neighbours": near
            and near & set(map(normalize, neighbours(position, self.screen)[:3])),
            "place": self.known.place == place(element),
        }
        return [clue for clue, holds in held.items() if holds]

    def _only_one_with_key(self, element: Element) -> bool:
        """An id that every row has says something only once the row is settled."""
        if self.selector.row or self.selector.item:
            return self._rows_with_key[element.list, element.item] == 1
        return list(islice(self._rows_with_key.values(), 2)) == [1]

    def _told_from_twins(self, clues: list[str]) -> bool:
        """If its label did not name it alone, what is left may be its twin."""
        selector = self.selector
        if selector.index:
            return "id" in clues or "look" in clues
        if selector.section or (selector.name and selector.key):
            return bool({"id", "link", "section" if selector.section else "id"} & set(clues))
        return True

    def _by_label(self, element: Element, clues: list[str]) -> tuple[int, str] | None:
        identified = "id" in clues or "link" in clues
        if not element.label:
            if element.icon_hint and self._draws(element.icon_hint, self.label):
                return 8, f"is an icon for {element.icon_hint}"
            unchanged = not element.icon_hint or "icon" in clues
            return (4, "has lost its label") if identified and unchanged else None
        likeness = self._likeness(element.label)
        if likeness == Likeness.SAME:
            return 16, "has the same label"
        if numbers(self.label) != numbers(element.label) and self._numbers_matter():
            return None
        if likeness == Likeness.RECOUNTED:
            return 14, "differs only in a count"
        if likeness == Likeness.SYNONYM:
            return 12, "means the same"
        if likeness == Likeness.CONFLICT:
            return None
        if element.role in TOGGLES and self._is_rows_toggle(element):
            return 10, "is that row's toggle"
        if any(same(alias, self.label) for alias in element.aliases):
            return 10, "is also called so"
        if element.icon_hint and self._draws(element.icon_hint, self.label) and not self.commits:
            return 8, f"is an icon for {element.icon_hint}"
        if "icon" in clues and self._draws(self.icon, element.label) and not self.commits:
            return 8, "shows the same icon"
        if self._may_be_reworded(element, likeness, clues):
            return 6, "is a rewording"
        return None

    def _likeness(self, label: str) -> Likeness:
        """A row's control may spell out its row, as in "Delete Old news"."""
        pairs = [(self.label, label)]
        if "#" in self.label:
            pairs.append((self.label, mask_numbers(label)))
        if row := normalize(self.selector.row):
            old, new = (normalize(text).replace(row, " ") for text in (self.label, label))
            if wordy(old) and wordy(new):
                pairs.append((old, new))
        return max(compare(old, new) for old, new in pairs)

    def _is_rows_toggle(self, element: Element) -> bool:
        """A row's tick box goes by the row's title, or by a name of its own that has the title."""
        if not element.row or not contains(self.label, element.row[0]):
            return False
        titles = (self.selector.row, self.label)
        alone = self._toggles_in_row[element.list, element.item] == 1
        named_so = contains(element.label, element.row[0])
        return alone and named_so and any(same(title, element.row[0]) for title in titles)

    def _numbers_matter(self) -> bool:
        """They do in a text, and where the step or a sibling made a point of them."""
        own = normalize(mask_numbers(self.label))
        return self.selector.role in TEXTS or own in self.rivals

    def _may_be_reworded(self, element: Element, likeness: Likeness, clues: list[str]) -> bool:
        """The less the labels agree, the more else has to."""
        identified = "id" in clues or ("link" in clues and "#" not in self.known.link)
        if likeness == Likeness.RENUMBERED:
            return identified and not self.commits
        if element.role in TEXTS:
            return False
        harmful = self.meanings.destructive(self.label)
        # Following the same link saves nothing, whatever verb its label has.
        commits = self.commits and (harmful or not (identified and "link" in clues))
        if (commits or not identified) and self._could_be_a_rival(element):
            return False
        if likeness == Likeness.SHORTENED:
            return identified or (bool(clues) and not harmful and self._drops_little(element))
        if likeness == Likeness.LENGTHENED:
            added = missing(self._terms(element.label), self._terms(self.label))
            obvious = not missing(added, self._context(element))
            return (identified and obvious) if harmful else (identified or obvious)
        if commits or not identified or self._swaps_a_meaning(element):
            return False
        # Where a link leads is what it means, whatever it is called.
        return likeness == Likeness.OVERLAP or "link" in clues

    def _could_be_a_rival(self, element: Element) -> bool:
        return any(compare(rival, element.label) >= Likeness.LENGTHENED for rival in self.rivals)

    def _drops_little(self, element: Element) -> bool:
        """A row with a shorter title is usually another row, unless what went was understood."""
        if element.navigation or not names_its_row(element):
            return True
        dropped = missing(self._terms(self.label), self._terms(element.label))
        telling = [term for term in missing(dropped, self._context(element)) if not term.concepts]
        return 2 * len(telling) <= len(dropped)

    def _context(self, element: Element) -> list[Term]:
        """What the screen is about, which a label may say or leave unsaid."""
        texts = (*self.screen.titles, self.screen.dialog.title, element.section, self.selector.row)
        return [term for text in texts for term in self._terms(text)]

    def _swaps_a_meaning(self, element: Element) -> bool:
        ours, theirs = self._terms(self.label), self._terms(element.label)
        return any(term.concepts for term in missing(ours, theirs)) and any(
            term.concepts for term in missing(theirs, ours)
        )

    def _draws(self, icon: str, label: str) -> bool:
        """Whether an icon says all that the label does."""
        drawn = self._terms(icon.replace("_", " "))
        terms = self._terms(without_count(label))
        return bool(terms) and not missing(terms, drawn)

    def _by_markup(self, element: Element, clues: list[str]) -> tuple[int, str] | None:
        """For an element that was recorded with no label."""
        if self.selector.item and not self.key and not self.icon:
            return (6, "is that row's own control") if names_its_row(element) else None
        now = element.label or element.icon_hint.replace("_", " ")
        if "look" in clues and not (self.icon and now and "icon" not in clues):
            return 8, "looks the same"
        if self.icon and now:
            if "icon" in clues or self._draws(self.icon, now):
                return 8, f"stands for {self.icon}"
            agrees = compare(self.meaning, now) >= Likeness.LENGTHENED
            return (4, "has its id") if "id" in clues and agrees else None
        if "id" in clues or "link" in clues:
            harmful = element.role not in INPUTS and self.meanings.destructive(now)
            return (
                None if harmful and not self.meanings.destructive(self.key) else (6, "is marked so")
            )
        if self.selector.row and element.role in INPUTS:
            return 4, "is that row's control"
        return None
