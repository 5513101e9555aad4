"""Turns a step's intent and data into a list of tasks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from planner_svc.rules.acting import variables
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_clues import Clues
from planner_svc.rules.acting.field_matching import Fields, is_field
from planner_svc.rules.acting.filling import ApplyTask, ConfirmTask, FillTask
from planner_svc.rules.acting.gestures import GestureTask, gestures
from planner_svc.rules.acting.joined_clauses import joined
from planner_svc.rules.acting.option_lists import split_options
from planner_svc.rules.acting.replacing import ReplaceTask, replacement
from planner_svc.rules.acting.tapping import TapTask
from planner_svc.rules.acting.value_reading import in_both_fields, typed_values
from planner_svc.rules.acting.waiting import WaitTask
from planner_svc.rules.locating import layout
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.clauses import FIELD_FIRST, ParsedClause
from planner_svc.rules.parsing.field_values import AND, FieldValue, embedded_values
from planner_svc.rules.parsing.masked_text import masks, without_masks
from planner_svc.rules.parsing.menu_paths import split_path
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern
from planner_svc.rules.parsing.repeat_counts import repetitions, unread_count
from planner_svc.rules.parsing.targets import without_purpose
from trodden_core.datamodel.roles import INPUTS
from trodden_core.identity import Clause
from trodden_core.identity.controls import meaning
from trodden_core.identity.labels import fit
from trodden_core.lexicon import lexicon
from trodden_core.text import same
from trodden_core.text.templates import escape, names
from trodden_core.v1.tree_pb2 import ROLE_BUTTON

Task = TapTask | FillTask | GestureTask | WaitTask | ConfirmTask | ReplaceTask | ApplyTask

_NAMING_A_CONTROL = ("tap", "visit", "choose", "check")
_RENAMING = (
    r"rename (.+?) (?:to|as) (.+)",
    r"(?:[把将]|重命名)(.+?)(?:重命名|改名)?(?<=名)[为成](.+)",
)
_SENT_AT_LAST = (
    r"[^不别勿]*(?:密码|账号|后|再|并)[^不别勿]*(登[录陆入]|注册)(?:一[次下遍]|试试|看看)?"
)
_REMARKS = (
    r"<fill_nothing|manner>|without (?:filling|entering|typing|changing|selecting|touching) .+",
    r"(?:close|dismiss) the (?:calendar|date ?picker)|关闭(?:日历|日期选择器)",
    r"go ahead|(?=[a-z])<occasion|reason> (?:(?!§|<tap|type|choose>).)+",
    r"(?:see|watch) (?:what|how) .+|(?:have|take) a look(?: at the result)?",
    r"(?:leave|keep) (?:the rest|everything|all the rest|the other|the defaults?)\b(?:(?!§).)*",
    r"(?:leave|keep) [^,]+ "
    r"(?:un(?:chang|tick|check|select|touch)ed|alone|as (?:it )?is|at (?:the|its) default)",
    r"[^ -~]{2,8}(?:不选择?|不[动变改]|不修改|保持(?:默认值?|不变))|不选择?[^ -~]{2,6}",
    r"(?:其他|其余|别的).{0,4}(?:不[动变改填管]|默认)|保持默认|什么[都也]不[改动做选]|反悔了|想了想|没问题",
    r"(?:[都全]部?)?(?:[填写改选输]|填写|修改|输入|编辑)(?:好|完[成毕]?)了?|确认无误",
    r"(?:看看?|查看|瞧瞧)(?:一?下)?(?:效果|结果|变化|反应)",
)
"""Clauses that ask for no action."""
_STATEMENTS = (
    r"(?:(?!\b(?:that|which|if|when|once|until|where)\b).)+ (?:is|are) (?:not )?"
    r"<visible|hidden|enabled|disabled|checked|unchecked>",
    r"<verify> (?:the )?<page> <contains> .+|(?:notice|observe) the .+|观察.+",
    r"(?![a-z])<page>(?:显示|出现|包含).+|.+按钮不?<visible|enabled|disabled>",
    r"(?!搜索|筛选)[^ -~]{2}(?:成功|失败)|(?:弹出|出现).*<dialog|message>",
    r"确认.+(?:出现|弹出|存在)|确认<dialog>的?(?:内容|文案|文字)",
)
"""What a tester expects to see, which would otherwise be read as something to tap."""


class Unplannable(Exception):
    """The step's own words and data do not say enough, whatever the screen shows."""


def tasks(step: StepContext) -> list[Task]:
    masked = step.masked
    if not masked.text:
        raise Unplannable("the intent is empty")
    labels = [element.label for element in step.seen.elements]
    parts = clauses.split(masked.text, labels)
    if max(map(len, parts)) > clauses.MAX_CLAUSE:
        raise Unplannable(f"a clause may have at most {clauses.MAX_CLAUSE} unquoted characters")
    parts = [part for part in parts if not _is_a_remark(step, part)] or parts[:1]
    if fullmatch("<fill_nothing>", parts[0]):
        return []
    parsed = [stop for part in parts for stop in split_path(masked, clauses.parse(part), labels)]
    parsed = [each for clause in joined(step, parsed) for each in split_options(step, clause)]
    data = [variables.keyed_value(datum.key, datum.value) for datum in step.request.data]
    typed = {clause: typed_values(step, clause) for clause in parsed}
    data_clause = _data_clause(step, typed) if data else None
    found: list[Task] = []
    for clause in parsed:
        entries = typed[clause]
        if clause is data_clause:
            found += _with_data(step, clause, entries, data)
        elif not (len(data) > 1 and clause.verb == "type" and not any(e.said for e in entries)):
            filled = any(isinstance(task, FillTask) for task in found)
            found += _without_data(step, clause, entries, filled)
    for entry in (e for task in found if isinstance(task, FillTask) for e in task.entries):
        if entry.unread:
            raise Unplannable(f'cannot tell what "{entry.unread}" after the quoted value asks for')
        if entry.said and entry.described:
            raise Unplannable(f'"{entry.value}" is no value: give the step data, or quote the text')
    return found


def _is_a_remark(step: StepContext, part: str) -> bool:
    is_shown = any(same(each.label, part) for each in step.seen.elements if each.interactive)
    return bool(first_of(part, *_REMARKS)) and not (is_shown or pattern("<condition>").search(part))


def _data_clause(step: StepContext, typed: dict[ParsedClause, list[FieldValue]]) -> ParsedClause:
    """The clause that the step's data belongs to."""
    typing = [clause for clause, entries in typed.items() if entries]
    unsaid = [clause for clause in typing if not all(entry.said for entry in typed[clause])]
    # Beside data, the bare words of 填写注册信息 say what the data is, and are no value.
    vague = [c for c in typing if not (masks(c.text) or typed[c][0].field)]
    sending = [clause for clause in typed if TapTask(step, clause).sends]
    return [*unsaid, *vague, *sending, *typing, *reversed(typed)][0]


def _with_data(
    step: StepContext, clause: ParsedClause, said: list[FieldValue], data: list[FieldValue]
) -> list[Task]:
    masked = step.masked
    single = data[0].value if len(data) == 1 and not data[0].field else ""
    for gesture in gestures(step, clause, single) or ():
        if isinstance(gesture, GestureTask) and gesture.uses(single):
            return [gesture]
    sends = TapTask(step, clause).sends and not said
    if sends:
        said, text = embedded_values(masked, clause)
        clause = replace(clause, text=text)
    # The one datum of "Log in as ivy" is her password.
    names_a_user = sends and [entry.field for entry in said] == ["username"]
    if single and names_a_user and masked.fill(said[0].value) != masked.fill(single):
        data, single = [FieldValue("password", single)], ""
    if not single:
        given = {masked.fill(entry.value) for entry in data}
        more = (e for e in said if masked.fill(e.value) not in given)
        data = [*data, *(e for e in more if names(e.value) or _adds_to(step, clause, e, data))]
    elif sends or clause.verb not in _NAMING_A_CONTROL or _is_field(step, clause.rest):
        data = [replace(_single(step, clause, said, single), clause=clause.whole)]
        sends = sends and _sends_too(step, clause, data[0])
        data = in_both_fields(data[0])
    else:
        name = masked.quote(single)
        return [TapTask(step, replace(clause, text=f"{clause.text} {name}", rest=name))]
    # A Chinese clause says how before it says what, as in 输错密码登录一次.
    if not sends and (last := fullmatch(_SENT_AT_LAST, clause.text)):
        sends, clause = True, ParsedClause(last[1])
    touch = TapTask(step, clause)
    filling = FillTask(step, touch.words, data, opener=clause.whole * sends)
    return [filling, touch] if sends else [filling]


def _adds_to(
    step: StepContext, clause: ParsedClause, entry: FieldValue, data: Sequence[FieldValue]
) -> bool:
    """Whether the words give a value that the data lacks, as "Log in as ivy" with a password."""
    if not (entry.said and entry.field) or entry.described or entry.joint == "none":
        return False
    known, keys = lexicon(), [step.masked.value(each.field) for each in data]
    field = step.masked.value(entry.field)
    if known.has_trait(field, "identity") and any(known.means(key, "password") for key in keys):
        return len(keys) == 1
    is_quoted = any(step.masked.template(each) == entry.value for each in masks(clause.text))
    is_keyed = any(fit(Clause.of(escape(field)), key, loosely=True).said for key in keys)
    return is_quoted and not is_keyed and _is_field(step, entry.field)


def _sends_too(step: StepContext, clause: ParsedClause, entry: FieldValue) -> bool:
    """ "Add a summary" only fills its field, unless a button there adds just that."""
    naming = step.naming(clause.whole, step.seen)
    plain = (word for word in naming.clause.plain if not naming.clause.is_name(word))
    asked = {concept for word in plain for concept in word.concepts} & lexicon().trait("submits")
    if not asked or asked - {"add", "confirm", "reply"}:
        return bool(asked) and not entry.element
    match = Clues(step, naming, step.masked.fill(entry.value)).field()
    if match is None:
        return not entry.element
    field, elements = match.element, step.seen.elements
    alone = sum(each.role in INPUTS and each.form == field.form for each in elements) == 1
    for button in (e for e in elements if e.role == ROLE_BUTTON and e.form == field.form):
        label, heading = (fit(naming.clause, text) for text in (meaning(button), button.section))
        whole = len(label.said) > 1 or (len(heading.said) > 1 and not heading.unsaid)
        if label.said and not label.unsaid and (alone or whole or layout.level(button, field)):
            return True
    return alone and not entry.element


def _single(
    step: StepContext, clause: ParsedClause, said: Sequence[FieldValue], value: str
) -> FieldValue:
    """The entry for a step's one datum: the clause only describes its field."""
    if TapTask(step, clause).sends and lexicon().means(clause.text, "search"):
        return FieldValue("search", value)
    if not said:
        return FieldValue(clause.rest or pattern(r"^[a-z]+ ").sub("", clause.text), value, "name")
    first, fill = said[0], step.masked.fill
    if (
        first.said
        and (first.joint == "none" or not first.field)
        and fill(first.value) != fill(value)
    ):
        return FieldValue(clause.rest, value)
    return replace(first, value=value, said=False)


def _without_data(
    step: StepContext, clause: ParsedClause, entries: list[FieldValue], filled: bool
) -> list[Task]:
    masked = step.masked
    words = masked.value(clause.text)
    once, times = repetitions(without_purpose(clause.text))
    if times > 1 and not (entries or embedded_values(masked, clause)[0] or _is_named(step, clause)):
        single = replace(clauses.parse(once), context=clause.context)
        return _without_data(step, single, [], filled) * times
    if (moves := gestures(step, clause, "")) is not None:
        aimless = any(isinstance(move, GestureTask) and not move.on for move in moves)
        if aimless and unread_count(once):
            raise Unplannable(f'"{words}" does not say how many times: write "3 times"')
        return [*moves]
    if _is_label(step, words):
        return [TapTask(step, clause)]
    if replacing := replacement(step, clause):
        return [replacing]
    if clause.verb == "clear":
        for fields in (pattern(AND).split(clause.rest), [clause.rest]):
            if all(_is_field(step, field) for field in fields):
                emptying = [FillTask(step, words, [FieldValue(field)]) for field in fields]
                return [*emptying, *[ApplyTask(step, words)] * _is_a_filter(step, clause)]
    _refuse_what_is_no_action(clause, words)
    if renaming := first_of(clause.text, *_RENAMING):
        name = FieldValue(f"name for {renaming[1]}", masked.template(renaming[2]), said=True)
        opening = ParsedClause(f"rename {renaming[1]}", context=clause.context)
        sending = TapTask(step, ParsedClause("rename"), if_opened=True)
        return [FillTask(step, "rename", [name], opener=opening.whole), sending]
    if entries and entries[0].element and _sends_too(step, clause, entries[0]):
        return [_typing(step, clause, entries), TapTask(step, clause)]
    if entries:
        return [_typing(step, clause, entries)]
    if not clause.verb:
        entries, text = embedded_values(masked, clause)
        entries = variables.spread(step, entries)
        # "Log in with a passkey" names another way in, which needs no password.
        by_password = lexicon().means(text, "log_in") and not pattern("<by_means>").search(text)
        place = fullmatch(r"(.+?) (?:to|into) the ([a-z]+) (\S+)", text) if by_password else None
        if place and len(entries) == 1 and _is_field(step, place[2]):
            entries.insert(0, FieldValue(place[2], masked.template(place[3]), said=True))
        if by_password and not filled:
            entries += variables.credentials(step, entries)
        if entries:
            touch = TapTask(step, replace(clause, text=text))
            return [FillTask(step, touch.words, entries, opener=text), touch]
    return [TapTask(step, clause)]


def _is_a_filter(step: StepContext, clause: ParsedClause) -> bool:
    """The filter itself, and not only its box. A clause that follows may apply it."""
    is_last = step.masked.text.endswith(clause.text)
    filters = lexicon().concepts(without_masks(clause.rest)) & {"filter", "search"}
    return bool(filters) and is_last and not pattern("<field>").search(clause.rest)


def _refuse_what_is_no_action(clause: ParsedClause, words: str) -> None:
    if fullmatch("<prohibition> ?<tap>.+", clause.text):
        raise Unplannable(f'"{words}" says what not to do: leave it out')
    acts = clause.verb not in ("", "check") or pattern(FIELD_FIRST).match(clause.text)
    states = not acts and first_of(clause.text, *_STATEMENTS)
    if states or fullmatch("<verify> (?:that|if|whether) (?!(?:you|i|we) want).+", clause.text):
        raise Unplannable(f'"{words}" is a check: write it under "assert"')
    several = re.search(r"\b(?:first|last) (?:two|three|four|five|\d+) ([a-z]+)s\b", clause.text)
    if several and fullmatch("<row|listed>", several[1]):
        raise Unplannable(f'"{words}" names several rows: give each its own clause')
    if lacking := pattern("pinch\\b|捏合").match(clause.text):
        raise Unplannable(f'there is no action for "{lacking[0]}"')


def _is_named(step: StepContext, clause: ParsedClause) -> bool:
    """Whether its count belongs to a label, as in "Tap Remind me twice"."""
    names = (step.masked.value(part) for part in (clause.text, clause.rest) if part)
    return any(same(e.label, name) for name in names for e in step.seen.elements)


def _typing(step: StepContext, clause: ParsedClause, entries: Sequence[FieldValue]) -> Task:
    words = step.masked.value(clause.text)
    valued = [replace(e, value=e.value or variables.value_for(step, e)) for e in entries]
    if all(entry.value or entry.said for entry in valued):
        return FillTask(step, words, valued)
    # "Enter the shop", "Give feedback" and "Edit the note" type nothing.
    has_other_senses = fullmatch("(?:enter|give|repeat|put|write|paste) .*", clause.text)
    surely_types = clause.verb == "type" and not has_other_senses
    if surely_types or (clause.verb in ("type", "") and _is_field(step, entries[0].field)):
        raise Unplannable(f'"{words}" does not say what to type: give the step data, or quote it')
    verb = "visit" if fullmatch("enter .*", clause.text) else clause.verb
    return TapTask(step, replace(clause, verb=verb))


def _is_field(step: StepContext, description: str) -> bool:
    naming = step.naming(f"type {description}", step.seen)
    named = step.search(naming, is_field, for_a_value=True).best
    searches = naming.clause.says("search_field") and Fields(step, "", ()).before_search_button()
    return bool(description and (named or searches or Clues(step, naming, "").field()))


def _is_label(step: StepContext, words: str) -> bool:
    """Whether a control says the whole clause, as "Search by image" or "Set as default" may."""
    labels = {e.label for e in step.seen.elements if e.interactive and e.role not in INPUTS}
    several = len(lexicon().terms(words)) > 1
    return several and any(lexicon().same_meaning(label, words) for label in labels)
