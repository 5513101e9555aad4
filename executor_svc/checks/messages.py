"""Looks for an error or a success message, in any wording, that the last action brought."""

import re
from dataclasses import replace

from executor_svc.checks.comparing import may_be_in
from executor_svc.checks.places import place_texts
from executor_svc.checks.synonyms import means, mentions
from executor_svc.checks.text import may_be_shown
from executor_svc.checks.tones import Message, Tone, is_error, new_messages
from executor_svc.context import Attempt, Run
from trodden_core.cases.check_base import Reading, judged
from trodden_core.language.phrases import complaints
from trodden_core.language.sentiment import Sentiment, is_plain, sentiment_of
from trodden_core.language.sides import AT_THE_TOP
from trodden_core.text import shorten
from trodden_core.text.negation import may_state
from trodden_core.v1 import check_pb2
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.screen_pb2 import Screen

_FAULTS = (Incident.KIND_SERVER_ERROR, Incident.KIND_REQUEST_FAILED)
_PAST = re.compile(r"[a-z]+ed\b|已\w+", re.IGNORECASE)
_QUOTE_IT = 'quote what you expect, as in: a "Saved" message appears'


async def read_message(
    run: Run, attempt: Attempt, tone: check_pb2.Tone.ValueType, about: str
) -> Reading:
    app = run.app
    since = attempt.performed[-1].before if attempt.performed else attempt.start
    wanted = Tone.ERROR if tone == check_pb2.TONE_ERROR else Tone.SUCCESS
    # A broken page also shows an error. Only the app's answer to a failed write may be expected.
    for fault in app.incidents[since.incidents :]:
        if fault.kind in _FAULTS and not (wanted is Tone.ERROR and fault.write and fault.heeded):
            return Reading(False, f"the app met a fault: {shorten(fault.detail, 160)}")
    appeared = app.appeared[since.appeared :]
    messages = new_messages(since.screen, app.screen, appeared)
    if about == AT_THE_TOP:
        return _judge_at_the_top(messages, wanted, app.screen)
    new = _unread(messages, since.screen, app.screen, appeared)
    refusals = (i for i in app.incidents[since.incidents :] if i.kind == Incident.KIND_PAGE_REFUSED)
    if any(each.write and each.heeded and not each.origin.incidental for each in refusals):
        # What the app announces in answer to a refused write is its error message.
        announced = {notice.text for notice in app.screen.notices if notice.announced}
        messages += [Message(text, Tone.ERROR, marked=True) for text in new if text in announced]
    else:
        messages += [Message(text, Tone.SUCCESS) for text in new if _reports_done(text, about)]
    if reading := _judge(messages, wanted, about):
        return reading
    drawn = await app.ocr.appeared(since_last=True)
    # An error that is hard to read still speaks against a success.
    wary = wanted is Tone.SUCCESS and complaints([line.text for line in drawn])
    texts = wary or [line.text for line in drawn if not line.unsure]
    messages = new_messages(since.screen, since.screen, texts)
    messages += [Message(text, Tone.SUCCESS) for text in texts if _reports_done(text, about)]
    if reading := _judge(messages, wanted, about):
        return replace(reading, pixels=True)
    return Reading(False, _unsure(new[0]) if 0 < len(new) < 3 else "no such message appeared")


def read_present_message(
    run: Run, attempt: Attempt, screen: Screen, tone: check_pb2.Tone.ValueType, about: str
) -> Reading:
    """Whether a screen has such a message. On the present one, a faded message counts too."""
    app, wanted = run.app, Tone.ERROR if tone == check_pb2.TONE_ERROR else Tone.SUCCESS
    # Against a screen of the same fields and no text, every message is new.
    messages = new_messages(Screen(elements=screen.elements, location=screen.location), screen, [])
    errors = [f"{each.label}: {each.error}" for each in screen.elements if each.error]
    errors += [line for line in complaints(screen.lines) if is_error(line, screen)]
    messages += [Message(text, Tone.ERROR) for text in errors]
    since = attempt.performed[-1].before if attempt.performed else attempt.start
    if screen is app.screen:
        typed = attempt.performed and attempt.performed[-1].move.action.HasField("input_text")
        messages += new_messages(
            since.screen, screen, [] if typed else app.appeared[since.appeared :]
        )
    messages = [each for each in messages if not about or mentions(each.text, about)]
    if found := next((each.text for each in messages if each.tone is wanted), ""):
        return Reading(True, f'the screen said "{shorten(found, 160)}"')
    if about and messages:
        # The message that is meant is there, and is not surely of this tone.
        return judged(False, f'the screen said "{shorten(messages[0].text, 160)}"')
    if found := next((each.text for each in messages if each.tone is Tone.UNSURE), ""):
        return Reading(False, _unsure(found))
    if screen.HasField("dialog") and complaints(screen.covered_lines):
        return Reading(False, "there may be one behind the dialog")
    if faults := [each for each in app.incidents[since.incidents :] if each.kind in _FAULTS]:
        return Reading(False, f"the app met a fault: {shorten(faults[0].detail, 160)}")
    return judged(False, "there is no such message")


def read_faded_error(run: Run, attempt: Attempt, check: check_pb2.Check) -> Reading | None:
    """An error that the step's last action brought is not absent because it has gone since."""
    if check.text.mode != check_pb2.TEXT_MODE_ABSENT or check.subject or check.text.title:
        return None
    # A form may complain of each unfinished word while it is typed.
    if not attempt.performed or attempt.performed[-1].move.action.HasField("input_text"):
        return None
    app, before = run.app, attempt.performed[-1].before
    value = run.values.shown(check.text.value)
    awaited = [run.values.shown(each.toast.value) for each in attempt.checks]
    if any(may_be_shown(screen, value) for screen in (before.screen, app.screen)):
        return None
    if may_state("\n".join([*before.screen.covered_lines, *awaited]), value):
        return None
    errors = complaints(t for t in app.appeared[before.appeared :] if may_be_in(t, value))
    return Reading(False, f'"{shorten(errors[0], 160)}" came and went') if errors else None


def _judge(messages: list[Message], wanted: Tone, about: str) -> Reading | None:
    """Markup outranks words, and an error outranks a doubt, which outranks a success."""
    if any(each.marked for each in messages):
        messages = [each for each in messages if each.marked or each.certain]
    for tone in (Tone.ERROR, Tone.UNSURE, Tone.SUCCESS):
        if found := [each.text for each in messages if each.tone is tone]:
            if tone is Tone.UNSURE:
                return Reading(False, _unsure(found[0]))
            fitting = [text for text in found if not about or mentions(text, about)]
            said = f'the screen said "{shorten((fitting or found)[0], 160)}"'
            return Reading(bool(fitting) and tone is wanted, said)
    return None


def _judge_at_the_top(messages: list[Message], wanted: Tone, screen: Screen) -> Reading:
    placed = place_texts(AT_THE_TOP, screen, denies=False) or []
    reading = _judge(messages, wanted, "") or Reading(False, "no such message appeared")
    if reading.held and not any(each.text in placed for each in messages if each.tone is wanted):
        return Reading(False, f"{reading.actual}, which is not at the top")
    return reading


def _unread(messages: list[Message], before: Screen, now: Screen, appeared: list[str]) -> list[str]:
    """The new texts whose tone nothing has told."""
    controls = (each.label for each in now.elements if each.interactive and not each.drawn)
    old = {"", *before.lines, *before.covered_lines, *now.obscured_lines, *controls}
    old.update(each.text for each in messages)
    faded = [text for text in appeared if not any(text in line for line in now.lines)]
    return [text for text in dict.fromkeys([*now.lines, *faded]) if text not in old]


def _reports_done(text: str, about: str) -> bool:
    """ "Archived" and 已归档 report that archiving is done."""
    past = about and any(means(word, about) for word in _PAST.findall(text))
    return bool(past) and is_plain(text) and sentiment_of(text) is Sentiment.NONE


def _unsure(text: str) -> str:
    return f'"{shorten(text, 160)}" is not surely a success or an error; {_QUOTE_IT}'
