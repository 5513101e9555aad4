"""Gives every way to cut a clause into a field and its value. The screen picks among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from planner_svc.rules.parsing.clauses import SEARCHING_BY, ParsedClause
from planner_svc.rules.parsing.masked_text import MaskedText, is_mask, masks, without_masks
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from planner_svc.rules.parsing.targets import bare
from trodden_core.identity.words import words_in
from trodden_core.lexicon import lexicon
from trodden_core.text.templates import names

AND = r",? and |[,，、] ?|以及|和|与"
_THEN_THE_VALUE = (
    r" ?[:：=](?!/|(?<=[0-9].)[0-9]) ?| (?:to|with|as|is) |<becomes>"
    r"|,? (?:such as|for example,?|e\.g\.,?) |[，,]?(?:例如|比如)"
    r"|(?![a-z])(?><type|choose>)(?![框栏项中器])(?:[为成](?![什了何]))?|(?<![行作成认以])[为成是]"
)
_PREPOSITION = "(?:into|in|as|for|from|to|on|under|at) "
_THEN_THE_FIELD = rf"(?<!\bnext) (?={_PREPOSITION}(?!{_PREPOSITION}))|作为|[到至]"
_OLD_VALUE = r" from (.+?)(?= to )|[从由](.+?)(?=<becomes>)"
_ASIDE = (
    r"(?:, ?| \()(?:replacing|overwriting|instead of|in place of) .+|[，,](?:覆盖|替换掉?)原.+"
    r"|(?<=§) ?\((?:not|an?|which|too) [a-z ]+\)"
)
_TRAILING_PLACE = (
    r" (?=(?:in|on|under|for) (?:§|.*<dialog|in_table|row|page>|.* (?:form|section))$)"
)
_PLAIN_VALUE = r"§|[!-~]*[0-9@][!-~]*"
_LEFT_BLANK = (
    r"(?:leave|keep) (.+?) (?:empty|blank|unfilled)",
    r"(?:set|change) (.+?) to (?-i:empty|blank)",
    r"[把将]?(.+?)(?:留空|(?:保持|设置?|改)?为空|置空|不填写?)",
    r"不(?>填写?|输入)((?:(?!直接).)+)",
    r"(?:delete|remove|wipe) (?:the (?:text|contents?|value)|everything|what is)"
    r" (?:in|from|of) (.+)",
    r"删[除掉](.+<field>)[中里]?的?(?:内容|文字)",
)
_SORT_OF_VALUE = (
    r"(?:(?!§).)*<sort_of_text>|[0-9]+位"
    r"|(?-i:(?:an?|any|some) [a-z -]+)|(?:任意|随机|随便|一个)[\u3400-\u9fff]*"
)
_SEARCHING = (
    r"(?:[a-z]+ an? (?:[a-z]+ )?)?(?:search|look)(?: [a-z ]+)? for"
    r" (?:the [a-z]+ (?=§))?(.+?)(?: (?:in|using|with) the .+)?",
    r"(?:search|look up|find) (.+?)(?: (?:in|using|with) the .+)?",
    r"(?:搜索|查找|查询|搜(?!索))(?:一下)?+(?:关键[词字]|[^ -~]{1,4} ?(?=[!-~]|§))? ?(.+)",
    SEARCHING_BY,
)
_WITH_VALUES = (
    r"(?P<verb>.+?) (?P<values>(?:as|with|using) .+)",
    r"(?:使用|用|以)(?P<values>.+?)(?:的?身份)?(?:进行|来)?(?P<verb>(?:登[录陆入]|注册)[^，,]*)(?P<more>.*)",
    r"(?P<verb>登[录陆入]|注册)[，,:： ]*(?P<values>.+)",
)
_NAMING = (r"(.+?) ?<named> ?(§|(?-i:[A-Z]).*)", r"(\S+ <article> [a-z -]+|[^ -~]{3,}?)[:：]? ?(§)")
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class FieldValue:
    field: str
    """How the field is described, as masked text. Empty if it is not."""
    value: str = ""
    """A template. Empty while it is not known."""
    also: str = ""
    """A second description, which the field need not fit."""
    said: bool = False
    """The intent itself gave the value."""
    unread: str = ""
    """Words after the value's closing quotation mark, which are no part of it."""
    described: bool = False
    """The words only say what sort of value is meant, as "51 characters" does."""
    joint: Literal["word", "quotes", "none"] = "word"
    """What parts the value from the words for its field."""
    clause: str = ""
    """All that was said of the field, verb and all, where the value is the step's one datum."""
    element: str = ""
    """The field's id, where the screen showed which words are the value."""


def left_blank(clause: ParsedClause) -> list[FieldValue]:
    blank = first_of(clause.text, *_LEFT_BLANK) if clause.verb != "tap" else None
    return [FieldValue(trim(f), said=True) for f in pattern(AND).split(blank[1])] if blank else []


def old_value(clause: ParsedClause) -> str:
    """The Small of "change the size from Small to Large", as masked text."""
    found = pattern(_OLD_VALUE).search(clause.text) if clause.verb in ("set", "") else None
    return trim(found[1] or found[2]) if found else ""


def cuts(masked: MaskedText, clause: ParsedClause, text: str) -> list[FieldValue]:
    """For the clause's words after its verb, or a part of them. The most usual comes first."""
    text = pattern(_OLD_VALUE).sub("", trim(text)) if clause.verb in ("set", "") else trim(text)
    text = pattern(_ASIDE).sub("", text)
    found = [_entry(masked, clause, *each) for each in _pairs(masked, clause, text)]
    quoted = (_entry(masked, clause, *each) for each in _quotations(text))
    found += [replace(each, joint="quotes") for each in quoted if each]
    whole = _entry(masked, clause, "", text) if clause.verb == "type" else None
    if whole and whole.said and not clause.context and (usual := _usual(masked, text)):
        found.append(usual)
    found.append(whole)
    if clause.verb == "choose" and clause.context and not masks(text):
        found.append(replace(_said(masked, "", text), joint="none"))
    if clause.verb:
        found.append(FieldValue(text))
        abutting = (_entry(masked, clause, text[:at], text[at:]) for at in _seams(text))
        found += [replace(each, joint="none") for each in abutting if each and each.said]
    again = "confirm " * bool(pattern("<retype>").match(clause.text) and not clause.context)
    return [replace(e, field=trim(f"{again}{e.field}, {clause.context}")) for e in found if e]


def _pairs(masked: MaskedText, clause: ParsedClause, text: str) -> Iterator[tuple[str, str]]:
    """Each field and value that a word parts."""
    value_first = [
        (text[m.end() :], text[: m.start()]) for m in pattern(_THEN_THE_FIELD).finditer(text)
    ]
    field_first = [
        (f"{text[: m.start()].lstrip('把将')} {text[stop:]}", text[m.end() : stop])
        for m in sorted(pattern(_THEN_THE_VALUE).finditer(text, 1), key=lambda m: m[0] == "输")
        if m[0] != " to " or clause.verb in ("set", "")
        for stop in (
            *(p.start() for p in pattern(_TRAILING_PLACE).finditer(text, m.end())),
            len(text),
        )
    ]
    if named := clause.text[:5].lower() == "name " and fullmatch(r"(.+?) (§|(?-i:[A-Z]).*)", text):
        yield f"name of {named[1]}", named[2]
    if moved := fullmatch(r"[把将](.+?)<type>[到进入至]?(.+)", text):
        yield moved[2], moved[1]
    if clause.verb in ("type", "choose") and not clause.text.lower().startswith("fill"):
        yield from (*value_first, *field_first)
    else:
        yield from (*field_first, *(value_first if clause.verb == "type" else ()))


def _quotations(text: str) -> Iterator[tuple[str, str]]:
    """Each one that does not stand where a field's name would, with all the rest."""
    for quotation in reversed(masks(text)):
        before, _, after = text.partition(quotation)
        is_a_place = fullmatch(r".*\b(?:in|into|under|from|of|for)(?: the)? |.*在", before)
        if not (is_a_place or pattern(r" ?<field|dropdown>|[中里]").match(after)):
            goes_on = _goes_on(quotation + after)
            yield (before, quotation + after) if goes_on else (f"{before}, {after}", quotation)


def _seams(text: str) -> list[int]:
    """Between words and between Chinese characters, the last first."""
    seams = re.finditer(r"(?<=\S) |(?<=[^ -~])(?=\S)|(?<=\S)(?=[^ -~])", text[:_LONGEST_LABEL])
    return [seam.start() for seam in seams][::-1]


def _usual(masked: MaskedText, text: str) -> FieldValue | None:
    """For a field that is not on the screen yet: a known kind of value, or a number, at the end."""
    said = first_of(
        text, rf"(.*?[^!-~]|.+ ) ?({_PLAIN_VALUE})", r"([^ -~]+) ?([!-~]+)", r"(\w+) (\S+)"
    )
    return _said(masked, said[1], said[2]) if said and _names_a_datum(said[1]) else None


def _entry(masked: MaskedText, clause: ParsedClause, field: str, value: str) -> FieldValue | None:
    """`value` may turn out to be no value, but more words about the field."""
    field, value = trim(field), trim(value)
    glossed = fullmatch(r"((?-i:[a-z ]+ )|[^ -~]+ ?)([!-~]*[0-9@][!-~]*)", value)
    if glossed and {word.text for word in words_in(f"{field} {clause.context}")} & {
        w.text for w in words_in(glossed[1])[-1:] if w.concepts
    }:
        value = glossed[2]  # As in 在密码框输入错误密码 123.
    gloss = without_masks(value)
    quotes = any(masked.written(each) != masked.template(each) for each in masks(value))
    if masks(value) and gloss and not _goes_on(value) and (quotes or _describes(gloss, field)):
        return None
    if not masks(value) and clause.verb != "choose" and _describes(value, field):
        is_set = field and (clause.verb == "set" or pattern("<becomes>").search(clause.text))
        if not is_set:
            return FieldValue(field or value, also=value) if value else None
    return _said(masked, field, value)


def _said(masked: MaskedText, field: str, value: str, also: str = "") -> FieldValue:
    unread = masked.written(masked.after_quotation(value))
    sort = bool(fullmatch(_SORT_OF_VALUE, trim(value)))
    return FieldValue(trim(field), masked.template(trim(value)), also, True, unread, sort)


def _goes_on(value: str) -> bool:
    """Whether something else to do follows the value, which no clause was made of."""
    return bool(pattern(r"§[,，]? ?<then>").search(value))


def _describes(text: str, field: str) -> bool:
    """Whether unquoted words say what kind of value is meant, rather than being the value."""
    if re.search(r"[0-9@]", text) or masks(text):
        return False
    if fullmatch(
        r"(?-i:(?=[^A-Z]))<article>.+|.*<field|multiline|dropdown>|again|confirmation", text
    ):
        return True
    own, kinds = {word.text for word in words_in(field)}, lexicon().trait("datum")
    words = words_in(text)
    if words and words[-1].concepts & kinds and text == text.lower():
        return True
    return all(
        w.text in own or w.concepts & kinds or w.lists & {"generic", "filler"} for w in words
    )


def _names_a_datum(text: str) -> bool:
    return lexicon().has_trait(without_masks(text), "datum")


def embedded_values(masked: MaskedText, clause: ParsedClause) -> tuple[list[FieldValue], str]:
    """The values in a clause such as "log in as X with password Y", and its words without them."""
    text, concepts = clause.text, lexicon().concepts(without_masks(clause.text))
    if found := first_of(text, *_SEARCHING):
        wanted = found[1]
        a_control = fullmatch(r"(?:<button|icon|field|row>|bar\b|结果).*|.*<button|icon>", wanted)
        if a_control or not (masks(wanted) or bare(wanted) == wanted):
            return [], text
        value = masks(wanted)[0] if len(masks(wanted)) == 1 and not _goes_on(wanted) else wanted
        return [_said(masked, "search", value)], "search"
    signing = bool(concepts & {"log_in", "register"})
    if given := first_of(text, *_WITH_VALUES) if signing or masks(text) else None:
        values = "as " * text.startswith("以") + given["values"] + given.groupdict().get("more", "")
        if entries := _listed(masked, values, signing):
            return entries, given["verb"]
    named = first_of(text, *_NAMING) if "add" in concepts else None
    if named and not pattern(r" (?:to|for|of|from|under|in)(?: |$)|[到给]|购物车").search(named[1]):
        return [_said(masked, "name", named[2], named[1])], named[1]
    return [], text


def _listed(masked: MaskedText, text: str, signing: bool) -> list[FieldValue]:
    """Each value goes under the words before it, or under its variable's name, or by its turn."""
    entries: list[FieldValue] = []
    for part in pattern(rf"{AND}| / |(?:^| )(?:with|using) |(?<=§)(?=[^ -~])").split(text):
        as_user = fullmatch(r"as (.+)", trim(part))
        said = fullmatch(
            r"(.*?) ?(?:is |[是为:：=] ?)?(§|(?<![!-~])[!-~]+)",
            as_user[1] if as_user else trim(part),
        )
        if not said:
            continue
        key, value = bare(said[1]), said[2]
        paired = (as_user or " / " in text) and not said[1]
        plain = fullmatch(_PLAIN_VALUE, value) or paired or _names_a_datum(key)
        if not is_mask(value) and (not (signing and plain) or _describes(value, key)):
            continue
        variable = next(iter(names(masked.template(value))), "")
        # In "sign in with “Passkey”" and "confirm with “Yes”" the quotation is a button.
        a_value = (
            paired
            or as_user
            or variable
            or len(masks(text)) > 1
            or re.search(r"[0-9@]", masked.value(value))
        )
        if not key and not (signing and a_value):
            return []
        if not (key or as_user) and _names_a_datum(own_name := variable.rpartition(".")[2]):
            key = own_name.replace("_", " ")
        entries.append(_said(masked, key or ("password" if entries else "username"), value))
    return entries
