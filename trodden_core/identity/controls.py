"""Classifies a control: what its label means, where it links, whether it may change data."""

import re

from trodden_core.datamodel.roles import INPUTS, TOGGLES
from trodden_core.identity.words import Word, telling, words_in, words_of
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.meanings import without_count
from trodden_core.lexicon.tokens import tokenize
from trodden_core.text import same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Element, Screen

_LEAD_TO_FORMS = frozenset({"add", "log_in", "register", "checkout", "continue"})
_CROSSES = frozenset("×✕✖")
_REMOVING = frozenset({"delete", "unsubscribe", "unfollow", "discard"})
_MOST_ANSWERS, _LONGEST_QUESTION = 4, 240
_DISMISSING = frozenset({"close", "cancel", "not", "later", "back", "keep"})
_ACKNOWLEDGING = frozenset({"confirm", "done", "understood"})


def meaning(element: Element) -> str:
    """The words that say what the element does."""
    return element.label or element.icon_hint.replace("_", " ") or element.key


def says(element: Element) -> list[Word]:
    """The telling words of its label, or of what its icon or glyph means."""
    label = without_count(meaning(element))
    glyph = lexicon().icon(label) if len(label) == 1 or not any(map(str.isalnum, label)) else ""
    return telling(words_of(tokenize((glyph or label).replace("_", " "))))


def destination(link: str, location: str = "") -> str:
    """The link, if following it leads somewhere: not "#", a script, or the page that shows it."""
    page, mark, fragment = link.partition("#")
    if link.lower().startswith("javascript:") or link == location:
        return ""
    if mark and not fragment.startswith(("/", "!/")):
        return link if fragment and location and page != location.partition("#")[0] else ""
    return link


def is_twin(one: Element, other: Element) -> bool:
    return one.role == other.role and meaning(one) == meaning(other)


def is_entry(element: Element) -> bool:
    """Whether its label is its row's own text, so that it stands for the row."""
    return bool(label := element.label) and label in element.row


def is_menu_button(element: Element) -> bool:
    """Whether it shows a menu's icon. A page may make such a button of a checkbox."""
    if element.icon_hint not in ("menu", "more"):
        return False
    drops = element.role not in TOGGLES or element.state.HasField("expanded")
    return drops and not lexicon().commits(element.label)


def may_change_data(element: Element) -> bool:
    """A label that is not known to only show something may."""
    known, label = lexicon(), meaning(element)
    if is_menu_button(element):
        return False
    if element.role in (*TOGGLES, tree_pb2.ROLE_SLIDER):
        return True
    if element.role in (*INPUTS, tree_pb2.ROLE_TAB):
        return False
    if known.destructive(label):
        return True
    if element.input_type != "submit" and element.state.HasField("expanded"):
        return False
    if destination(element.link):
        return known.commits(label) and known.concepts(label).isdisjoint(_LEAD_TO_FORMS)
    if known.commits(label):
        return True
    if not element.interactive or (is_entry(element) and len(element.row) > 1):
        return False
    return not any(word.concepts & known.trait("shows") for word in says(element)[:1])


def bears_a_cross(element: Element) -> bool:
    """As the chip "× Herbs" does, which a tap removes."""
    label = element.label
    return len(label) > 2 and not _CROSSES.isdisjoint((label[0], label[-1]))


def may_do_more_than_open(element: Element, screen: Screen) -> bool:
    """Whether more than an unknown label speaks for that, as for a chip that removes its tag.

    Its icon, tooltip, key or address may say so, or a link of the same name that does open it.
    A form's checkbox opens nothing, and nor does its label.
    """
    label = meaning(element)
    if element.role in (tree_pb2.ROLE_LABEL, tree_pb2.ROLE_CHECKBOX) and element.form:
        boxes = (each for each in screen.elements if each.role == tree_pb2.ROLE_CHECKBOX)
        return any(same(each.label, label) and not is_menu_button(each) for each in boxes)
    if not element.interactive or element.role in INPUTS or element.state.HasField("expanded"):
        return False
    if bears_a_cross(element) and element.role != tree_pb2.ROLE_TAB:
        return True
    own = {word.text for word in words_in(" ".join([label, *element.row]))}
    # A longer text, such as a card's description or an article's address, only speaks of it.
    for clue in (*element.aliases, element.key, *element.link.partition("?")[0].split("/")):
        words = [word for word in words_in(re.sub("[-_]", " ", clue)) if word.text not in own]
        if 0 < len(words) <= 3 and words[0].concepts & _REMOVING:
            return True
    behind = screen.covered_elements if screen.HasField("dialog") else ()
    links = (each for each in behind if destination(each.link) and same(each.label, label))
    return may_change_data(element) and any(links)


def only_leads_on(element: Element) -> bool:
    """Whether a tap can be taken back. A menu's entry can, unless its label commits."""
    listed = (is_entry(element) or element.navigation) and element.role not in TOGGLES
    return not may_change_data(element) or (listed and not lexicon().commits(meaning(element)))


def question_of(screen: Screen) -> str:
    """What an open dialog asks. One with a form or a list in it asks nothing."""
    labels = {each.label for each in screen.elements if each.interactive}
    said = dict.fromkeys([screen.dialog.title, *screen.dialog.lines])
    lines = [line for line in said if line and line not in labels]
    simple = len(labels) <= _MOST_ANSWERS and not any(e.role in INPUTS for e in screen.elements)
    return " ".join(lines)[:_LONGEST_QUESTION] if simple else ""


def only_dismisses(element: Element, screen: Screen) -> bool:
    """Whether a dialog's control closes it and does nothing else.

    "Cancel subscription" does something, and so may Cancel where the dialog asks whether to cancel.
    """
    words = [word for word in says(element) if "dialog" not in word.lists]
    labels = {each.label for each in screen.elements if each.interactive}
    lines = [line for line in (screen.dialog.title, *screen.dialog.lines) if line not in labels]
    questions = [line for line in lines if "?" in line or "？" in line or line.endswith("吗")]
    if len(words) == 1 and words[0].concepts & _ACKNOWLEDGING:
        return not questions and sum(each.interactive for each in screen.elements) == 1
    asked = lexicon().concepts(" ; ".join([screen.dialog.title, *questions])) & {"cancel", "close"}
    harmless = _DISMISSING - (asked if any(map(str.isalpha, element.label[1:])) else frozenset())
    return bool(words) and all(word.concepts & harmless for word in words)
