"""Finds the part of a clause that says where, such as "in the dialog" or 列表中.

A place keeps its preposition, so that a subject can be given in the tester's own words.
"""

import re
from collections.abc import Iterator

from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.words import bare, ends, is_name, mentions, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1.check_pb2 import Check

_INSIDE = w.any_of("in, on, at, inside(?: of)?, within, among, from, under, as part of")
_BESIDE = w.any_of("next to, beside, near, by, below, beneath, underneath, above, for, against")
PREPOSITION = f"(?:{_BESIDE}|{_INSIDE})"
_HAN_BESIDE = "(?:[下上][方面]|[旁右左后][边侧面]|旁|附近|处)"
LOCALISER = f"(?:{_HAN_BESIDE}|[里]面|[中里内上下])"
_MAX_MARKS = 7
_NAMES_A_PAGE = r"(?:page|screen|view|页面|界面|页)"
_OF_ONE = "(?:details?|profile|详情|(?:个人)?资料)"
"""A page that shows one record goes by that record's name."""


def are_too_many(text: str) -> bool:
    """Each word that may mark a place multiplies the ways to read a clause."""
    return len(mentions(f"{w.lower(PREPOSITION)}|[在从]|{LOCALISER}", text)) > _MAX_MARKS


def name_of(place: str) -> str:
    """The thing that a place is in or beside."""
    found = says(rf"(?:{PREPOSITION}\s|[在从于])?(.+?) {LOCALISER}?", place)
    return bare(found[1]) if found else ""


def inside(name: str) -> str:
    """The place that a thing is for what it holds."""
    if not name or ends(LOCALISER, name):
        return name
    return f"{name}中" if w.is_chinese(name) else f"in the {name}"


def within(name: str, place: str) -> str:
    """The words for a thing in a place."""
    if not (name and place):
        return name or place
    return f"{name} {place}" if w.starts(PREPOSITION, place) else f"{place}的{name}"


def owned(attribute: str, owner: str) -> str:
    if not owner:
        return attribute
    return f"{owner}的{attribute}" if w.is_chinese(attribute) else f"{attribute} of {owner}"


def is_beside(place: str) -> bool:
    return bool(says(rf"{_BESIDE}\s.+|.+{_HAN_BESIDE}", place))


def container(place: str) -> str | None:
    """The subject whose text is what stands in the place. None if no subject says as much."""
    name = name_of(place)
    in_line = says(r"(?:next\sto|beside|for|against)\s.+|.+(?:旁边?|右[边侧]|后面)", place)
    if in_line and w.is_literal(name) and not ends(w.CONTROL, name):
        return row_of(name)
    if says(rf"{w.PAGE}?的?[上下左右][方侧边面]", place):
        return place
    if is_beside(place) and not (is_mask(name) and place.endswith(("下方", "下面"))):
        return None if w.starts("for|by|against", place) else place
    return name


def row_of(name: str, *, in_chinese: bool = False) -> str:
    if ends(w.ROW, name):
        return name
    return f"{name}所在行" if in_chinese or w.is_chinese(name) else f"{name} row"


def page_named(words: str) -> str:
    """The name in "the Cart page", or nothing."""
    words = bare(words)
    found = (
        says(rf"(?P<name>{w.HOME})(?: {_NAMES_A_PAGE})?", words)
        or says(rf"(?:[a-z]+\s)?(?:page|screen) (?:{w.NAMED}|of|for)? (?P<name>§)", words)
        or says(rf"(?:{_OF_ONE}\s)?page\s(?:of|for)\s(?P<name>(?-i:[A-Z]).*)", words)
        or says(rf"(?P<name>(?-i:[A-Z]).*)['’]s\s(?:(?:{_OF_ONE}\s)?page|profile)", words)
        or says(rf"(?P<name>.+?) 的?(?:(?<=的){_OF_ONE})?{_NAMES_A_PAGE}", words)
    )
    if not found or says(w.PAGE, words):
        return ""
    name = found["name"]
    unnamed = (
        r"(?:new|next|previous|last|first|second|another|error|blank|[新原分每]|[上下]一|.*第.+)"
    )
    placed = mentions(rf"{w.lower(_INSIDE)}\sthe|of\sthe", name)
    return "" if says(unnamed, name) or placed or not w.is_value(name) else name


def apart_from_page(words: str) -> tuple[list[Check], str]:
    """Splits "on the Cart page" off a place or a subject, as a check of its own."""
    forms = (
        r"(?P<rest>.*?) (?:on|in|from)\s(?P<page>(?!.*\s(?:on|in)\s).+)",
        rf"(?P<rest>.+?{w.PART}) of\s(?P<page>(?:the\s)?{w.PAGE})(?<!it)",
        r"[在从于]?(?P<page>.*?(?:页面|界面|屏幕|页))[上中里内]?的?(?P<rest>(?![脚码眉签头面方]).*)",
    )
    for form in forms:
        if (found := says(form, words)) and not says(
            f"[顶底]部.*|[上下左右][方侧边面]|{w.CONTROL}", found["rest"]
        ):
            if says(w.PAGE, bare(found["page"])):
                return [], found["rest"]
            if name := page_named(found["page"]):
                return [Check(page=Check.Page(value=name))], found["rest"]
    return [], words


def splits(words: str, *, sure: bool) -> Iterator[tuple[str, str]]:
    """The words as (the rest, a place). A `sure` place could hardly be part of a name."""
    for found in mentions(w.lower(PREPOSITION), words):
        place = words[found.start() :].strip()
        if says(r"(?:.*\s)?(?:log|sign|check|opt|zoom)(?:g?ed)? ", words[: found.start()]):
            continue
        named = name_of(place)
        known = ends(f"{w.PART}|{w.DIALOG}|{w.CONTROL}|{w.ROW}|{w.PAGE}", named)
        marked = known or says(rf"{PREPOSITION} (?:{w.lower(w.ARTICLE)}\s|§).*", place)
        is_sure = bool(marked) and not w.starts("for|by|above|against", place)
        is_an_amount = says(r"[-+$€£¥]+\d.*", named)
        if (
            is_sure == sure
            and not is_an_amount
            and (marked or w.is_literal(named))
            and _is_a_place(named)
        ):
            yield words[: found.start()].strip(), place
    for found in re.finditer("[在从]|(?<=[位现示在])于", w.plain(words)) if sure else ():
        head, tail = words[: found.start()].strip(), words[found.end() :].strip()
        if tail.startswith(("，", "；", ",")):
            continue
        cuts = [each.end() for each in re.finditer(LOCALISER, tail)][::-1]
        for cut in dict.fromkeys([*cuts, *(m.end() for m in mentions(w.PART, tail)), len(tail)]):
            if _is_a_place(name_of(tail[:cut])):
                yield f"{head}{tail[cut:].strip().removeprefix('的')}", tail[:cut]


def listed(place: str) -> list[str]:
    """The places in "in the list and the sidebar" or "for the Name and Email fields"."""
    found = says(rf"({PREPOSITION})\s(?:both\s)?(.+?)\sand\s(?:\1\s)?(.+)", place)
    if not found:
        return [place]
    if fields := says(r"(.+)\sfields", found[3]):
        return [f"{found[1]} {name} field" for name in (found[2], fields[1])]
    apart = found[3].startswith("the ") or found[1] == "for"
    return [f"{found[1]} {name}" for name in found.groups()[1:]] if apart else [place]


def fronted(text: str) -> tuple[str, str] | None:
    """A clause that begins with where, as (the clause, the place)."""
    found = says(rf"({PREPOSITION}\s[^,]+), (.+)", text) or says(
        rf"在?([^，,]+?{LOCALISER})[，,] (.+)", text
    )
    if not found:
        found = says(r"((?:in|on|under) the\s.+?)\s((?:there|i|you|the|an?)\s.+|§.+)", text)
    if found and _is_a_place(name_of(found[1])):
        return found[2], found[1][0].lower() + found[1][1:] if found[1][0].isalpha() else found[1]
    return None


def _is_a_place(name: str) -> bool:
    manner = says(
        r"(?:.*\s)?(?:order|color|colour|format|font|way|time|moment|seconds?)|.*\sas\s.+|.*(?:排[序列]|秒|移动?到.+)",
        name,
    )
    # In "is in the ledger with 4.20" it is not the ledger that has the amount.
    having = says(r"(.+?)\swith\s.+", name)
    if having and not ends(f"{w.ROW}|{w.RECORD}", having[1]) and not mentions(w.NAMED, name):
        return False
    if len(several := listed(f"in {name}")) > 1:
        return all(_is_a_place(name_of(each)) for each in several)
    return is_mask(name) or (is_name(name) and not manner and not w.needs_judgement(name))
