"""Predicates on how often and where a subject comes in a list."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import places, rows, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    Forms,
    every,
)
from planner_svc.rules.checking.grammar.numbers import TIMES, WHOLE
from planner_svc.rules.checking.grammar.words import bare, ends, items, says
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

FORMS = Forms()
POSITION = (
    r"(?:(?:very\s)?(?:first|last)|(?:second|third|2nd)[-\s](?:to[-\s])?last|second|third|fourth"
    rf"|fifth|top|bottom|\d+(?:st|nd|rd|th)|(?:倒数)?第 {WHOLE}|最后一?|首)"
)
_ORDERS = {
    pb.SORT_ORDER_DESCENDING: w.any_of(
        "descending(?:ly)?, desc, decreasing, reverse alphabetical(?:ly)?, z ?(?:to|-) ?a",
        "(?:high|large|bigg|new|lat)(?:est)? to (?:low|small|old|earli)(?:est)?",
        "(?:highest|largest|biggest|newest|latest|most recent|most expensive) (?:first|on top)",
        "降序, 倒序, 逆序, 递减, [从由][高大新多晚][到至][低小旧少早], 最新的?在[最]?[前上]面?",
    ),
    pb.SORT_ORDER_ASCENDING: w.any_of(
        "ascending(?:ly)?, asc, increasing, alphabetical(?:ly)?, a ?(?:to|-) ?z",
        "(?:low|small|old|earli|cheap)(?:est)? to (?:high|large|new|lat)(?:est)?",
        "(?:lowest|smallest|oldest|earliest|cheapest) (?:first|on top)",
        "升序, 正序, 递增, [从由][低小旧少早][到至][高大新多晚], 字母顺序",
    ),
}
_SORTS = "sorted|ordered|arranged|排序|排列"
_OF_SORTING = (
    f"(?:{_SORTS}|is|in|an?|the|from|with|order|listed|shown|displayed"
    "|[是为的]|按照?|显示|展示|顺序|进行|方式)"
)
_IMPLIED_KEYS = {"date": "newest|latest|oldest|earliest|recent|最新", "price": "cheapest|expensive"}


@FORMS.of(rf"(?:is )?(?:{w.SHOWN} )?({TIMES})(?:\sonly)?")
def _times(found: re.Match[str], claim: Claim) -> Checks:
    return rows.so_often(rows.name_in(claim.subject), found[1], claim)


@FORMS.of(
    rf"(?:is )?(?:{w.SHOWN}|comes?|ranks?|ranked|sorted|placed)? "
    r"(?P<how>before|above|ahead\sof|after|below|precedes|follows) (?P<other>.+)"
)
@FORMS.of(
    r"(?:排|显示|出现|位)?[在于] (?P<other>.+?) (?P<how>之[前后上下]|的?[前后上下][面方边]|[前后])"
)
def _before(found: re.Match[str], claim: Claim) -> Checks:
    if (
        found["other"].endswith("最")
        or values.is_amount(found["other"])
        or ends(w.FIELD, found["other"])
    ):
        return []
    later = says("after|below|follows|.?[后下].?", found["how"])
    others, alternatives = items(found["other"])
    pairs = ([other, claim.subject] if later else [claim.subject, other] for other in others)
    holder = places.name_of(claim.place)
    return [] if alternatives else every(rows.in_order(pair, claim, holder) for pair in pairs)


@FORMS.of(rf"(?:{w.IS}|{w.HOLDS}) (?P<values>.+?),? in\s(?:that|this|the\ssame)\sorder")
@FORMS.of(
    rf"(?:{w.IS}|{w.HOLDS}|is\s(?:{w.SHOWN}|sorted|ordered))?,? in\s(?:th(?:e|is)\s)?"
    r"(?:following\s)?order[:,]? (?P<values>.+)"
)
@FORMS.of(
    rf"(?:从[上左][到至][下右])?(?:依次|按顺序|的?顺序)(?:依次)?(?:{w.IS}|{w.HOLDS}|排列为)[:：]? "
    r"(?P<values>.+)"
)
def _in_order(found: re.Match[str], claim: Claim) -> Checks:
    listed, alternatives = items(found["values"].replace("，", "、"))
    holder = places.name_of(claim.holder)
    return [] if alternatives else rows.in_order(listed, claim, holder)


@FORMS.of(r"(?:is|按|根据|以|[从由升降倒正为呈]).*|.*(?:排序|排列)")
def _sorted(found: re.Match[str], claim: Claim) -> Checks:
    """As in "is sorted by price, highest first", whose parts come in any order."""
    words = rest = re.sub("[,，()（）]", " ", found[0])
    said = [(order, m[0]) for order, source in _ORDERS.items() for m in w.mentions(source, words)]
    for _, phrase in said:
        rest = rest.replace(phrase.strip(), " ", 1)
    # "Alphabetically" is ascending unless more is said.
    orders = {order for order, phrase in said if "lphabetical" not in phrase}
    orders = orders or {order for order, _ in said[:1]}
    key = says(
        rf"(?:{_OF_SORTING} ){{0,5}}(?:(?:by|on|of|按照?|根据|以) (?:the )?(.+?)"
        r"(?: column|列|字段)?)??"
        rf"(?: {_OF_SORTING}){{0,6}}",
        " ".join(rest.split()),
    )
    if not key or len(orders) > 1 or not (said or (key[1] and w.mentions(_SORTS, words))):
        return []
    by, subject, own = key[1] or "", claim.target, w.singular(claim.subject)
    if not by and ends(f"{w.ATTRIBUTE}|name|title|time|名称|时间", own) and not ends(w.LIST, own):
        by, subject = own, places.name_of(claim.place)
    elif not by and not ends("column|列", own):
        by = next((name for name, cue in _IMPLIED_KEYS.items() if w.mentions(cue, words)), "")
    if by and (not w.is_value(by) or w.mentions("and|[和与]", by)):
        return []
    sorting = Check.Sorted(by=by, order=next(iter(orders), pb.SORT_ORDER_UNSPECIFIED))
    return [Check(subject=subject, sorted=sorting, negated=claim.negated)]


@FORMS.of(
    rf"(?:(?:is|{w.IS}|{w.SHOWN}|comes?|ranks?|ranked|moves?|moved|排|位|置) ){{0,3}}"
    r"(?:as|at|in|on|to|[在于到])? (?:the )?"
    rf"(?P<list>漢+?[中里的]*)?(?P<position>{POSITION}|最[前上后下][面方]|[顶底]部|末尾)"
    rf"(?P<noun>(?:\s[a-z]+){{0,2}}?|漢{{0,4}})"
    r"(?:\sof\s(?P<of>.+))?"
)
def _position(found: re.Match[str], claim: Claim) -> Checks:
    name, position = rows.name_in(claim.subject), found["position"]
    # "The cheapest flight" describes a row, and does not name it.
    name = "" if says(r"(?-i:[a-z]+)(?:\s[a-z]+)+", name) else name
    holder = found["of"] or (found["list"] or "").rstrip("中里的")
    if not name or says(w.PAGE, bare(holder)) or (holder and not w.is_name(holder)):
        return []
    if says("top|bottom", position) and not says(f"{w.ROW}?|{w.RECORD}|one", found["noun"].strip()):
        return []
    position = {"top": "first", "bottom": "last"}.get(position, position)
    if says("最[前上].|顶部|首", position) or says("最[后下].|底部|末尾", position):
        position = "第一" if re.search("[前上顶首]", position) else "最后一"
    noun = found["noun"].strip()
    if says("place|position|one|[位个名]?", noun):
        noun = "row" if not w.is_chinese(position) else "行"
    if not w.is_name(noun) or w.needs_judgement(noun):
        return []
    row = f"{position} {noun}" if not w.is_chinese(position) else position + noun
    subject = places.within(row, places.inside(bare(holder)))
    return [values.compared(name, pb.TEXT_MODE_EXACT, replace(claim, subject=subject))]
