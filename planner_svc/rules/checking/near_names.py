"""Tells what a subject names from what only has nearly the same words."""

import re

from planner_svc.rules.checking.subject_words import SubjectWords
from trodden_core.datamodel.roles import BUTTONS
from trodden_core.language.names import is_a_sum
from trodden_core.language.phrases import speaks_of
from trodden_core.lexicon import lexicon
from trodden_core.screens.contents import Part
from trodden_core.text import same
from trodden_core.v1.screen_pb2 import Element, Region

CONTROLS = ("button", "link", "tab", "icon")
_OF_AN_AMOUNT = ("due", "to pay", "payable", "count", "is")


def is_titled(part: Part, words: str) -> bool:
    return isinstance(part, Region) and any(same(title, words) for title in part.titles)


def is_its_singular(part: Part, words: str) -> bool:
    """The field Comment is not the comments."""
    return isinstance(part, Element) and same(f"{part.label}s", words)


def only_counts_them(part: Part, words: str) -> bool:
    """The post is not "Posts: 4"."""
    is_a_count = isinstance(part, Region) and part.kind == "value" and part.text.isdecimal()
    return is_a_count and is_titled(part, f"{words.strip()}s")


def captions_another_thing(element: Element, words: SubjectWords) -> bool:
    """The total is not "Total savings: $5", though it may be "Total due: $5"."""
    subject = re.escape(words.text.lower().removeprefix("the ").strip())
    found = re.match(rf"{subject} ([a-z ]+):", element.label.lower())
    return found is not None and not (is_a_sum(found[1]) or found[1] in _OF_AN_AMOUNT)


def is_only_in_its_tooltip(element: Element, words: SubjectWords) -> bool:
    """A button "Open" with the tooltip "Hide open entries" is not the entries."""
    if element.role not in BUTTONS or not element.aliases or speaks_of(words.text, *CONTROLS):
        return False
    said, own = lexicon().terms(words.text), lexicon().terms(element.label)
    is_worded = any(map(str.isalpha, element.label))
    by_label = any(one.same(other) for one in said for other in own)
    return is_worded and not (by_label or any(map(words.caption, element.aliases)))
