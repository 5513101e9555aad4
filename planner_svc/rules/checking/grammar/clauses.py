"""Reads one clause: its subjects, its quantifier, its place and its predicate."""

import re
from dataclasses import dataclass, replace

from planner_svc.rules.checking.grammar import (
    contents,
    messages,
    places,
    positions,
    rows,
    states,
    things,
    verbs,
)
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Checks, Claim, either, every, of_each
from planner_svc.rules.checking.grammar.numbers import BOUND, MEASURE, WHOLE
from planner_svc.rules.checking.grammar.words import bare, ends, is_name, items, says
from planner_svc.rules.parsing.masked_text import is_mask

_EVERY = w.any_of(
    "all(?: of)?(?: the)?, every, each(?: of)?(?: the)?, both(?= [a-z ]+s$)",
    "所有的?, 全部的?, 每一?[个条项]?(?![日周月年页])",
)
_ENDS_AS_A_PLACE_DOES = "top|bottom|below|[前后上下]面|之[前后间]|[顶底]部|最|第"


@dataclass(frozen=True)
class Clause:
    checks: Checks
    claim: Claim
    predicate: str

    @property
    def holds(self) -> bool:
        """It says what its subject shows or has."""
        verb = w.starts(rf"(?:is )?{w.HOLDS} (?=.)", self.predicate)
        return bool(verb) or (not self.claim.subject and self.predicate.startswith("is "))


def read(text: str, place: str = "") -> Clause | None:
    """`place` is one that was given for the whole sentence."""
    if places.are_too_many(text):
        return None
    if (found := places.fronted(text)) and (clause := read(*found)):
        return clause
    readings = (
        _placed(cut.subject, cut.predicate, replace(cut.claim, place=place))
        for cut in verbs.cuts(text)
        if _may_be_a_subject(cut.subject)
    )
    return next(filter(None, readings), None)


def continued(subject: str, text: str) -> Clause | None:
    """A clause that leaves out its subject."""
    cut = next((cut for cut in verbs.cuts(text) if not cut.subject), None)
    cut = None if places.are_too_many(text) else cut
    return _placed(subject, cut.predicate, cut.claim) if cut else None


def of_predicate(predicate: str, claim: Claim) -> Checks:
    """By the first form that makes sense of it."""
    for source, reader in (*states.FORMS, *positions.FORMS, *contents.FORMS):
        found = says(source, predicate)
        checks: Checks = reader(found, claim) if found else []
        # "Only" must have become a count, or a check of every row or option.
        bounded = any(c.HasField("count") or c.each or c.options.exact for c in checks)
        if checks and (bounded or not claim.only):
            return checks
    return []


def _may_be_a_subject(words: str) -> bool:
    if w.starts("显示|提示|出现|弹出|跳转|返回|进入|没有|包含|看到", w.plain(words)):
        return bool(ends(w.CONTROL, words)) or messages.is_message(places.name_of(words))
    verb = w.mentions("(?-i:is|are|should|has|have|contains|shows|(?<=s.)show)|包含|应该", words)
    return not verb or bool(w.mentions("that|which|whose|的", words))


def _placed(subject: str, predicate: str, claim: Claim) -> Clause | None:
    """Takes the place out of a predicate."""
    whole = [(predicate, "")]
    first = whole if w.mentions(_ENDS_AS_A_PLACE_DOES, predicate) else []
    sure, unsure = places.splits(predicate, sure=True), places.splits(predicate, sure=False)
    for rest, place in dict.fromkeys([*first, *sure, *whole, *unsure]):
        found = [
            _quantified(subject, rest, replace(claim, place=places.within(each, claim.place)))
            for each in places.listed(place)
        ]
        if found[-1] and (checks := every(each.checks if each else [] for each in found)):
            return replace(found[-1], checks=checks)
    return None


def _quantified(words: str, predicate: str, claim: Claim) -> Clause | None:
    """Takes "no", "only" or "every" out of a subject."""
    if no := w.starts(f"{w.NO}|没有(?=.)", words):
        rest = words[no.end() :]
        # "No row shows X" is said of every row.
        each = len(items(rest)[0]) == 1 and not states.is_presence(predicate)
        denied = replace(claim, negated=True, each=each and not w.mentions("§", rest))
        return None if claim.negated else _located(rest, predicate, denied)
    if only := w.starts("only|只有|仅有?", words):
        return _located(words[only.end() :], predicate, replace(claim, only=True))
    sole = says(rf"the\sonly\s((?:search\s)?(?:{w.ROW}|{w.RECORD}))(?:\s(in\s.+))?", words)
    if sole and predicate.startswith("is "):
        place = claim.place or sole[2] or rows.among(sole[1])
        return _located(predicate[3:], "is shown", replace(claim, place=place, only=True))
    found = says(rf"(?P<where>.+[中里])?的?{_EVERY} (?P<rest>(?!{WHOLE}\s).+)", words)
    # "All Tickets" and "the All tab" are names.
    if found and not says(r"All\s(?-i:[A-Z]).*|(?:all|全部|所有).* <button|link|tab>", words):
        rest = places.within(found["rest"], found["where"] or "")
        return _located(rest, predicate, replace(claim, each=True))
    return _located(words, predicate, claim)


def _located(words: str, predicate: str, claim: Claim) -> Clause | None:
    """Takes the place out of a subject, and a named page out of the place."""
    for subject, own in [*places.splits(words, sure=True), *_own_place(words), (words, "")]:
        if words and not subject and not ends(places.LOCALISER, own):
            continue
        where = places.within(own, claim.place)
        on_page, place = places.apart_from_page(where)
        said = "is shown" if where and not place and says("is|", predicate) else predicate
        placed = replace(claim, place=place)
        if checks := _of_subjects(subject, said, placed):
            return Clause(on_page + checks, replace(placed, subject=_subject(subject)), said)
    return None


def _own_place(words: str) -> list[tuple[str, str]]:
    """As in 列表中的“甲”, and a field's message."""
    if found := says(rf"(?P<of>.+?{w.FIELD})(?:的|['’]s)? (?P<it>{messages.MESSAGE})", words):
        field = bare(found["of"])
        return [(found["it"], f"{field}下方" if w.is_chinese(field) else f"for {field}")]
    if found := says(
        rf"(?P<it>(?:{w.ARTICLE} )?{messages.MESSAGE}) (?P<at>{places.PREPOSITION}\s.+)", words
    ):
        return [(found["it"], found["at"])] if is_name(found["at"]) else []
    found = says(rf"(.+?{places.LOCALISER})的? (§.*|[!-~]+|{messages.MESSAGE})", words)
    return [(found[2], found[1])] if found and is_name(found[1]) else []


def _subject(words: str) -> str:
    words = bare(words.removeprefix("在"))
    return "" if says(f"{w.VIEWER}|{w.PAGE}[上中里内]?", words) else words


def _of_subjects(words: str, predicate: str, claim: Claim) -> Checks:
    """Says it of each member of a list. "Only A and B" is about the list as a whole."""
    members, alternatives = items(words)
    joined = len(members) > 1 and w.mentions(r"and|n?or|as\swell\sas|[和与及跟或、]", words)
    if joined and not claim.only and not things.is_one_label(words):
        unquoted = [member for member in members if not is_mask(member)]
        if any(own and own.predicate and own.claim.subject for own in map(read, unquoted)):
            return []
        one = replace(claim, each=False)
        parts = [_of_subject(each, predicate, one) for each in things.distributed(members)]
        if checks := either(parts) if alternatives and not claim.negated else every(parts):
            return checks
    return _of_subject(words, predicate, claim)


def _of_subject(words: str, predicate: str, claim: Claim) -> Checks:
    subject = _subject(words)
    if says("there", words) and predicate.startswith("is "):
        predicate = f"has {predicate[3:]}"
    elif says(r"(?:the\s)?(?:user|customer|用户)", words) and says(
        r"(?:is\s|[为是])\S+", predicate
    ):
        # In "User is Ann" it is a caption.
        subject = bare(words)
    if states.is_presence(predicate):
        # Its subject may be all that says what is shown, as "3 rows with status Open" is.
        checks = [] if claim.each else of_predicate(predicate, replace(claim, subject=subject))
        return checks if is_name(subject) or all(c.subject != subject for c in checks) else []
    on_page, subject = _off_the_page(subject)
    if subject and not is_name(re.sub("(?:名称?|名字|标题)[为叫是]", "", subject)):
        return []
    if says(rf"(?:{BOUND} )?{WHOLE}(?:\s(?-i:[a-z])| {MEASURE}).+", subject):
        return _how_many(subject, predicate, claim)
    has = w.starts(rf"(?:is )?(?:{w.HOLDS}|offers?|提供|提示|报错)", predicate)
    if has and ends(places.LOCALISER, subject) and not claim.place:
        name = places.name_of(subject)
        is_one_text = says(f"{w.TITLE}|{w.ADDRESS}", name) or messages.is_message(name)
        is_one_text = is_one_text and not places.is_beside(subject)
        subject, claim = (name, claim) if is_one_text else ("", replace(claim, place=subject))
    checks = of_predicate(predicate, replace(claim, subject=subject))
    checks = of_each(checks) if claim.each else checks
    return checks and on_page + checks


def _off_the_page(subject: str) -> tuple[Checks, str]:
    """A subject that is a named page, or is on one, as a check for that and the rest."""
    if says(f"{w.TITLE}|{w.ADDRESS}", subject):
        return [], subject
    is_a_page = places.page_named(places.name_of(subject)) and not re.search("[页面]", subject)
    return places.apart_from_page(f"on {subject}" if is_a_page else subject)


def _how_many(subject: str, predicate: str, claim: Claim) -> Checks:
    """As in "2 rows show Open", which counts those that do."""
    found = says(rf"(?:{w.HOLDS}|is(?:\smarked)?(?:\sas)?) (.+)", predicate)
    if not found or claim.negated or w.is_chinese(subject):
        return []
    return rows.counted(f"{subject} with {found[1]}", claim) or []
