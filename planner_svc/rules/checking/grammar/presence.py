"""Checks that one thing is there or is not, whichever way round the sentence says so."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import messages, places, rows, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    either,
    some,
    state,
    text,
)
from planner_svc.rules.checking.grammar.numbers import MEASURE, TIMES
from planner_svc.rules.checking.grammar.words import after, bare, ends, is_name, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_TEXT = w.any_of(
    "texts?, words?, string, phrase, value, summary, 文[字本案], 字样, 内容, 关键[字词]"
)
_STATED = w.any_of("enabled, disabled, checked, unchecked, selected")
_WIDGET = w.any_of(
    "chart, graph, map, spinner, loader, indicator, avatar, badge, calendar, preview, banner",
    "pagination, tooltip, 图表, 头像, 地图, 日历, 分页, 验证码, 二维码",
)
KNOWN = f"{w.CONTROL}|{w.PART}|{w.DIALOG}|{w.ROW}|{_WIDGET}"
_KIND_AND_NAME = rf"{w.RECORD} \S*\d\S*|(?:用户|客户|联系人)(?!名|列表|管理|信息)漢{{2,3}}"
_ANY_ROW = f"(?:(?:search|搜索|查询|匹配的?) )?(?:{w.ROW}|{w.RECORD})"


def of(words: str, claim: Claim) -> Checks:
    """What is shown in the claim's place. `claim.subject` is set if it is said to show it."""
    if named := says(rf"(?:{w.ARTICLE} )?({w.CONTROL}|column|section) {w.NAMED} (§)", words):
        words = f"{named[2]} {named[1]}"
    elif named := says(r"(?:an?\s)?((?-i:[a-z]+))\s(?:called|named)\s(§)", words):
        words = words if says(f"{KNOWN}|{w.PAGE}|{w.DIALOG}", named[1]) else named[2]
    thing = bare(words)
    if says(r"nothing|anything|(?:任何)?内容", thing) and claim.place:
        emptied = claim.negated != (thing == "nothing")
        return values.empty(Claim(places.name_of(claim.place), negated=not emptied))
    if (checks := described(words, claim)) is not None:
        return checks
    if name := places.page_named(thing):
        page = Check(page=Check.Page(value=name), negated=claim.negated)
        is_listed = ends(w.LIST, places.name_of(claim.place)) and w.is_literal(name)
        return _text(name, claim) if is_listed else [] if claim.place else [page]
    if quoted := says(rf"(?:{_TEXT} )?(§)(?: 的?{_TEXT})?", thing):
        return _text(quoted[1], claim)
    if often := says(rf"(.+?) ({TIMES})|({TIMES}) (§)", thing):
        name, times = rows.name_in(often[1] or often[4]), often[2] or often[3]
        return rows.so_often(name, times, claim)
    if placed := says(r"(.+)\s(first|last)", thing):
        name, row = rows.name_in(placed[1]), places.within(f"{placed[2]} row", claim.place)
        return [text(name, pb.TEXT_MODE_EXACT, row, negated=claim.negated)] if name else []
    name = rows.name_in(re.sub(r"(?i)^empty[- ]state ", "text ", thing))
    if is_mask(name):
        return _text(name, claim)
    if not is_name(thing) or w.needs_judgement(thing):
        return []
    # In "a dialog asks for a name", what looks like a plural is the verb.
    if says(rf"an?\s(?:{KNOWN}|{w.PAGE})\s(?-i:[a-z]+)", words) and w.singular(thing) != thing:
        return []
    # "The thread Hello with 2 replies" is no one text.
    if thing != words and says(rf"{w.lower(w.RECORD)}\s.+\swith\s.+", thing):
        return []
    if blank := says(rf"(?:empty|blank)\s(.+?{w.FIELD})", thing):
        return [] if claim.negated else values.empty(Claim(blank[1], claim.place))
    if stated := says(rf"({_STATED})\s(.+?{w.CONTROL})", thing):
        subject = places.within(stated[2], claim.place)
        return [] if claim.negated else [state(subject, stated[1].lower(), negated=False)]
    return _unquoted(after(f"(?:the\\s)?{_TEXT}(?=\\s)", thing), claim, has_article=thing != words)


def described(words: str, claim: Claim) -> Checks | None:
    """A count, heading, message, captioned value, dialog or row. None for any other thing."""
    # After an article, any noun is only the kind of row.
    thing = bare(re.sub(r"(?i)^an? (?-i:[a-z]+) (?=with |whose )", "row ", words))
    thing = thing if rows.with_cells(thing)[1] else bare(words)
    readers = (
        rows.counted,
        _heading,
        messages.message,
        _captioned,
        messages.dialog,
        rows.described_row,
    )
    return next((c for read in readers if (c := read(thing, claim)) is not None), None)


def _unquoted(thing: str, claim: Claim, *, has_article: bool) -> Checks:
    is_control, single = ends(w.CONTROL, thing), w.singular(thing)
    no_noun = rf"{places.PREPOSITION}|to|as|with|its|all|each|[a-z]+ing\s{w.ARTICLE}"
    if (w.starts(w.lower(no_noun), thing) and not is_control) or says(w.PAGE, thing):
        return []
    plural = rf"(?-i:[a-z]+(?:\s[a-z]+)?)(?<!detail)(?<!setting)|.*{w.CONTROL}|{_ANY_ROW}"
    if says(f"changes|updates|.*[该此这]{MEASURE}?(?:{w.ROW}|{w.RECORD})", thing):
        return []
    # In "page shows Orders" and "page shows Order summary" the capital marks a text.
    as_written = claim.subject and not has_article and thing[0].isupper()
    as_written = as_written and not ends(rows.TAG, thing)
    if single != thing and says(plural, single) and (not as_written or ends(w.CONTROL, single)):
        checks = some(places.within(thing, claim.place), negated=claim.negated)
        holder = places.name_of(claim.place)
        if claim.subject and ends(w.LIST, holder) and not (claim.negated or says(KNOWN, single)):
            # In "the list of tables has orders" it is the name of a row.
            row = Check(subject=holder, row=Check.Row(cells=[Check.Cell(value=thing)]))
            checks = checks if " " in thing else either([checks, [row]])
        return rows.or_by_status(checks, thing, claim.place)
    if says(rf"(?:.*['’]s\s)?{_ANY_ROW}", thing) and not as_written:
        # "The ticket" is some particular one, which only the steps could tell.
        is_any = (w.is_chinese(thing) or says(w.ROW, thing)) and not has_article
        return some(places.within(thing, claim.place), negated=claim.negated) if is_any else []
    if w.starts(rows.NEW, thing) and not w.is_literal(thing) and not is_control:
        thing = rows.name_in(thing)
        if not w.is_literal(thing) or w.mentions(r"\s(?-i:[a-z]+)", thing):
            return []
    nouns = f"{w.ROW}|column|section|table|list|form" if as_written else KNOWN
    if is_control or ends(nouns, thing) or not (claim.place or claim.subject):
        check = state(places.within(thing, claim.place), "visible", negated=claim.negated)
        check.seen = claim.negated and not w.mentions(f"§|{w.CONTROL}", thing)
        return [check]
    name = thing if as_written and w.is_value(thing) else rows.name_in(thing)
    is_a_text = w.is_literal(name) or not has_article or w.starts(f"{rows.TAG}s?", thing)
    checks = _text(name, claim) if name and is_a_text else []
    # A capital shows that it is data only where no sentence begins.
    is_foreign = w.is_chinese(claim.place) and not w.is_chinese(name)
    in_a_list = ends(w.LIST, places.name_of(claim.place)) and not ends(f"{w.RECORD}|one", thing)
    is_data = is_foreign or ((claim.subject or in_a_list) and w.is_literal(name))
    is_data = is_data or bool(w.says(r"(?-i:[A-Z][a-z]+(?:\s[A-Z][a-z]+)+)", name))
    for check in checks:
        check.seen |= claim.negated and (claim.formerly or not is_data)
    return checks


def _text(value: str, claim: Claim) -> Checks:
    under = places.is_beside(claim.place) or w.starts("under", claim.place)
    if under and ends(w.FIELD, places.name_of(claim.place)):
        return messages.saying(value, claim)
    holder = places.container(claim.place) if claim.place else ""
    if holder is None:
        return []
    if ends(f"{w.LIST}|rows", holder) or (not holder and says(_KIND_AND_NAME, value)):
        return rows.listed(value, holder, negated=claim.negated)
    # "The Tools category" may be a part of the page, or what a row has in that column.
    if (filed := says(r"((?-i:[A-Z]).*|§) (category|分类)", holder)) and not claim.negated:
        cells = [Check.Cell(value=value), Check.Cell(column=filed[2], value=filed[1])]
        in_it = text(value, pb.TEXT_MODE_CONTAIN, holder, negated=False)
        return either([[in_it], [Check(row=Check.Row(cells=cells))]])
    return [values.compared(value, pb.TEXT_MODE_CONTAIN, Claim(holder, negated=claim.negated))]


def _heading(thing: str, claim: Claim) -> Checks | None:
    found = (
        says(rf"(?:{w.TITLE}) (?:of|{w.NAMED}|saying|[为是])? (§)", thing)
        or says(rf"(§) (?:as\s(?:the|its)\s|的)?(?:{w.TITLE})", thing)
        or says(r"(?-i:heading\s([A-Z]\S*(?:\s[A-Z\d]\S*)*))", thing)
    )
    if not found:
        return None
    if claim.place:
        return _text(found[1], claim)
    heading = [state(thing, "visible", negated=claim.negated)]
    title = [values.compared(found[1], pb.TEXT_MODE_CONTAIN, Claim("title"))]
    if claim.negated:
        return heading
    return title if w.mentions("title|page|main|页面", thing) else either([title, heading])


def _captioned(thing: str, claim: Claim) -> Checks | None:
    """As in "a total of $5"."""
    if not (cell := rows.pair(thing)) or rows.with_cells(thing)[1]:
        return None
    (caption, value), owner = cell, places.name_of(claim.place)
    if says("value|值", caption):
        of_a_field = replace(claim, subject=owner, place="")
        return values.equal(value, of_a_field) if ends(w.FIELD, owner) else None
    head = re.split(r"\s(?:in|of|on)\s", owner)[0]
    is_a_part = ends(f"{w.PART}|{w.DIALOG}|{w.CONTROL}", head) and not ends(w.ROW, head)
    of_a_row = bool(owner) and not is_a_part
    if w.mentions(r"as|set\sto|[为是]", thing) and not w.mentions(w.NAMED, thing):
        is_a_caption = True
    elif ends(rf"{w.ATTRIBUTE}(?<!empty\sstate)", caption):
        is_a_caption = not ends(w.LIST, head) or bool(ends("total|count", caption))
    else:
        # In 'the comment "A"' the word says what kind of thing is shown.
        kinds = rf"{_TEXT}|{w.lower(w.RECORD)}|{KNOWN}|label|tag|.*\s(?:for|{w.NAMED})"
        is_a_kind = says(kinds, caption) or w.starts(rows.NEW, thing) or ends(w.LIST, head)
        is_a_label = bool(claim.subject) and caption[0].isupper() and is_mask(value)
        is_a_caption = not is_a_kind and (
            is_a_label or (of_a_row and caption.islower() and bool(claim.subject))
        )
    if not is_a_caption:
        return None
    caption = rows.column(caption) if claim.each else caption
    subject = places.owned(caption, owner) if of_a_row else places.within(caption, claim.place)
    return values.equal(value, replace(claim, subject=subject, place=""))
