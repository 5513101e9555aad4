"""Finds the messages that an action brought, and their tone: by markup first, then by words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from trodden_core.language.sentiment import (
    Sentiment,
    is_plain,
    is_qualified,
    is_worded_as_a_failure,
    sentiment_of,
)
from trodden_core.lexicon.terms import units
from trodden_core.text import contains
from trodden_core.v1 import tree_pb2
from trodden_core.v1.screen_pb2 import Notice, Screen
from trodden_core.v1.tree_pb2 import SIGNAL_ERROR, SIGNAL_SUCCESS, SIGNAL_WARNING

_ADDRESSED = re.compile(r"success|thank|\b(?:been|was|were|your)\b|成功|谢|已", re.IGNORECASE)
"""It tells the user of something done, as "Created 3 May" does not."""
_MOST_READ = 200
_A_FEW = 6
"""More new lines than this are a page of content, in which a failure may be only a topic."""


class Tone(Enum):
    ERROR = "error"
    SUCCESS = "success"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Message:
    text: str
    tone: Tone
    marked: bool = False
    """Markup says that it is a message."""
    certain: bool = False
    """It cannot be ordinary content that merely sounds so."""


def reported_errors(before: Screen, now: Screen, appeared: Sequence[str]) -> list[str]:
    """The new texts that surely report an error: no row, link, hint or article title."""
    messages = new_messages(before, now, appeared)
    return [each.text for each in messages if each.tone is Tone.ERROR and each.certain]


def is_error(text: str, screen: Screen) -> bool:
    """Whether one text, of this screen or since faded, surely reports an error."""
    message = _alone(text, screen)
    return bool(message and message.tone is Tone.ERROR and message.certain)


def is_success(text: str, screen: Screen) -> bool:
    message = _alone(text, screen)
    return bool(message and message.tone is Tone.SUCCESS)


def new_messages(before: Screen, now: Screen, appeared: Sequence[str]) -> list[Message]:
    """`appeared` are the texts that have shown since `before`, however briefly."""
    old = {"", *before.lines, *before.covered_lines, *now.obscured_lines}
    # A hint that turns into an error is new, and so is a message that is shown once more.
    known = {(each.text, each.declared, each.tint) for each in before.notices}
    notices = {
        each.text: each
        for each in now.notices
        if (each.text, each.declared, each.tint) not in known
        and (each.text not in old or each.declared == SIGNAL_ERROR)
    }
    fresh = [line for line in now.lines if line not in old]
    few = len(fresh) <= _A_FEW
    found = [message for each in notices.values() if (message := _of_notice(each, among_few=few))]
    content = _content(now)
    fields = [_fields(screen) for screen in (before, now)]
    new_form = not fields[1] <= fields[0]
    moved = before.location.partition("#")[0] != now.location.partition("#")[0]
    # What is only a part of a line is judged with that line.
    came = (text for text in dict.fromkeys(appeared) if text not in old)
    faded = [text for text in came if not any(text in line for line in now.lines)]
    for text in dict.fromkeys([*faded[-_MOST_READ:], *fresh[:_MOST_READ]]):
        if text not in notices and text not in content:
            among_few = few or (not moved and text in faded)
            if message := _of_words(text, new_form=new_form, among_few=among_few):
                found.append(message)
    return found


def _alone(text: str, screen: Screen) -> Message | None:
    line = text if text in screen.lines else next((x for x in screen.lines if text in x), text)
    if notice := next((each for each in screen.notices if each.text == line), None):
        return _of_notice(notice, among_few=True)
    return None if line in _content(screen) else _of_words(line, new_form=False, among_few=True)


def _of_notice(notice: Notice, *, among_few: bool) -> Message | None:
    text, news = notice.text, sentiment_of(notice.text)
    signal = notice.declared or notice.tint
    marked = bool(notice.declared) or notice.announced
    negative = news in (Sentiment.BAD, Sentiment.RULE)
    if sum(map(str.isalpha, text)) < 2:
        return None
    if signal == SIGNAL_ERROR:
        # A deletion is often confirmed in red, and so is the question before it.
        if news is Sentiment.GOOD or _only_warns(text):
            return Message(text, Tone.UNSURE, marked) if marked else None
        if marked or negative:
            certain = negative or bool(notice.declared) or not any(map(str.isdigit, text))
            return Message(text, Tone.ERROR, True, certain)
        # Red alone may be a price, a status or an offer.
        if not among_few or any(map(str.isdigit, text)):
            return None
        return Message(text, Tone.ERROR if len(units(text)) > 3 else Tone.UNSURE)
    if signal == SIGNAL_SUCCESS and (marked or news is Sentiment.GOOD):
        agrees = news is Sentiment.GOOD or (
            news is Sentiment.NONE
            and (notice.declared or is_plain(text))
            and not is_qualified(text)
        )
        return Message(text, Tone.SUCCESS if agrees else Tone.UNSURE, True)
    if not marked:
        return _of_words(text, new_form=True, among_few=False)
    if negative:
        alarming = signal == SIGNAL_WARNING and news is Sentiment.RULE
        return Message(text, Tone.ERROR, True, alarming or is_worded_as_a_failure(text))
    if news is Sentiment.GOOD and notice.declared != SIGNAL_WARNING:
        return Message(text, Tone.SUCCESS, True)
    return Message(text, Tone.UNSURE, True) if news is not Sentiment.NONE else None


def _of_words(text: str, *, new_form: bool, among_few: bool) -> Message | None:
    match sentiment_of(text):
        case Sentiment.BAD if is_worded_as_a_failure(text):
            return Message(text, Tone.ERROR, certain=among_few and not new_form)
        case Sentiment.BAD | Sentiment.RULE if among_few and not new_form:
            return Message(text, Tone.ERROR)
        case Sentiment.GOOD if among_few or _ADDRESSED.search(text):
            return Message(text, Tone.SUCCESS)
        case Sentiment.MIXED if among_few:
            return Message(text, Tone.UNSURE)
    return None


def _only_warns(text: str) -> bool:
    """A question, a warning of what will be, or a count of no errors."""
    if sentiment_of(text) is not Sentiment.NONE:
        return False
    marks = ("?", "？", "undone", "will ", "撤销", "恢复", "将", "error", "错误")
    return any(contains(text, mark) for mark in marks)


def _content(screen: Screen) -> set[str]:
    """The texts of controls and of the rows of lists."""
    return {
        text
        for each in screen.elements
        if not each.drawn and (each.interactive or (each.item and len(each.row) > 1))
        for text in (each.label, *each.aliases)
    }


def _fields(screen: Screen) -> set[str]:
    elements = (*screen.elements, *screen.covered_elements)
    return {each.key or each.label for each in elements if each.role == tree_pb2.ROLE_FIELD}
