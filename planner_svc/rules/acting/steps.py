"""Turns a step's intent and data into a list of tasks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from planner_svc.rules.acting import variables
from planner_svc.rules.acting.answers import Confirming
from planner_svc.rules.acting.filling import Filling
from planner_svc.rules.acting.gestures import Gesture, Sighting, gestures
from planner_svc.rules.acting.tapping import Touch
from planner_svc.rules.acting.turn import Turn
from planner_svc.rules.finding.matching import INPUTS
from planner_svc.rules.reading import clauses
from planner_svc.rules.reading.clauses import FIELD_FIRST, Clause
from planner_svc.rules.reading.entries import Entry, carried, typed
from planner_svc.rules.reading.paths import stops
from planner_svc.rules.reading.references import readings, without_purpose
from planner_svc.rules.reading.repeats import repetitions, unread_count
from planner_svc.rules.reading.wording import atoms, first_of, pattern, whole, without_atoms
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.text.templates import names

Task = Touch | Filling | Gesture | Sighting | Confirming

_STATEMENTS = (
    r"(?:(?!\b(?:that|which|if|when|once|until|where)\b).)+ (?:is|are) (?:not )?"
    r"<visible|hidden|enabled|disabled>",
    r"<verify> (?:the )?<page> <contains> .+|(?:notice|observe) the .+|观察.+",
    r"(?![a-z])<page>(?:显示|出现|包含).+|.+按钮不?<visible|enabled|disabled>",
    r"(?!搜索|筛选)[^ -~]{2}(?:成功|失败)|(?:弹出|出现).*<dialog|message>",
    r"确认.+(?:出现|弹出|存在)|确认<dialog>的?(?:内容|文案|文字)",
)
"""What a tester expects to see, which would otherwise be read as something to tap."""


class Unplannable(Exception):
    """The step's own words and data do not say enough, whatever the screen shows."""


def tasks(turn: Turn) -> list[Task]:
    wording = turn.wording
    if not wording.text:
        raise Unplannable("the intent is empty")
    labels = [element.label for element in turn.seen.elements]
    parts = clauses.split(wording.text, labels)
    if max(map(len, parts)) > clauses.MAX_CLAUSE:
        raise Unplannable(f"a clause may have at most {clauses.MAX_CLAUSE} unquoted characters")
    parts = [part for part in parts if not whole("<fill_nothing>", part)] or parts[:1]
    if whole("<fill_nothing>", parts[0]):
        return []
    parsed = [stop for part in parts for stop in stops(wording, clauses.parse(part), labels)]
    data = [Entry(d.key and wording.quote(d.key), d.value) for d in turn.request.data]
    taker = _taker(turn, parsed) if data else None
    found: list[Task] = []
    for clause in parsed:
        entries = typed(wording, clause)
        if clause is taker:
            found += _with_data(turn, clause, entries, data)
        elif not (len(data) > 1 and clause.verb == "type" and not entries[0].said):
            filled = any(isinstance(task, Filling) for task in found)
            found += _without_data(turn, clause, entries, filled)
    for entry in (e for task in found if isinstance(task, Filling) for e in task.entries):
        if entry.unread:
            raise Unplannable(f'cannot tell what "{entry.unread}" after the quoted value asks for')
        if entry.said and entry.described:
            raise Unplannable(f'"{entry.value}" is no value: give the step data, or quote the text')
    return found


def submits(clause: Clause) -> bool:
    asks_for_it = lexicon().has_trait(without_atoms(clause.text), "submits")
    return (
        asks_for_it and clause.verb not in ("visit", "type", "set") and "改" not in clause.text[2:]
    )


def _taker(turn: Turn, parsed: Sequence[Clause]) -> Clause:
    """The clause that the step's data belongs to."""
    typing = [clause for clause in parsed if typed(turn.wording, clause)]
    unsaid = [c for c in typing if not all(entry.said for entry in typed(turn.wording, c))]
    # Beside data, the bare words of 填写注册信息 say what the data is, and are no value.
    vague = [c for c in typing if not (atoms(c.text) or typed(turn.wording, c)[0].field)]
    return next(iter([*unsaid, *vague, *filter(submits, parsed), *typing, parsed[-1]]))


def _with_data(turn: Turn, clause: Clause, said: list[Entry], data: list[Entry]) -> list[Task]:
    wording = turn.wording
    single = data[0].value if len(data) == 1 and not data[0].field else ""
    for gesture in gestures(turn, clause, single) or ():
        if isinstance(gesture, Gesture) and gesture.uses(single):
            return [gesture]
    sends = submits(clause) and not said
    if sends:
        said, text = carried(wording, clause)
        clause = replace(clause, text=text)
    if not single:
        given = {wording.fill(entry.value) for entry in data}
        data = [*data, *(e for e in said if names(e.value) and wording.fill(e.value) not in given)]
    elif (
        sends
        or clause.verb not in ("tap", "visit", "choose", "check")
        or _is_field(turn, clause.rest)
    ):
        data = [_single(turn, clause, said, single)]
    else:
        name = wording.quote(single)
        return [Touch(turn, replace(clause, text=f"{clause.text} {name}", rest=name))]
    touch = Touch(turn, clause)
    filling = Filling(turn, touch.words, data, doors=touch.readings if sends else ())
    return [filling, touch] if sends else [filling]


def _single(turn: Turn, clause: Clause, said: Sequence[Entry], value: str) -> Entry:
    """The entry for a step's one datum: the clause only describes its field."""
    if submits(clause) and lexicon().means(clause.text, "search"):
        return Entry("search", value)
    if not said:
        return Entry(clause.rest or pattern(r"^[a-z]+ ").sub("", clause.text), value, "name")
    if (
        said[0].said
        and not said[0].field
        and turn.wording.fill(said[0].value) != turn.wording.fill(value)
    ):
        return Entry(clause.rest, value)
    return replace(said[0], value=value, said=False)


def _without_data(turn: Turn, clause: Clause, entries: list[Entry], filled: bool) -> list[Task]:
    wording = turn.wording
    words = wording.value(clause.text)
    once, times = repetitions(without_purpose(clause.text))
    if times > 1 and not (entries or carried(wording, clause)[0] or _is_named(turn, clause)):
        single = replace(clauses.parse(once), context=clause.context)
        return _without_data(turn, single, [], filled) * times
    if (moves := gestures(turn, clause, "")) is not None:
        aimless = any(isinstance(move, Gesture) and not move.on for move in moves)
        if aimless and unread_count(once):
            raise Unplannable(f'"{words}" does not say how many times: write "3 times"')
        return [*moves]
    if _is_label(turn, words):
        return [Touch(turn, clause)]
    if clause.verb == "clear":
        for fields in ([clause.rest], pattern(",? and |[,、和] ?").split(clause.rest)):
            if all(_is_field(turn, field) for field in fields):
                return [Filling(turn, words, [Entry(field)]) for field in fields]
    _refuse_what_is_no_action(clause, words)
    if not (clause.verb or entries) and (chosen := whole(f"{FIELD_FIRST}(.+)", clause.text)):
        return [Filling(turn, words, [Entry(chosen[1], wording.template(chosen[2]), said=True)])]
    if entries:
        return [_typing(turn, clause, entries)]
    if not clause.verb:
        entries, text = carried(wording, clause)
        entries = variables.spread(turn, entries)
        # "Log in with a passkey" names another way in, which needs no password.
        if (
            not filled
            and lexicon().means(text, "log_in")
            and not pattern("<by_means>").search(text)
        ):
            entries += variables.credentials(turn, entries)
        if entries:
            touch = Touch(turn, replace(clause, text=text))
            return [Filling(turn, touch.words, entries, doors=touch.readings), touch]
    return [Touch(turn, clause)]


def _refuse_what_is_no_action(clause: Clause, words: str) -> None:
    if whole("<prohibition> ?<tap>.+", clause.text):
        raise Unplannable(f'"{words}" says what not to do: leave it out')
    acts = clause.verb not in ("", "check") or pattern(FIELD_FIRST).match(clause.text)
    states = not acts and first_of(clause.text, *_STATEMENTS)
    if states or whole("<verify> (?:that|if|whether) .+", clause.text):
        raise Unplannable(f'"{words}" is a check: write it under "assert"')
    several = re.search(r"\b(?:first|last) (?:two|three|four|five|\d+) ([a-z]+)s\b", clause.text)
    if several and whole("<row|listed>", several[1]):
        raise Unplannable(f'"{words}" names several rows: give each its own clause')
    if lacking := pattern("^(?:鼠标)?<unsupported>").search(clause.text):
        raise Unplannable(f'there is no action for "{lacking[0]}": tap, long press, swipe or drag')


def _is_named(turn: Turn, clause: Clause) -> bool:
    """Whether its count belongs to a label, as in "Tap Remind me twice"."""
    names = (turn.wording.value(part) for part in (clause.text, clause.rest) if part)
    return any(same(e.label, name) for name in names for e in turn.seen.elements)


def _typing(turn: Turn, clause: Clause, entries: Sequence[Entry]) -> Task:
    words = turn.wording.value(clause.text)
    valued = [replace(e, value=e.value or variables.value_for(turn, e)) for e in entries]
    if all(entry.value or entry.said for entry in valued):
        return Filling(turn, words, valued)
    # "Enter the shop", "Give feedback" and "Edit the note" type nothing.
    has_other_senses = whole("(?:enter|give|repeat|put|write|paste) .*", clause.text)
    surely_types = clause.verb == "type" and not has_other_senses
    if surely_types or (clause.verb in ("type", "") and _is_field(turn, entries[0].field)):
        raise Unplannable(f'"{words}" does not say what to type: give the step data, or quote it')
    return Touch(turn, replace(clause, verb="visit") if whole("enter .*", clause.text) else clause)


def _is_field(turn: Turn, description: str) -> bool:
    search = replace(turn.search(lambda element: element.role in INPUTS), screen=turn.seen)
    return bool(description and search.find(readings(turn.wording, description)).best)


def _is_label(turn: Turn, words: str) -> bool:
    """Whether a control says the whole clause, as "Search by image" or "Set as default" may."""
    controls = (e for e in turn.seen.elements if e.interactive and e.role not in INPUTS)
    several = len(lexicon().terms(words)) > 1
    return several and any(lexicon().same_meaning(e.label, words) for e in controls)
