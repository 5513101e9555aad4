"""Parses which values a clause enters into which fields."""

import re
from dataclasses import dataclass, replace

from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.masked_text import MaskedText, is_mask, masks, without_masks
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from planner_svc.rules.parsing.targets import bare, without_purpose
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import spelling
from trodden_core.text.templates import names

_AND = r",? and |[,，、] ?|以及|和|与"
_FIELD = "<field|search_field|multiline|dropdown>"
_PLAIN_VALUE = r"§|[!-~]*[0-9@][!-~]*"
# A verb of one character is part of the field's name if another verb follows, as 输 is in 传输.
_FIELD_THEN_TYPING = r"(.+?)[里中]?(?![a-z]|[输填](?![入写上]).*<choose>)(?><type>)(?![框栏])(.+)"
_FIELD_THEN_VALUE = (
    r"[把将]?(.*?)(?:从(?:§|[!-~]+))?<becomes>(.+)",
    r"[把将]?(.+?)(?:输入|填写)为(?![什了何])(.+)",
    r"(?![a-z])<set|choose>(.+?)(?<![行作成认以名])[为成](.+)",
    r"(?:set|change|update|modify|edit|rename|replace|name) (.+?) (?:to|with|as) (.+)",
)
_NEXT_CHANGE = r"(?:,? and|,) (the [a-z ]+?|(?-i:[A-Z])[a-z ]*?) to (?=§|[$0-9]|(?-i:[A-Z]))"
"""The second half of "set the name to Ivy and the price to 12"."""
_LEFT_BLANK = (
    r"(?:leave|keep) (.+?) (?:empty|blank|unfilled)",
    r"(?:set|change) (.+?) to (?-i:empty|blank)",
    r"[把将]?(.+?)(?:留空|(?:保持|设置?|改)?为空|置空|不填写?)",
    r"不(?>填写?|输入)((?:(?!直接).)+)",
    r"(?:delete|remove) the (?:text|contents?|value) (?:in|from|of) (.+)",
    r"删[除掉](.+<field>)[中里]?的?(?:内容|文字)",
)
_SORT_OF_VALUE = (
    r"(?:(?!§).)*<sort_of_text>|[0-9]+位"
    r"|(?-i:(?:an?|any|some) [a-z -]+)|(?:任意|随机|随便|一个)[\u3400-\u9fff]*"
)
_SEARCHING = (
    r"(?:search|look)(?: [a-z ]+)? for (.+?)(?: (?:in|using|with) the .+)?",
    r"(?:search|look up|find) (.+?)(?: (?:in|using|with) the .+)?",
    r"(?:搜索|查找|搜(?!索))(?:一下)?+(?:关键[词字])? ?(.+)",
    r"(?:按.+?)?(?:搜索|查询)(§)",
)
_WITH_VALUES = (
    r"(?P<verb>.+?) (?P<values>(?:as|with|using) .+)",
    r"(?:使用|用|以)(?P<values>.+?)(?:的?身份)?(?:进行|来)?(?P<verb>(?:登[录陆入]|注册).*)",
    r"(?P<verb>登[录陆入]|注册)[，,:： ]*(?P<values>.+)",
)
_OWN_FIELD = frozenset({"comment", "email", "phone"})
_NAMING = (r"(.+?) ?<named> ?(§|(?-i:[A-Z]).*)", r"(\S+ <article> [a-z -]+|[^ -~]{3,}?)[:：]? ?(§)")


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


def typed_values(masked: MaskedText, clause: ParsedClause) -> list[FieldValue]:
    """The entries of a clause such as "type 3 into Quantity" or 把标题改成“周报”."""
    if clause.verb in ("tap", "visit", "check", "uncheck", "flip", "long_press"):
        return []
    text = clause.text
    where = pattern(r"^(?:in|into|on|under) |(?:里面|[里中内上处])$").sub("", clause.context)
    if not pattern(_FIELD).search(where) and pattern("<dialog>|页|page|form|screen").search(where):
        where = ""
    if blank := first_of(text, *_LEFT_BLANK):
        return [FieldValue(trim(field), said=True) for field in pattern(_AND).split(blank[1])]
    if changed := first_of(text, *_FIELD_THEN_VALUE):
        field = where or pattern("^(?![a-z])<set>").sub("", changed[1])
        also = "name" * text.lower().startswith("rename")
        value, *more = pattern(_NEXT_CHANGE).split(changed[2])
        others = zip(more[::2], more[1::2], strict=True)
        return [_said(masked, field, value, also), *(_said(masked, *each) for each in others)]
    if moved := fullmatch(r"[把将](.+?)<type>[到进入至]?(.+?)[里中内]?", text):
        return [_entry(masked, moved[2], moved[1])]
    if added := fullmatch(r"(?:add <article> |添加)(description|描述):? ?(§)", text):
        return [_said(masked, added[1], added[2])]
    if named := fullmatch(r"(?:re)?name (.+?) (§|(?-i:[A-Z]).*)", text):
        return [_said(masked, "name", named[2], named[1])]
    if clause.verb not in ("type", "set"):
        late = not clause.verb and fullmatch(_FIELD_THEN_TYPING, text)
        return [_entry(masked, late[1], late[2])] if late else []
    rest = without_purpose(clause.rest) if masks(clause.rest) else clause.rest
    if where:
        return [_entry(masked, where, rest)]
    parts = [_one(masked, clause, part) for part in pattern(_AND).split(rest) if trim(part)]
    if len(parts) > 1 and all(p.field and (p.value or _names_a_datum(p.field)) for p in parts):
        return parts
    entry = _one(masked, clause, rest)
    if pattern("<retype>").match(text) and entry.field == entry.also:
        # "Repeat the password" is about the second field, if there is one.
        return [replace(entry, field=f"confirm {bare(entry.field)}")]
    return [entry]


def _one(masked: MaskedText, clause: ParsedClause, text: str) -> FieldValue:
    text = trim(text)
    field_first = clause.verb == "set" or fullmatch(r"fill.*", clause.text)
    given = first_of(text, r"(.+?) with (.+)", r"(.+?) ?[:：=] ?(§|[^/0-9].*)")
    into = first_of(
        text,
        r"(§) (?:into|in|as|for|to|on|under) (.+)",
        r"(?:(.+?) )??(?:into|in|as) (.+)",
        r"(?!<article>)(\S+) (?:for|to) (.+)",
    )
    if given and (field_first or not into) and not _describes(given[2], given[1]):
        return _said(masked, given[1], given[2])
    if into and clause.verb == "type":
        return _entry(masked, into[2], into[1] or "")
    stated = fullmatch(r"([^ -~]{2,6}?)[为是](.+)", text)
    if stated and _names_a_datum(stated[1]):
        return _said(masked, stated[1], stated[2])
    if trailing := fullmatch(rf"(.*?[^!-~]|.+ ) ?({_PLAIN_VALUE})", text):
        return _said(masked, trailing[1], trailing[2])
    keyed = first_of(text, r"([^ -~]+) ?([!-~]+)", r"(\w+) (\S+)")
    if keyed and _names_a_datum(keyed[1]) and not _describes(keyed[2], keyed[1]):
        return _said(masked, keyed[1], keyed[2])
    return FieldValue(text) if field_first else _entry(masked, "", text)


def _said(masked: MaskedText, field: str, value: str, also: str = "") -> FieldValue:
    unread = masked.written(masked.after_quotation(value))
    sort = bool(fullmatch(_SORT_OF_VALUE, trim(value)))
    return FieldValue(trim(field), masked.template(trim(value)), also, True, unread, sort)


def _entry(masked: MaskedText, field: str, value: str) -> FieldValue:
    """`value` may turn out to be no value, but more words about the field."""
    field, value = trim(field), trim(value)
    quoted, gloss = masks(value), without_masks(value)
    if len(quoted) == 1 and _describes(gloss, field) and not _goes_on(value):
        return _said(masked, field or gloss, quoted[0], gloss)
    if not quoted and _describes(value, field):
        return FieldValue(field or value, also=value)
    return _said(masked, field, value)


def _goes_on(value: str) -> bool:
    """Whether something else to do follows the value, which no clause was made of."""
    return bool(pattern(r"§[,，]? ?<then>").search(value))


def _describes(text: str, field: str) -> bool:
    """Whether unquoted words say what kind of value is meant, rather than being the value."""
    if re.search(r"[0-9@]", text) or masks(text):
        return False
    if bare(text) != text or fullmatch(rf".*{_FIELD}", text) or _names_a_datum(text):
        return True
    if fullmatch("again|confirmation", text):
        return True
    own = spelling(without_masks(field))
    return all(term.generic or term.text in own for term in lexicon().terms(text))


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
    given = first_of(text, *_WITH_VALUES) if signing or masks(text) else None
    if given and (entries := _listed(masked, given["values"], signing)):
        return entries, given["verb"]
    named = first_of(text, *_NAMING) if "add" in concepts else None
    if named and not pattern(r" (?:to|for|of|from|under|in)(?: |$)|[到给]|购物车").search(named[1]):
        # In 'Add a comment "Nice"' the quotation is the comment, and not its name.
        thing = lexicon().terms(named[1])[-1]
        is_field = thing.concepts & _OWN_FIELD and fullmatch(_NAMING[1], text)
        return [_said(masked, thing.text if is_field else "name", named[2], named[1])], named[1]
    return [], text


def _listed(masked: MaskedText, text: str, signing: bool) -> list[FieldValue]:
    """Each value goes under the words before it, or under its variable's name, or by its turn."""
    entries: list[FieldValue] = []
    for part in pattern(rf"{_AND}| / |(?:^| )(?:with|using) |(?<=§)(?=[^ -~])").split(text):
        as_user = fullmatch(r"as (.+)", trim(part))
        said = fullmatch(
            r"(.*?) ?(?:is |[是为:：=] ?)?(§|(?<![!-~])[!-~]+)",
            as_user[1] if as_user else trim(part),
        )
        if not said:
            continue
        key, value = bare(said[1]), said[2]
        plain = fullmatch(_PLAIN_VALUE, value) or (as_user and not said[1]) or _names_a_datum(key)
        if not is_mask(value) and (not (signing and plain) or _describes(value, key)):
            continue
        variable = next(iter(names(masked.template(value))), "")
        # In "sign in with “Passkey”" and "confirm with “Yes”" the quotation is a button.
        a_value = (
            as_user or variable or len(masks(text)) > 1 or re.search(r"[0-9@]", masked.value(value))
        )
        if not key and not (signing and a_value):
            return []
        if not (key or as_user) and _names_a_datum(own_name := variable.rpartition(".")[2]):
            key = masked.quote(own_name)
        entries.append(_said(masked, key or ("password" if entries else "username"), value))
    return entries
