"""Decides whether a step's text names an element, and says why not.

The screen's labels and rows are looked for in the clause as they are written. What is left over
must be grammar, or say no more than what kind of thing is meant.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from trodden_core.datamodel.describe import describe_element
from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity import field_naming, row_naming
from trodden_core.identity.clause import Clause, join
from trodden_core.identity.controls import (
    is_entry,
    may_change_data,
    may_do_more_than_open,
    meaning,
    only_dismisses,
    says,
)
from trodden_core.identity.labels import Fit, Reading, names_of, spelt
from trodden_core.identity.mentions import Mentions
from trodden_core.identity.rows import Rows, parts, row_of, serves_a_row
from trodden_core.identity.words import KINDS, Word, words_in
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.tokens import is_mark, tokenize
from trodden_core.v1 import tree_pb2
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element, Screen

_ARROWS = frozenset({"next", "previous", "back", "forward"})
_SWITCHING_ON = frozenset({"enable", "subscribe", "allow", "get"})
_ASIDE = re.compile(r" ?[(（][^(（]*[)）]$| \d{1,3}$")
_HEAD = ("in_column", "top")
_PARTICLES = frozenset({"in", "on"})
_OWNERS = frozenset({"my", "our", "their"})
_TOWARDS = frozenset({"to", "into", "as", "with", "到", "至", "给", "为"})


class Naming:
    """One clause on one screen. The arguments are those of `Mentions`."""

    def __init__(
        self,
        clause: Clause,
        screen: Screen,
        history: Sequence[Move] = (),
        fill: Callable[[str], str] = str,
        earlier: Sequence[str] = (),
        rows: Rows | None = None,
    ) -> None:
        self.clause, self._screen = clause, screen
        self.found = Mentions(clause, screen, history, fill, earlier, rows)

    def objection(self, element: Element, *, judged: bool = False) -> str | None:
        """Why the clause does not name the element, or None.

        Where a model has `judged`, a label in wholly other words may be meant. Data may not.
        """
        if why := self.other_row(element):
            return why
        if self.is_a_mirrored_arrow(element):
            return f"{describe_element(element)} may point either way on a right-to-left page"
        if self.clause.abridged and self._needs_a_name(element):
            return f"{describe_element(element)} may belong to something else than the step says"
        if self._only_closes() and not only_dismisses(element, self._screen):
            return f"{describe_element(element)} may do more than close the dialog"
        if self._only_opens(element) and may_do_more_than_open(element, self._screen):
            return f"{describe_element(element)} may change data, and the step only opens something"
        if self._is_no_tab(element):
            return f"{describe_element(element)} may change data, and is not a tab"
        objections = [self._against(element, each, judged) for each in self.readings(element)]
        return f"{describe_element(element)} {objections[0]}" if all(objections) else None

    def is_a_mirrored_arrow(self, element: Element) -> bool:
        """On a right-to-left page, unless the clause gives the very sign."""
        bare = not _ARROWS.isdisjoint(names_of(element)) and not words_in(element.label)
        return self._screen.right_to_left and bare and not self.clause.tokens_of(element.label)

    def opposes(self, element: Element) -> bool:
        """Whether it does the opposite of the clause. A row's name, as New York, asks nothing."""
        found, label = self.found, meaning(element)
        row = found.of_row(element) if serves_a_row(element) else frozenset()
        row -= frozenset(self.clause.verb_tokens)
        words = join(tuple(t for at, t in enumerate(self.clause.tokens) if at not in row))
        return lexicon().opposed(words, label)

    def readings(self, element: Element) -> list[Reading]:
        """One for each of its names, the label first."""
        label, *others = list(dict.fromkeys(filter(None, names_of(element)))) or [""]
        others = [name for name in others if words_in(name) or self.clause.tokens_of(name)]
        wordy = self._screen.whole_page and any(map(str.isalpha, element.label[1:]))
        if wordy and may_change_data(element) and not self.clause.says("icon"):
            # What a page's control shows counts, whatever shorter name it has for a screen reader.
            shown = {word.text for word in says(element) if word.text.isalpha()}
            others = [n for n in others if is_mark(n) or shown <= {w.text for w in words_in(n)}]
        # A column's header may give its unit, and a menu's entry may end in a count.
        if self.found.is_header(element) or (element.navigation and not may_change_data(element)):
            others += {_ASIDE.sub("", label)} - {label, ""}
        if element.role == tree_pb2.ROLE_RADIO:  # Its text may run on into a field: "Ship by […]".
            later = (b for a, b in pairwise(self._controls) if a.id == element.id)
            others += [
                e.label for e in later if e.role in INPUTS and e.label.startswith(f"{label} ")
            ]
        return [self._read(element, name) for name in (label, *others)]

    @cached_property
    def _controls(self) -> list[Element]:
        return [each for each in self._screen.elements if each.interactive]

    def wrong_field(self, element: Element, value: str, *, judged: bool = False) -> str | None:
        """Why a value does not belong in this field. A field's label may say more than the step."""
        given, readings = self.clause.tokens_of(value), self.field_readings(element, value)
        reading = max(
            readings, key=lambda r: (bool(r.label.said) and not r.label.unsaid, len(r.label.said))
        )
        if why := self.other_row(element, given):
            return why
        if self.has_twin_rows(element) and (
            why := self.wrong_row(element, reading.label.tokens | given)
        ):
            return why
        why = field_naming.objection(self.found, element, reading, given, judged)
        return why and f"{describe_element(element)} {why}"

    def field_readings(self, element: Element, value: str = "") -> list[Reading]:
        given, row = self.clause.tokens_of(value), self.found.of_row(element)
        fits = {name: self.found.fit(name, given, loosely=True) for name in names_of(element)}
        return [
            Reading(name, label, row, self.found.unstruck(label.tokens | given | row))
            for name, label in fits.items()
        ]

    def other_row(self, element: Element, value: frozenset[int] = frozenset()) -> str | None:
        row = row_naming.another_row(self.found, element, value)
        return row and f'{describe_element(element)} is not in the row "{row}"'

    def wrong_row(self, element: Element, struck: frozenset[int] = frozenset()) -> str | None:
        """Why its row is not the one that the clause names, apart from the `struck` tokens."""
        missing = element.row and row_naming.missing_row(self.found, element, struck)
        return f'{describe_element(element)} is not in a row "{missing}"' if missing else None

    def is_mentioned(self, element: Element) -> bool:
        """For a gesture, whose clause may name two things: its own name stands there whole."""
        found, clause = self.found, self.clause
        if element.row and is_entry(element) and not clause.ordinals:
            return bool(found.of_row(element)) and not self.wrong_row(element)
        return self.has_words_of(element) or bool(clause.ordinals) or not self.unknown(element)

    def has_twin_rows(self, field: Element) -> bool:
        """Whether other rows hold the same control, so that only the row tells them apart."""
        others = (e for e in self._screen.elements if e.list == field.list and e.item != field.item)
        alike = (each for each in others if each.role == field.role)
        return bool(field.list) and any(
            each.label == field.label or (is_entry(each) and self.found.rows.is_record(each))
            for each in alike
        )

    def is_one_of_several(self, element: Element) -> bool:
        return row_naming.is_one_of_several(self.found, element)

    def counts_to(self, element: Element) -> bool:
        """Whether it gives a position that is no part of the row's or the element's own name."""
        own = self.found.of_row(element) | self.found.fit(element.label).tokens
        return any(own.isdisjoint(span) or own <= set(span) for span in self.clause.ordinals)

    def has_words_of(self, element: Element) -> bool:
        return bool(self.found.of_row(element)) or self.found.has_a_name_of(element)

    def unknown(self, element: Element) -> list[Word]:
        """The clause's words that are neither grammar, nor the element's row, nor around it."""
        found = self.found
        return found.unexplained(found.unstruck(found.of_row(element)), element)

    def _needs_a_name(self, element: Element) -> bool:
        of_a_row = serves_a_row(element) and not self.found.rows.form_texts(element)
        is_its_own = element.role in TOGGLES and self.clause.tokens_of(element.label)
        matters = (of_a_row and not element.navigation) or lexicon().destructive(meaning(element))
        return matters and not (is_its_own or self.found.of_row(element))

    def _only_closes(self) -> bool:
        verb = self.clause.verb
        if not self._screen.HasField("dialog") or verb is None or "close" not in verb.concepts:
            return False
        return self.clause.says("dialog") and self.found.unstruck(frozenset(verb.span)) == []

    def _only_opens(self, element: Element) -> bool:
        """Whether its verb is one such as "go to", and it names no command and no button."""
        clause, verb = self.clause, self.clause.verb
        if verb is None or "visit" not in verb.lists:
            return False
        if element.role in (*TOGGLES, tree_pb2.ROLE_LABEL) and verb.text == "打开":  # To turn on.
            return False
        commands = any(word.is_verb and "visit" not in word.lists for word in clause.words)
        return not (commands or clause.says("button", "icon"))

    def _is_no_tab(self, element: Element) -> bool:
        """For "the Archive tab". A button may be drawn as a tab, but not beside real ones."""
        clause, last = self.clause, self.clause.plain[-1:]
        if not (last and "tab" in last[0].lists and clause.tokens_of(element.label)):
            return False
        if last[0].span.start in clause.tokens_of(element.label) or not may_change_data(element):
            return False
        is_a_command = clause.verb_tokens.start in clause.tokens_of(element.label)
        return not is_a_command and any(e.role == tree_pb2.ROLE_TAB for e in self._controls)

    def _is_record(self, element: Element) -> bool:
        return is_entry(element) and (self.found.rows.is_record(element) or self.clause.chooses)

    def _read(self, element: Element, name: str) -> Reading:
        clause, found = self.clause, self.found
        chosen = element.role == tree_pb2.ROLE_RADIO or (clause.chooses and not element.navigation)
        is_strict = chosen or (clause.points and not clause.says("icon"))
        loosely = not (is_strict and may_change_data(element))
        label = found.fit(name, loosely=loosely, exactly=self._is_record(element) or chosen)
        row = found.of_row(element)
        own = row or (label.tokens if label.as_written and not may_change_data(element) else row)
        words = found.unstruck(label.tokens | row | found.kind_nouns(own, element))
        return Reading(name, label, row, words)

    def _against(self, element: Element, reading: Reading, judged: bool) -> str | None:
        clause, found, risky = self.clause, self.found, may_change_data(element)
        name, label, row, record = (
            reading.name,
            reading.label,
            reading.row,
            self._is_record(element),
        )
        if label.reversed and (risky or record or not label.unsaid):
            return "has those words in another order, or with another sign or direction"
        if (record and not judged) or serves_a_row(element):
            command = frozenset() if record else label.tokens
            if missing := row_naming.missing_row(found, element, command):
                return f'is not in a row "{missing}"'
        acts = risky or element.role == tree_pb2.ROLE_BUTTON or serves_a_row(element)
        if acts and (where := row_naming.misplaced(found, element)):
            return where
        if row_naming.is_miscounted(found, element, label.tokens | row):
            return "is not at the position that the step gives"
        if rival := row_naming.named_instead(found, element, label.tokens | row):
            return f"is not {describe_element(rival)}"
        words = list(reading.words)
        left = found.unexplained(words, element)
        exact = [
            w for w in left if clause.is_quoted(w) or w.literal or (risky and clause.is_name(w))
        ]
        if exact:
            return f'is not "{clause.name_around(exact[0], left)}"'
        heads = element.role in TOGGLES and found.is_header(element)
        picked = row or (not left and (clause.ordinals or (heads and clause.says(*_HEAD))))
        said = [word for word in clause.words if word.span.start in label.tokens - row]
        is_said = (
            any(map(found.is_telling, said)) if element.role in TOGGLES else risky or label.said
        )
        if picked and (record or not is_said or self._is_its_rows_toggle(element)):
            return None
        if not self._is_said_twice(name) and (
            other := found.of_a_longer_label(label.tokens, element)
        ):
            return f"is not {describe_element(other)}"
        if judged and not (label.said and label.said[0].span.start == 0):
            return None
        return self._differs(element, name, label, words, left) if name else None

    def _differs(
        self, element: Element, name: str, label: Fit, words: list[Word], left: list[Word]
    ) -> str | None:
        """How the label differs from what the clause says. `left` are the unexplained `words`."""
        clause = self.clause
        unsaid = [word for word in label.unsaid if not self._goes_unsaid(word, element, label)]
        if not may_change_data(element):
            if label.is_swapped(unsaid, words):
                return f'says "{spelt(unsaid)}" where the step says something else'
            if clause.says("in_table") and any("add" in word.concepts for word in unsaid):
                return None if clause.points else "adds one, and the step speaks of a list"
            return "has none of the step's words" if left and not label.said else None
        if self._is_named_in_part(element, name, label, left):
            return None
        if unsaid:
            return f'may change data, and the step does not say "{spelt(unsaid)}"'
        if not label.as_written and (small := self._small_difference(name, label, element)):
            return f'and the step differ by "{small}"'
        after = clause.tokens[max(label.tokens, default=0) + 1 :]
        if len(after) == 1 and after[0] in _PARTICLES and element.role not in TOGGLES:
            return f'does not say "{after[0]}"'
        titled = [
            w for w in words if clause.is_name(w) and w not in left and "this" in tokenize(name)
        ]
        inside = [word for word in words if self._is_inside(word, label) and word not in titled]
        strictly = clause.points or lexicon().destructive(meaning(element))
        left = [
            word
            for word in left
            if "sort" not in word.concepts or not self.found.is_header(element)
        ]
        if thing := self._other_thing(label, words, left):
            return f'does not say "{spelt(thing)}"'
        if more := inside or [word for word in left if self._extends(word, label, strictly)]:
            return f'does not say "{spelt(more)}"'
        return None

    def _other_thing(self, label: Fit, words: list[Word], left: list[Word]) -> list[Word]:
        """The noun that makes the label's object another thing: an order's note is no order."""
        if len(label.said) < 2 or not label.said[0].is_verb or label.said[-1].is_verb:
            return []
        last = max(label.tokens, default=-1)
        named = {at for span in self.found.labels if last in span for at in span}
        return [
            word
            for word in words
            if word.span.start == last + 1 and (word in left or word.span.start in named)
            if not (self.clause.is_name(word) or label.repeats(word))
        ]

    def _small_difference(self, name: str, label: Fit, element: Element) -> str:
        """A last particle, an owner or a plural, as in "Check in" or "Delete their posts"."""
        ours, theirs = set(self.clause.tokens), tokenize(name)
        last = [w for w in words_in(name)[-1:] if w.text in _PARTICLES - ours and label.said]
        owners = _OWNERS.intersection(theirs) - ours if ours & _OWNERS else ()
        singular = (t for t in theirs if t not in ours and {t + "s", t.removesuffix("s")} & ours)
        plurals = singular if lexicon().destructive(meaning(element)) else ()
        return next(iter([*(word.text for word in last), *sorted(owners), *plurals]), "")

    def _is_its_rows_toggle(self, element: Element) -> bool:
        """A row's only toggle, if it shows no name, needs no word of its key."""
        toggles = [e for e in self.found.rows.members.get(row_of(element), ()) if e.role in TOGGLES]
        return toggles == [element] and not element.label

    def _is_said_twice(self, name: str) -> bool:
        """As in "Tap Save beside Save draft"."""
        return len(self.clause.find(tokenize(name))) > 1

    def _goes_unsaid(self, word: Word, element: Element, label: Fit) -> bool:
        """Whether a word of the label adds nothing to what the step asks."""
        clause = self.clause
        cells = [each for text in element.row if text != element.label for each in words_in(text)]
        if any(word.text == cell.text for cell in cells) and not word.is_verb:
            return True
        if not label.said:
            return False
        if word.literal:
            return word.text[0] in "$€£¥" and not any(each.literal for each in clause.words)
        if word.lists & (KINDS - {"row", "caption", "image"}) or "confirm" in word.concepts:
            return True
        if element.role in TOGGLES and word.concepts & _SWITCHING_ON:
            return True
        if not word.is_verb and self._is_its_subject(word, element):
            return True
        if lexicon().destructive(meaning(element)) or word.is_verb:
            return False
        titled = any(word.same(each) for text in self.found.titles for each in words_in(text))
        commands = clause.verb is not None and clause.verb.span.start in label.tokens
        return ("generic" in word.lists and not word.is_hue) or (titled and commands)

    def _is_its_subject(self, word: Word, element: Element) -> bool:
        """As "list" is in Delete this list, and "user" in a row's Edit user and Delete user."""
        if word.concepts & lexicon().trait("distinguishes"):
            return False
        tokens = tokenize(meaning(element))
        if tokens[word.span.start - 1 : word.span.start] in (("this",), ("此",), ("该",)):
            phrase = "".join(tokens[word.span.start - 1 : word.span.stop])
            alike = {e.label for e in self._screen.elements if phrase in "".join(tokenize(e.label))}
            titles = (each for title in self.found.titles for each in words_in(title))
            return len(alike) > 2 or any(map(word.same, titles))
        others = (e for e in self.found.rows.members.get(row_of(element), ()) if e.id != element.id)
        return any(word.text == own.text for e in others if serves_a_row(e) for own in says(e)[1:])

    def _is_inside(self, word: Word, label: Fit) -> bool:
        """As "test" is in "Send test email", but the thing in "Add the lamp to the cart" is not."""
        at, last = word.span.start, max(label.tokens, default=0)
        between = min(label.tokens, default=0) < at < last and not label.repeats(word)
        return between and _TOWARDS.isdisjoint(self.clause.tokens[at:last])

    def _extends(self, word: Word, label: Fit, strictly: bool) -> bool:
        """Whether the word makes a longer label, as "all" or "to staging" after it does."""
        if not label.tokens or label.repeats(word):
            return False
        at, first, last = word.span.start, min(label.tokens), max(label.tokens)
        if word.concepts & lexicon().trait("distinguishes") - {"confirm", "again"}:
            return first - 2 <= at <= last + 3
        between = [t for t in self.clause.tokens[last + 1 : at] if t not in ("the", "a", "my")]
        enters = self.found.entered or any("log_in" in each.concepts for each in label.said)
        towards = len(between) == 1 and between[0] in _TOWARDS and not enters
        return towards or (strictly and (word.span.stop == first or at == last + 1))

    def _is_named_in_part(self, element: Element, name: str, label: Fit, left: list[Word]) -> bool:
        """A consent is known by what is agreed to, and a choice by its name without its price."""
        if element.role not in TOGGLES or not label.said or left:
            return False
        if lexicon().means(name, "accept"):
            return not lexicon().has_trait(name, "negation")
        lead, *rest = parts(tokenize(name))
        others = (e for e in self._screen.elements if e.role == element.role and e.id != element.id)
        laid_out = any(len(parts(tokenize(each.label))) == 1 + len(rest) for each in others)
        return bool(rest and laid_out and self.clause.find(lead))
