"""Reads lists of things that are shown: "A and B", "A or B", "A but not B", "only A"."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import messages, places, presence, rows, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    count,
    either,
    every,
    of_each,
    text,
)
from planner_svc.rules.checking.grammar.numbers import MEASURE, WHOLE
from planner_svc.rules.checking.grammar.words import after, bare, ends, items, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_OPTIONS = w.any_of("options?, choices?, 选项")
_BUT_NOT = r"(?:but|and)\s(?:not|(?=no\s))|instead\sof|rather\sthan|而不是|而非"


def shown(things: str, claim: Claim) -> Checks:
    """That they are in the claim's place, or are not."""
    on_page, place = places.apart_from_page(claim.place)
    claim = replace(claim, place=place)
    if headless := says(rf"(.*(?:rows?|entries|records|[行条]).*?) {rows.WITHOUT_HEADER}", things):
        things = headless[1]
    contrast = says(rf"(.+?),? (?:{_BUT_NOT}) (.+)", things)
    checks = _contrasted(contrast[1], contrast[2], claim) if contrast else _listed(things, claim)
    return checks and on_page + checks


def _contrasted(these: str, not_those: str, claim: Claim) -> Checks:
    checks = [] if claim.negated else shown(these, claim)
    # "4 rows and not 5" says no more than "4 rows".
    if checks and checks[0].HasField("count") and not_those.isdigit():
        return checks
    denied = replace(claim, negated=not not_those.startswith("no "), only=False)
    return every([checks, shown(not_those, denied)])


def _listed(things: str, claim: Claim) -> Checks:
    # In "page shows No results found" the word is part of the text.
    if (no := w.starts(w.NO, things)) and not (things.startswith("No ") and claim.subject):
        rest = after("more", things[no.end() :])
        return [] if claim.negated else _listed(rest, replace(claim, negated=True))
    things = after(r"any(?=\s)|任何", things) if claim.negated else things
    if only := says(r"(?:only|just)\s(.+)|(.+)\sonly", things):
        things, claim = only[1] or only[2], replace(claim, only=True)
    # "Welcome, Ann" is more likely one text than two.
    if says(r"[^,\d][^,]*,\s[^,]+", things) and not w.mentions("§|and|or|with", things):
        return []
    # 两个 in “甲”“乙”两个按钮 only repeats how many were named.
    things = re.sub(
        f"(?<=[\U000f0000-\U000fffff])[两二三四五]{MEASURE}(?=按钮|链接|标签)", "", things
    )
    members, alternatives = ([things], False) if is_one_label(things) else items(things)
    if claim.only:
        return [] if claim.negated or alternatives else _only(members, claim)
    if offered := _options(things, claim):
        return offered
    if len(members) < 2:
        return presence.of(things, claim)
    if rows.with_cells(things)[1] and (whole := presence.described(things, claim)):
        return whole
    members = _sharing_a_noun(members)
    # After a quotation, unmarked words are more likely another clause than another thing.
    if len(set(map(_is_marked, members))) > 1:
        return []
    parts = [_listed(member, claim) for member in members]
    checks = either(parts) if alternatives and not claim.negated else every(parts)
    return checks or presence.described(things, claim) or []


def is_one_label(words: str) -> bool:
    """As "the Save and close button" is, and "the Save and Close buttons" is not."""
    found = says(rf"([!-~]+)\sand\s(?!{w.ARTICLE}\s)[^,]+ (?:{presence.KNOWN}|page)", bare(words))
    return bool(found and not ends(presence.KNOWN, found[1]) and not w.mentions("§", words))


def _is_marked(thing: str) -> bool:
    """Whether it is plain that the words are a thing."""
    thing = bare(thing)
    noun = ends(f"{presence.KNOWN}|{w.RECORD}", w.singular(thing)) or messages.is_message(thing)
    marked = noun or w.starts(rows.TAG, thing) or w.mentions("§", thing)
    return bool(marked or w.is_literal(thing) or rows.pair(thing))


def _sharing_a_noun(members: list[str]) -> list[str]:
    """Gives each of "Save and Cancel buttons" its noun."""
    noun = f"{w.CONTROL}|column|列|section|{w.ROW}"
    if first := says(r"(?:the\s)?(buttons|fields|links|tabs|columns)\s(.+)", members[0]):
        return [f"{name} {w.singular(first[1])}" for name in [first[2], *members[1:]]]
    if first := says(rf"(?:the\s)?({rows.TAG})s\s(.+)", members[0]):
        return [f"the {first[1]} {name}" for name in [first[2], *members[1:]]]
    last = ends(noun, w.singular(members[-1]))
    one_each = not w.is_chinese(members[-1]) and w.singular(members[-1]) == members[-1]
    if not last or not last["name"] or (one_each and not w.starts(r"an?\s", members[0])):
        return members
    if is_mask(members[0]) and not is_mask(last["name"]):
        return members
    gap = " " * (not w.is_chinese(last["noun"]))
    name = says(rf"(.+?)(?:[两二三四五六\d]{MEASURE}?)?", last["name"])
    named = [*members[:-1], name[1] if name and not gap else last["name"]]
    return [each if ends(noun, each) else f"{each}{gap}{last['noun']}" for each in named]


def distributed(members: list[str]) -> list[str]:
    """The subjects in "the Name and Email fields" or 张三的电话和邮箱."""
    members = _sharing_a_noun(members)
    owner = says(r"(.+的|.+['’]s\s).+", members[0])
    return [
        member if not owner or w.mentions("的|['’]s", member) or at == 0 else owner[1] + member
        for at, member in enumerate(members)
    ]


def _options(things: str, claim: Claim) -> Checks:
    found = says(rf"(?:the\s)?(?:following\s)?{_OPTIONS} (.+)", things) or says(
        rf"(?:{w.ARTICLE} )?(.+?) (?:as\s(?:an\s)?|[两三四五\d]个|等)?{_OPTIONS}", things
    )
    holder = places.name_of(claim.place)
    several = ends(w.CHOICES, holder) and len(items(things)[0]) > 1
    if not holder or not (found or several) or (found and says(r"\d+|.个", found[1])):
        return []
    return values.offered(found[1] if found else things, replace(claim, subject=holder, place=""))


def _only(members: list[str], claim: Claim) -> Checks:
    """These rows and no others."""
    holder = places.name_of(claim.place) or "list"
    if len(members) == 1 and (checks := _only_such(bare(members[0]), claim, holder)) is not None:
        return checks
    names = [rows.name_in(member) for member in members]
    # A user name may be in lower case, but "only admins" and "only archived" describe rows.
    a_word = rf"(?!{WHOLE}$)[a-z]+(?<!s)(?<!ed)"
    are_names = all(w.is_literal(n) or w.is_chinese(n) or says(a_word, n) for n in names)
    if not (names and are_names) or any(says(r".*\s[a-z]+s|.+的.+", each) for each in members):
        return []
    if ends("column|列", holder) and len(names) == 1:
        return of_each([text(names[0], pb.TEXT_MODE_EXACT, holder, negated=False)])
    if ends(w.CHOICES, holder):
        return [Check(subject=holder, options=Check.Options(values=names, exact=True))]
    listed = every(rows.listed(name, holder, negated=False) for name in names)
    return listed + count(holder, [(pb.RELATION_EQUAL, str(len(names)))], negated=False)


def _only_such(thing: str, claim: Claim, holder: str) -> Checks | None:
    """Only so many rows, or only rows of some kind."""
    if (counted := rows.counted(thing, claim)) is not None:
        return counted
    kind, cells = rows.with_cells(thing)
    if cells and all(name for name, _ in cells) and (w.is_chinese(kind) or kind.endswith("s")):
        columns = (values.equal(value, Claim(rows.column(c), claim.place)) for c, value in cells)
        return of_each(every(columns))
    having = r"[a-z]+s (?:containing|that\scontain|mentioning) (§)|(?:包含|含有?)(§)的.{1,4}"
    if found := says("(漢{2,5}?)中?(?:包含|含有)(§)的.{1,4}", thing):
        column = places.within(rows.column(found[1]), claim.place)
        return of_each([text(found[2], pb.TEXT_MODE_CONTAIN, column, negated=False)])
    if found := says(rf"{having}|(§|(?-i:[A-Z])\w+)\s(?:{w.ROW}|{w.RECORD})s", thing):
        value = found[found.lastindex or 0]
        return of_each([text(value, pb.TEXT_MODE_CONTAIN, holder, negated=False)])
    return None
