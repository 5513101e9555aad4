"""Predicates on what a subject says, has or equals."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import messages, places, rows, things, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    Forms,
    either,
    every,
    text,
)
from planner_svc.rules.checking.grammar.numbers import BOUND, WHOLE, bounds, digits
from planner_svc.rules.checking.grammar.positions import POSITION
from planner_svc.rules.checking.grammar.words import after, bare, ends, items, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

FORMS = Forms()
_TRAIL = "breadcrumbs?|面包屑"
_BECOMES = w.any_of(
    "(?:chang|updat|increas|decreas|dropp?|reduc|ris|fall|switch|default|revert|reset|com|amount"
    "|flip|return(?=s to .?\\d))"
    "(?:e?s|e|ed)? to",
    "(?:go|goes|went|gone) (?:up |down |back )?to, (?:set|back|equal) to",
    "(?:pre-?)?(?:filled(?: in)?|populated) with",
    "(?:shown|displayed|shows|displays|appears|given) as, equals?(?: to)?, reads?(?: exactly)?",
    "==?, [:：], ha(?:s|ve) (?:the |a )?(?:value|text)(?: of)?",
    "等于, (?:修?改|设置?|增加|减少|降|升)[为成到至]了?",
)


@FORMS.of(r"(?:is )?(?P<how>start|begin|end)(?:s|ing)?\s(?:with|in) (?P<value>.+)")
@FORMS.of(r"是?以 (?P<value>.+?) (?P<how>开头|开始|结尾|结束)")
def _edge(found: re.Match[str], claim: Claim) -> Checks:
    starts = says("start|begin|开.", found["how"])
    if ends(f"{w.LIST}|{_TRAIL}", claim.subject):
        row = places.within("first row" if starts else "last row", claim.holder)
        return values.matching(found["value"], pb.TEXT_MODE_CONTAIN, Claim(row, "", claim.negated))
    mode = pb.TEXT_MODE_STARTS_WITH if starts else pb.TEXT_MODE_ENDS_WITH
    return values.matching(found["value"], mode, claim) if claim.subject else []


@FORMS.of(r"<matches> (§)")
def _pattern(found: re.Match[str], claim: Claim) -> Checks:
    return values.matching(found[1], pb.TEXT_MODE_REGEX, claim)


@FORMS.of(r"mentions?\s(?:the|an?)\s(.+)|提[到及]了? (.+)")
def _mentions(found: re.Match[str], claim: Claim) -> Checks:
    """The words are looked for as they stand, so an absence counts only if they were once there."""
    words, holder = found[1] or found[2], places.name_of(claim.holder)
    if messages.is_message(holder):
        return [] if claim.negated else things.shown(f"{holder} about {words}", Claim())
    if not w.is_value(words) or says(rf"{rows.NEW} .+|{w.RECORD}|{w.ATTRIBUTE}|.*['’]s\s.*", words):
        return []
    check = values.compared(words, pb.TEXT_MODE_CONTAIN, Claim(holder, negated=claim.negated))
    check.seen = claim.negated and not is_mask(words)
    return [check]


@FORMS.of(r"(?:offers?|提供了?|可选(?:择|项?[有为是])?|的?选项(?:有|包[含括])) (.+)")
def _offers(found: re.Match[str], claim: Claim) -> Checks:
    if not claim.subject or (
        ends(w.CONTROL, w.singular(found[1])) and not ends("options?|选项", found[1])
    ):
        return things.shown(found[1], replace(claim, place=claim.holder))
    return values.offered(re.sub(r"[两三四五\d]?个?选项$", "", found[1]), claim)


@FORMS.of(
    r"(?:has|have|shows?) (.+)\s(?:selected|chosen)|"
    r"(?:has\sselected|选中[了的]?[是为]?|选择[了的][是为]?) (.+)"
)
def _has_selected(found: re.Match[str], claim: Claim) -> Checks:
    return values.equal(found[1] or found[2], claim)


@FORMS.of(
    r"(?:is )?(?:marked|labell?ed|tagged|flagged|listed(?=\sas))\s(?:as\s(?:an?\s)?|with\s)?(.+)"
    r"|标记[为成]了? (.+)"
)
def _marked(found: re.Match[str], claim: Claim) -> Checks:
    value, name = found[1] or found[2], rows.name_in(claim.subject)
    if is_mask(value) and says(w.RECORD, claim.subject):
        return [values.compared(value, pb.TEXT_MODE_CONTAIN, claim)]
    if not (name and w.is_value(value)) or (claim.negated and not w.is_literal(value)):
        return []
    return [
        values.compared(
            value,
            pb.TEXT_MODE_CONTAIN,
            replace(claim, subject=places.row_of(name, in_chinese=bool(found[2]))),
        )
    ]


@FORMS.of("(分配给|指派给)了?+ (.+)")
@FORMS.of(
    r"is\s(assigned\sto|owned\sby"
    r"|(?:(?!sorted|ordered|replaced|followed|preceded|\w+creased|reduced)[a-z]+ed"
    r"|paid|sent|written|made)\sby|due|dated)(?:\son)? (.+)"
)
def _by_caption(found: re.Match[str], claim: Claim) -> Checks:
    owner = "" if says(w.RECORD, claim.subject) else claim.subject
    caption = places.owned("date" if found[1] == "dated" else found[1], owner)
    checks = values.equal(found[2], replace(claim, subject=caption)) if not claim.each else []
    if not (owner and says(r"(?:made|written|posted|created)\sby", found[1])) or claim.negated:
        return checks
    # With no caption, a row says "by Ann".
    return either([checks, [text(f"by {found[2]}", pb.TEXT_MODE_CONTAIN, owner, negated=False)]])


@FORMS.of(
    rf"(?:{w.IS} |is\s)?(?:chang|go|went|mov|switch|updat|increas|decreas|drop"
    r"|ris)\w*\sfrom\s(.+?)\sto\s(.+)"
)
@FORMS.of(r"[从由] (.+?) (?:变|更新|改|移动?|增加|减少|切换)[为成到至]了? (.+)")
def _change(found: re.Match[str], claim: Claim) -> Checks:
    name = rows.name_in(claim.subject)
    if is_mask(name) and re.search("mov|移", found.string) and not claim.negated:
        left = Claim(place=places.inside(bare(found[1])), negated=True)
        return every(
            [
                things.shown(name, Claim(place=places.inside(bare(found[2])))),
                things.shown(name, left),
            ]
        )
    before = values.equal(found[1], replace(claim, negated=True, formerly=True))
    for check in before:
        check.seen = True
    return [] if claim.negated else every([values.equal(found[2], claim), before])


@FORMS.of(rf"(?:is )?{_BECOMES} (?P<value>.+)|<equals>(?<![是为])(?<!is)(?<!be) (?P<other>.+)")
def _becomes(found: re.Match[str], claim: Claim) -> Checks:
    if not claim.subject and w.starts("ha(?:s|ve)|reads?", found[0]):
        return []
    if ends("<part_form>|dialog", claim.subject) and w.mentions("with", found[0]):
        cells = rows.cells_of(found["value"])
        fields = (values.equal(v, replace(claim, subject=c, place=claim.holder)) for c, v in cells)
        return every(fields)
    return _equal(found["value"] or found["other"], claim)


@FORMS.of(
    r"(?:弹出|给出|显示|出现)?(?:toast |(?:以)?红[字色])?(?P<noun>提示(?:错误)?(?:信息|语)?|报错)"
    r"(?:用户(?=§))?"
    r"(?:内容)?[为是:：]? (?P<said>.+)"
)
def _tells(found: re.Match[str], claim: Claim) -> Checks:
    at = replace(claim, subject="", place=claim.holder)
    if w.starts("§", found["said"]):
        return things.shown(("错误" if "错" in found["noun"] else "提示") + found["said"], at)
    on_page, place = places.apart_from_page(at.place)
    checks = messages.unquoted(found["said"], replace(at, place=place))
    return checks and on_page + checks


@FORMS.of(r"is\s(?:shown|(?:presented|greeted|prompted)\s(?:with|by)) (.+)")
def _is_shown_to(found: re.Match[str], claim: Claim) -> Checks:
    return [] if claim.subject else things.shown(found[1], replace(claim, subject="page"))


@FORMS.of(rf"(?:is\s(?=[a-z]+ing\s))?(?P<verb>{w.HOLDS}) (?P<things>.+)")
def _holds(found: re.Match[str], claim: Claim) -> Checks:
    subject, said = values.read_of(claim.subject), found["things"]
    if w.starts("在", w.plain(said)):
        return []
    if says(f"{w.ADDRESS}|{w.TITLE}", subject):
        return values.matching(said, pb.TEXT_MODE_CONTAIN, claim)
    if messages.is_message(subject) and subject not in ("消息", "通知"):
        checks = _message_says(said, replace(claim, subject=subject))
        if checks or claim.negated or not w.is_chinese(subject):
            return checks
    if says("says?|reads?|states?|写着", found["verb"]) and w.is_literal(said) and w.is_value(said):
        return [values.compared(said, pb.TEXT_MODE_CONTAIN, claim)]
    if ends("column", subject) and (cell := says(r"(.+?)\sfor\s(.+)", said)):
        own = replace(claim, subject=places.owned(subject, cell[2]))
        return values.equal(cell[1], own) if w.is_name(cell[2]) else []
    # A pager has no rows of its own to count.
    sums_up = ends("pager|pagination|底部|页脚|分页", subject) and says(r"共? \d+ \S+", said)
    if sums_up or says(r"page\s\d+\sof\s\d+", said):
        return [values.compared(said, pb.TEXT_MODE_CONTAIN, claim)]
    if says("search|query|filter|搜索|查询|筛选", subject) and (
        subject.lower() != "filter" or rows.counted(said, claim)
    ):
        subject = "搜索结果" if w.is_chinese(subject) else "results"
    if ends("count|counter|badge|数量", subject) and w.is_literal(said) and w.is_value(said):
        return [values.compared(said, pb.TEXT_MODE_CONTAIN, claim)]
    place = replace(claim, subject=subject).holder
    if subject and ends("column|cell|列", places.name_of(claim.place)):
        place = places.within(claim.place, places.inside(subject))
    return things.shown(said, replace(claim, subject=subject or "page", place=place))


def _message_says(said: str, claim: Claim) -> Checks:
    at = replace(claim, subject="")
    said = after(r"(?:the\s)?(?:text|words)", said)
    if said[:1].isdigit() and not claim.negated:
        return messages.unquoted(said, at)
    if claim.negated:
        # That a message does not say something requires that there is one.
        there = things.shown(claim.subject, replace(at, negated=False))
        return every([there, things.shown(f"{claim.subject} {said}", at)])
    return (
        things.shown(f"{claim.subject} {said}", at)
        if w.is_literal(said[:1]) or w.is_literal(said)
        else []
    )


@FORMS.of(rf"{w.IS} (?P<value>.+)|(?P<bounded>(?:{BOUND}|在|介于).+)")
def _is(found: re.Match[str], claim: Claim) -> Checks:
    value = found["value"] or found["bounded"]
    if found["bounded"] and bounds(value)[0][0] == pb.RELATION_EQUAL:
        return []
    return _equal(value, claim)


def _equal(value: str, claim: Claim) -> Checks:
    subject = values.read_of(claim.subject)
    if sole := says(
        rf"the\sonly\s(?:search\s)?({w.ROW}|{w.RECORD})(?:\s(?:listed|shown|left))?", value
    ):
        place = claim.place or rows.among(sole[1])
        return things.shown(subject, replace(claim, subject="", place=place, only=True))
    if (caption := says(rf"the\s((?:selected\s)?{w.ATTRIBUTE})", value)) and is_mask(subject):
        return values.equal(subject, replace(claim, subject=caption[1]))
    if not subject:
        name = places.page_named(value) or (value if is_mask(value) else "")
        return (
            [Check(page=Check.Page(value=name), negated=claim.negated)]
            if name and not claim.place
            else []
        )
    if messages.is_message(subject) and not says("message|消息|通知", subject):
        return [] if claim.negated else _message_says(value, replace(claim, subject=subject))
    if ends(_TRAIL, subject) and len(trail := re.split(" ?[>›»] ?| / ", value)) > 1:
        return rows.in_order(trail, claim, subject)
    listed, alternatives = items(value)
    if len(listed) > 1 and not alternatives and (checks := _are(listed, claim)):
        return checks
    if says(
        rf"(?:{w.DIALOG})(?:['’]s|的)? (?:title|heading|标题)|"
        rf"(?:title|heading)\sof\sthe\s{w.DIALOG}",
        subject,
    ):
        named = Check(dialog=Check.Dialog(value=value))
        return [named] if w.is_value(value) and not claim.negated else []
    if w.starts(rf"(?:.*漢)?{POSITION}", subject) and is_mask(rows.name_in(value)):
        value = rows.name_in(value)
    return values.equal(value, claim)


def _are(listed: list[str], claim: Claim) -> Checks:
    """Several values for one subject: its order, its options or its rows."""
    subject = claim.subject
    if claim.negated:
        return []
    if found := says(
        r"(?:(?P<of>.+?)(?:['’]s|的)? )?(?:order|顺序)(?:\sof\s(?P<the>.+))?", subject
    ):
        holder = places.within(bare(found["of"] or found["the"] or ""), claim.place)
        return rows.in_order(listed, claim, holder)
    if found := says(
        r"(?:(?P<of>.+?)(?:['’]s|的)? )?(?:options|choices|选项)(?:\s(?:of|for)\s(?P<the>.+))?",
        subject,
    ):
        holder = bare(found["of"] or found["the"] or "") or places.name_of(claim.place)
        return values.offered("、".join(listed), Claim(holder, only=True))
    if found := says(rf"(?:first|top|(?P<of>.*?)[中的]*前) (?P<n>{WHOLE}) (?P<noun>.+)", subject):
        noun = w.singular(found["noun"])
        places_of = (
            f"{noun} {at}" if not w.is_chinese(noun) else f"第{at}{noun}"
            for at in range(1, len(listed) + 1)
        )
        at_place = replace(claim, place=claim.place or places.inside(found["of"] or ""))
        parts = (
            values.equal(v, replace(at_place, subject=s))
            for v, s in zip(listed, places_of, strict=True)
        )
        return every(parts) if digits(found["n"]) == str(len(listed)) else []
    if says("tags|labels", subject):
        return things.shown("、".join(listed), replace(claim, place=claim.holder))
    if ends(f"{w.LIST}|rows", subject):
        return things.shown("、".join(listed), replace(claim, place=claim.holder, only=True))
    return []
