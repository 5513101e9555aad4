"""The self-healing rule: whether an element is the control that a script recorded.

Perception's relocation and the executor's policy both apply it. Targets here hold real text.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, partial

from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import TEXTS, TOGGLES
from trodden_core.datamodel.selectors import row_texts
from trodden_core.identity.controls import destination
from trodden_core.identity.rows import Rows, row_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import without_count
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import NUMBER, has_phrase, mask_numbers, normalize, same
from trodden_core.text.ocr_text import same_name
from trodden_core.v1 import tree_pb2 as pb
from trodden_core.v1.screen_pb2 import Element, Screen, Target

IN_LIST, IN_MENU, COUNTED = "list", "menu", "counted"
"""A fingerprint's `place` for a row's own text, for one that is alone in its row, and for a
target that the step chose by an ordinal."""

_ON_OFF = TOGGLES - {pb.ROLE_RADIO}
_LEADING_COUNT = re.compile(r"^\d{1,3}\+?\s*(?=[^\W\d_]+$)")
_TRAILING_COUNT = re.compile(r"(?<=[^\W\d_]) ?\d{1,3}\+?$")
_EMPTY = frozenset({"a", "an", "the", "now", "please"})
_PARTICLES = frozenset({"in", "on"})
_MARKS = " :：*＊"
_BADGE = re.compile(r"\d{1,3}\+?")
_LETTER = re.compile(r"[^\W\d_]")


def in_row(element: Element, row: str, *, drawn: bool = False) -> bool:
    """Whether its row has each text that a selector's `row` gives, as written."""
    alike = same_name if drawn or element.drawn else same
    cells = element.row[:]
    if any(alike(own, row) for own in cells):
        return True
    return (texts := row_texts(row)) != [row] and all(
        any(alike(own, text) for own in cells) for text in texts
    )


def is_a_missing_record(recorded: Target, screen: Screen) -> bool:
    """Whether the target was a row or in one, and the screen no longer has that row."""
    selector = recorded.selector
    name = selector.row or (recorded.fingerprint.place == IN_LIST) * selector.name
    return bool(name) and not any(in_row(element, name) for element in screen.elements)


class Recorded:
    """A script's target, set against one screen."""

    def __init__(self, target: Target, screen: Screen) -> None:
        self.selector, self.known, self.screen = target.selector, target.fingerprint, screen
        self.label = self.selector.name or self.known.label
        self.key = self.selector.key or self.known.key
        self.icon = self.selector.icon or self.known.icon
        self.meaning = self.label or self.icon.replace("_", " ")
        self._words, self._entries = lexicon(), Entries(screen)
        self._synonyms, self._is_a_command = cache(synonyms), cache(_is_a_command)

    def objection(self, element: Element) -> str | None:
        """Why the element is surely another one, so that not even a model may choose it."""
        return self.other_row(element) or self._other_label(element) or self._other_section(element)

    def sameness(self, element: Element) -> str | None:
        """What shows that an element with no objection is the control, or None if nothing does."""
        if not self.label:
            return self._by_markup(element)
        old, new = self._labels(element)
        if same(old, new):
            return "has the same label"
        if self._is_the_rows_toggle(element):
            return "is that row's toggle"
        if element.role == pb.ROLE_RADIO or self.selector.role == pb.ROLE_RADIO:
            return None
        if self.selector.role in TEXTS:
            reworded = "#" in old and synonyms(old, new)
            return "means the same" if reworded else None
        if self._differs_by_a_count(old, new, element):
            return "differs only in a count"
        if self._is_a_command(old) or not self.entry(element):
            if _numbers(old) == _numbers(new) and self._synonyms(old, new):
                rivalled = any(self._words.same_meaning(r, new) for r in self.known.rivals)
                return None if rivalled else "means the same"
            if self._is_its_icon(old, element):
                return f"is an icon for {element.icon_hint or old}"
        if not new and element.icon_hint in ("", self.icon) and self.has_its_id(element):
            return "has lost its label"
        return "leads to the same place" if self._leads_there(old, new, element) else None

    def may_succeed(self, element: Element) -> bool:
        """Whether a person may be offered it. Data has no successor, nor has what was there too."""
        if self.other_row(element) or self._other_label(element):
            return False
        if self._other_section(element) and self._shows(self.selector.section):
            return False
        if any(same(element.label, label) for label in self.known.near):
            return False
        kind = self.entry(element)
        return not kind or (kind == IN_MENU and self._is_a_command(self.label))

    def now_serves_a_row(self, element: Element) -> bool:
        """Whether a command that stood alone would become one row's own."""
        if self.selector.row or self.selector.item or not element.row or element.navigation:
            return False
        is_button = element.role in (pb.ROLE_BUTTON, pb.ROLE_LINK)
        commits = is_button and self._words.commits(self.meaning or self.key)
        return commits and not names_its_row(element)

    def other_row(self, element: Element) -> str | None:
        """An element in no row may serve the recorded one from a menu, while that row is there."""
        if not (row := self.selector.row):
            return None
        if element.row:
            fits = in_row(element, row, drawn=self.selector.pixels) and self._has_its_title(element)
            for words in self.known.row_words if fits else ():
                if not any(has_phrase(text, words) for text in element.row):
                    return f'{describe_element(element)} is not in a row with "{words}"'
        else:
            hidden = self.screen.HasField("dialog") and not self.screen.covered_lines
            fits = hidden or all(map(self._shows, row_texts(row)))
        return None if fits else f'{describe_element(element)} is not in the row "{row}"'

    def entry(self, element: Element) -> str:
        """IN_LIST or IN_MENU if either label is the text of a row rather than a control's."""
        kinds = {self.known.place, self._entries.kind(element)}
        if IN_LIST in kinds:
            return IN_LIST
        # A developer gives a control an id of its own, and not an entry.
        return IN_MENU if IN_MENU in kinds and not self.has_its_id(element) else ""

    def has_its_id(self, element: Element) -> bool:
        """An id that every row has says something only within one row."""
        if not self.key or element.key != self.key:
            return False
        in_one_row = self.selector.row or self.selector.item
        rows = self._rows_with_its_id
        return rows[row_of(element)] == 1 and (len(rows) == 1 or bool(in_one_row))

    @cached_property
    def shows_a_neighbour(self) -> bool:
        """Whether any label of the screen is one that stood near the target."""
        near = set() if self.selector.row else set(map(normalize, self.known.near))
        return bool(near) and any(normalize(each.label) in near for each in self.screen.elements)

    @cached_property
    def _rows_with_its_id(self) -> Counter[tuple[int, int]]:
        return Counter(row_of(e) for e in self.screen.elements if e.key == self.key)

    @cached_property
    def _numbers_matter(self) -> bool:
        """They do where the step or a sibling made a point of them, and in "Pay 5"."""
        own = mask_numbers(self.label)
        return any(same(own, rival) for rival in self.known.rivals) or self._words.commits(own)

    @cached_property
    def _shows(self) -> Callable[[str], bool]:
        screen = self.screen
        drawn = (line.text for line in screen.drawn_lines)
        text = "\n".join([*screen.titles, *screen.lines, *screen.covered_lines, *drawn])
        return cache(partial(has_phrase, text))

    def _other_section(self, element: Element) -> str | None:
        """Its heading may have lost its markup, but may not be another heading."""
        section = self.selector.section
        if not section or same(section, element.section):
            return None
        unheaded = not element.section or element.section in self.screen.titles
        if unheaded and (self.has_its_id(element) or self._shows(section)):
            return None
        return f'{describe_element(element)} is not under "{section}"'

    def _has_its_title(self, element: Element) -> bool:
        """The row "Ann" is not the row "Bob" that names Ann in another column."""
        texts = self.known.near
        if not texts or element.drawn or same(texts[0], element.row[0]):
            return True
        return all(any(same(text, own) for own in element.row) for text in texts)

    def _other_label(self, element: Element) -> str | None:
        old, new = self._labels(element)
        name, shown = describe_element(element), new or element.icon_hint.replace("_", " ")
        if not self.meaning or (old and same(old, new)) or self._is_the_rows_toggle(element):
            return None
        if any(same(rival, mask_numbers(element.label)) for rival in self.known.rivals):
            return f'{name} was there beside "{self.meaning}": it is another control'
        if self._words.opposed(old or self.meaning, shown):
            return f'{name} is the opposite of "{self.meaning}"'
        kind = self.entry(element) if old else ""
        alike = any(has_phrase(*pair) for pair in ((old, new), (new, old)))
        alike &= not self._differs_by_a_kind_of_page(old, new)
        is_data = kind == IN_LIST or (kind and (alike or _numbers(old) != _numbers(new)))
        recounted = kind == IN_MENU and self._leads_there(old, new, element)
        if is_data and not (recounted or self._differs_by_a_count(old, new, element)):
            return f'{name} is another entry than "{self.label}"'
        return None

    def _differs_by_a_kind_of_page(self, old: str, new: str) -> bool:
        """A menu's entry may drop or gain a word such as "settings" or "details"."""
        changed = set(tokenize(old)) ^ set(tokenize(new))
        return all(self._words.has_trait(word, "shows") for word in changed)

    def _labels(self, element: Element) -> tuple[str, str]:
        """The old and the new. A row's control may spell out its row, as in "Delete Old news"."""
        old, new = normalize(self.label), normalize(element.label)
        if "#" in old and (self.selector.role in TEXTS or self.known.place == COUNTED):
            new = mask_numbers(new)
        titles = (*row_texts(self.selector.row), *element.row[:1]) if self.selector.row else ()
        for text in map(normalize, titles):
            bare = [_without(text, label) for label in (old, new)]
            if all(map(_LETTER.search, bare)):
                old, new = bare
        return old, new

    def _differs_by_a_count(self, old: str, new: str, element: Element) -> bool:
        if self._numbers_matter or _numbers(old) == _numbers(new):
            return False
        bare = [without_count(old), without_count(new)]
        if self.entry(element):
            # "Report (1)" is not "Report", but a folder's "Inbox (3)" is "Inbox (4)".
            return bare[0] == bare[1] and bare[0] not in (old, new)
        bare = [_LEADING_COUNT.sub("", label) for label in bare]
        if self.has_its_id(element):
            bare = [_TRAILING_COUNT.sub("", label) for label in bare]
        singular = [label.removesuffix("s") for label in bare]
        return bool(_LETTER.search(bare[0])) and (singular[0] == singular[1] or synonyms(*bare))

    def _is_its_icon(self, old: str, element: Element) -> bool:
        """An icon whose own name says something else, such as "Delete account", is not."""
        if _LETTER.search(element.label) and element.label not in ("x", "X"):
            return False
        names = (element.icon_hint.replace("_", " "), *element.aliases)
        return any(name and self._words.same_meaning(old, name) for name in names)

    def _is_the_rows_toggle(self, element: Element) -> bool:
        """A row's tick box goes by the row's title, or by a name of its own that has the title."""
        if element.role not in _ON_OFF or self.selector.role not in _ON_OFF or not element.row:
            return False
        title, labels = element.row[0], (self.label, element.label)
        if not same(self.selector.row or self.label, title):
            return False
        if not any(same(label, title) for label in labels):
            return False
        rows = [row_of(e) for e in self.screen.elements if e.role in _ON_OFF]
        return all(has_phrase(n, title) for n in labels) and rows.count(row_of(element)) == 1

    def _leads_there(self, old: str, new: str, element: Element) -> bool:
        link = self.known.link
        if not link or link != destination(element.link, self.screen.location):
            return False
        # A script can make a link to the same address delete what is there.
        renumbered = _numbers(old) != _numbers(new) and self._numbers_matter
        return not renumbered and not self._newly_destroys(old, new)

    def _newly_destroys(self, old: str, new: str) -> bool:
        added = self._words.concepts(new) - self._words.concepts(old)
        return not added.isdisjoint(self._words.trait("destructive"))

    def _by_markup(self, element: Element) -> str | None:
        """For a control that was recorded with no label."""
        if self.selector.item and not self.key and not self.icon:
            return "is that row's own control" if names_its_row(element) else None
        _, new = self._labels(element)
        if self.icon and self._is_its_icon(self.meaning, element):
            return "shows the same icon"
        if self.icon and self._words.same_meaning(self.meaning, new):
            return f"stands for {self.icon}"
        if self._leads_there(self.meaning, new, element):
            return "leads to the same place"
        if self.icon and (new or element.icon_hint):
            return None
        harms = self._newly_destroys(self.key, new or element.icon_hint)
        return "has its id" if self.has_its_id(element) and not harms else None


class Entries:
    """Tells which labels of a screen are data, because they are a list's entries."""

    def __init__(self, screen: Screen) -> None:
        self.rows = Rows(screen)

    def kind(self, element: Element) -> str:
        """IN_LIST for a text of a row, IN_MENU if the row is nothing but that control, else ""."""
        if element.navigation or normalize(element.label) not in map(normalize, element.row[:]):
            return ""
        if not self._is_bare(element):
            return IN_LIST
        known, others = self._commands[element.list], self._sizes[element.list] - 1
        return "" if 2 * (known - _is_known_command(element.label)) > others else IN_MENU

    def _is_bare(self, element: Element) -> bool:
        members = self.rows.members.get(row_of(element), [])
        texts = [text for text in element.row if not _BADGE.fullmatch(text)]
        folds = len(members) > 1 and members[0].state.HasField("expanded")
        in_submenu = folds and element != members[0] and all(e.interactive for e in members)
        return in_submenu or (element.interactive and len(members) == 1 and len(texts) <= 1)

    @cached_property
    def _sizes(self) -> Counter[int]:
        return Counter(number for number, _ in self.rows.members)

    @cached_property
    def _commands(self) -> Counter[int]:
        """Where most other entries say such things as Help and Log out, the list holds no data."""
        leads = (members[0] for members in self.rows.members.values())
        return Counter(e.list for e in leads if self._is_bare(e) and _is_known_command(e.label))


def _is_a_command(label: str) -> bool:
    return any(map(lexicon().is_verb, lexicon().terms(label)))


def _is_known_command(label: str) -> bool:
    words = lexicon()
    terms = words.terms(label)
    if not terms or not all(term.concepts for term in terms):
        return False
    return words.is_verb(terms[0]) or not terms[0].concepts.isdisjoint(words.trait("shows"))


def names_its_row(element: Element) -> bool:
    """Whether the row is known by this element's text."""
    names = (element.label, *element.aliases)
    return any(same(name.strip(_MARKS), t.strip(_MARKS)) for t in element.row[:1] for name in names)


def synonyms(old: str, new: str) -> bool:
    """A step may word a label loosely, but between two labels even filler and plurals count.

    "Alerts on" is not "Alerts", "my posts" not "their posts", and "Delete file" not "Delete files".
    """
    words = lexicon()
    if not words.same_meaning(old, new):
        return False
    ours, theirs = _filler(old), _filler(new)
    if ours - theirs and theirs - ours:
        return False
    if any(tokenize(label)[-1] in (ours ^ theirs) & _PARTICLES for label in (old, new)):
        return False
    changed = set(tokenize(old)) ^ set(tokenize(new))
    plural = any({f"{t}s", f"{t}es", f"{t[:-1]}ies"} & changed for t in changed)
    return not plural or len(words.terms(old)) == 1


def _filler(label: str) -> set[str]:
    """Its English words that say something, and that no term holds."""
    tokens, terms = tokenize(label), lexicon().terms
    return {
        token
        for at, token in enumerate(tokens)
        if token.isascii() and token.isalpha() and token not in _EMPTY
        if terms(" ".join(tokens[:at] + tokens[at + 1 :])) == terms(" ".join(tokens))
    }


def _numbers(label: str) -> list[str]:
    return NUMBER.findall(label)


def _without(text: str, label: str) -> str:
    if not text or not has_phrase(label, text):
        return label
    before, _, after = label.rpartition(text)
    return normalize(before.removesuffix('"') + " " + after.removeprefix('"'))
