"""Reads which values a clause enters, by the cut that best names a field of the screen."""

from dataclasses import replace

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_matching import is_field, offers_choices
from planner_svc.rules.acting.loose_values import loose_values
from planner_svc.rules.locating.search import Match
from planner_svc.rules.locating.special_controls import option
from planner_svc.rules.parsing.clauses import FIELD_FIRST, ParsedClause
from planner_svc.rules.parsing.field_values import AND, FieldValue, cuts, left_blank, old_value
from planner_svc.rules.parsing.masked_text import masks
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from planner_svc.rules.parsing.targets import bare
from trodden_core.datamodel.actions import text_of
from trodden_core.datamodel.roles import BUTTONS
from trodden_core.identity.words import KINDS
from trodden_core.lexicon import lexicon
from trodden_core.text import same

_MARGIN = 0.02


def typed_values(step: StepContext, clause: ParsedClause) -> list[FieldValue]:
    """The entries of "type 3 into Quantity" or 把标题改成“周报”, and none of a clause that taps."""
    picks = clause.verb == "tap" and _says_drop_down(step, clause)
    clause = replace(clause, verb="choose") if picks else clause
    if clause.verb not in ("type", "set", "choose", ""):
        return loose_values(step, clause, clause.text)
    if blank := left_blank(clause):
        return blank
    text = clause.rest if clause.verb else clause.text
    filters = not clause.verb and fullmatch(
        r"filter .*(?:by|for|with) (§)|按?(?:关键[词字])?(§)[筛过][选滤].*", text
    )
    if filters and not _is_shown(step, value := step.masked.template(filters[1] or filters[2])):
        return [FieldValue("search box", value, said=True)]
    parts = [trim(part) for part in pattern(AND).split(text) if trim(part)]
    if len(parts) > 1:
        read = [_placed(step, clause, part) for part in parts]
        if len(read[0]) == 1 and _goes_into_all(step, clause, parts):
            return [*read[0], *(replace(read[0][0], field=part, element="") for part in parts[1:])]
        if all(read):
            return [each for entries in read for e in entries for each in in_both_fields(e)]
    entry, match = _read(step, clause, text)
    if entry and not (match and match.reading.name) and (old := old_value(clause)):
        value = step.masked.value(old)
        holders = [e.id for e in step.seen.elements if is_field(e) and same(e.value, value)]
        entry = replace(entry, element=holders[0]) if len(holders) == 1 else entry
    if picks and entry and entry.joint == "none":
        return []
    # Where the grammar has parted a field from a value, all that was written is the value.
    is_parted = entry and entry.said and entry.field
    if not is_parted and (loose := loose_values(step, clause, clause.text)):
        return loose
    if entry is None:
        return []
    return [entry] if step.request.data else in_both_fields(entry)


def _says_drop_down(step: StepContext, clause: ParsedClause) -> bool:
    """A button that is called Select is none."""
    if not pattern("<dropdown>").search(clause.text):
        return False
    found = step.naming(clause.whole, step.seen).found
    controls = (s for s, of in found.labels.items() if any(e.role in BUTTONS for e in of))
    named = {at for span in controls for at in span}
    return any("dropdown" in w.lists and w.span.start not in named for w in found.clause.plain)


def in_both_fields(entry: FieldValue) -> list[FieldValue]:
    """For "type the password twice": the field, and the one that confirms it."""
    both = first_of(entry.field, r"(?:.*\b)?both (.+?)s?", "(.+) twice", "两[次遍](.+)")
    names = (both[1], f"confirm {both[1]}") if both else ()
    return [replace(entry, field=name, clause="") for name in names] or [entry]


def _goes_into_all(step: StepContext, clause: ParsedClause, parts: list[str]) -> bool:
    """As the 5 does in "Type 5 into Width and Height"."""
    if clause.verb != "type" or step.request.data or not fullmatch(".+ in(?:to)? .+", parts[0]):
        return False
    labels = [each.label for each in step.seen.elements if is_field(each)]
    names = (step.masked.value(bare(part)) for part in parts[1:])
    return all(any(same(label, name) for label in labels) for name in names)


def _placed(step: StepContext, clause: ParsedClause, part: str) -> list[FieldValue]:
    """The entries of one of several parts, if they are sure to be entries."""
    entry, match = _read(step, clause, part)
    sure = [entry] if entry and entry.field and (match or _is_plain(entry)) else []
    return sure if sure and sure[0].said else loose_values(step, clause, part) or sure


def _read(
    step: StepContext, clause: ParsedClause, text: str
) -> tuple[FieldValue | None, Match | None]:
    found = cuts(step.masked, clause, text)
    entered = {text_of(move.action) for move in step.history} - {""}
    found = [entry for entry in found if entry.value in entered] or found
    matches = [(entry, match) for entry in found if (match := _field(step, clause, entry))]
    parted = [pair for pair in matches if pair[0].joint != "none"]
    matches = parted if any(entry.said for entry, _ in parted) else matches
    if matches:
        top = max(match.score for _, match in matches)
        return next(pair for pair in matches if pair[1].score > top - _MARGIN)
    # Its field may be yet to come, or be a group of radio buttons.
    types = clause.verb in ("type", "set") or pattern(f"{FIELD_FIRST}|.*<becomes>").match(text)
    joints = ("word", "quotes") if clause.verb == "type" else ("word",)
    return next((entry for entry in found if types and entry.joint in joints), None), None


def _field(step: StepContext, clause: ParsedClause, entry: FieldValue) -> Match | None:
    chooses = clause.verb == "choose"
    if not entry.field or (chooses and not entry.said):
        return None
    naming = step.naming(f"type {entry.field}", step.seen)
    result = step.search(naming, offers_choices if chooses else is_field, for_a_value=True)
    match = next(iter(result.best), None)
    if match is None or (not entry.said and match.reading.name == match.element.value):
        return None
    reading, words = match.reading, naming.clause.words
    menus = (span for span, of in naming.found.labels.items() if of[0].role in BUTTONS)
    is_a_menu = any(word.span.start in span for span in menus for word in reading.words)
    offers = option(match.element, step.masked.fill(entry.value))
    if chooses and is_a_menu and not (reading.name or offers):
        return None
    last = words[-2] if clause.context and "within" in words[-1].lists else words[-1]  # 城市中
    if entry.joint == "none" and (
        reading.words or not (last.span.start in reading.label.tokens or last.lists & KINDS)
    ):
        return None
    if not entry.said:  # On a tie, "Enter the order number" types no "number".
        return replace(match, score=match.score + 2 * _MARGIN * (not reading.words))
    if clause.verb == "set" and entry.joint != "word" and _is_shown(step, entry.value):
        return None
    if not clause.verb and not _is_about_the_field(step, clause, match):
        return None
    return replace(match, score=match.score + 0.1 * bool(offers))


def _is_about_the_field(step: StepContext, clause: ParsedClause, match: Match) -> bool:
    """With no verb of typing, a clause such as 'Add the comment "Hi"' has only its field's name."""
    if pattern(r"<type|choose|becomes>|[:：]").search(clause.text):
        return True
    known, words = lexicon(), match.reading.words
    is_new = any(not _is_shown(step, step.masked.template(each)) for each in masks(clause.text))
    sends = known.concepts(clause.text) & (known.trait("submits") - {"add", "confirm", "reply"})
    return (
        is_new
        and not sends
        and all("add" in word.concepts for word in words)
        and bool(match.reading.name)
    )


def _is_shown(step: StepContext, template: str) -> bool:
    value = step.masked.fill(template)
    return any(same(each.label, value) or option(each, value) for each in step.seen.elements)


def _is_plain(entry: FieldValue) -> bool:
    """Whether it reads as an entry even with no screen."""
    return lexicon().has_trait(entry.field, "datum") or "${" in entry.value
