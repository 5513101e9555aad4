"""Reads from a clause which values go into which fields."""

import re
from dataclasses import dataclass, replace

from planner_svc.rules.reading.clauses import Clause
from planner_svc.rules.reading.references import bare, without_purpose
from planner_svc.rules.reading.wording import (
    Wording,
    atoms,
    first_of,
    is_atom,
    pattern,
    trim,
    whole,
    without_atoms,
)
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import spelling
from trodden_core.text.templates import names

_AND = r",? and |[,，、] ?|以及|和|与"
_FIELD = "<field|search_field|multiline|dropdown>"
_PLAIN_VALUE = r"§|[!-~]*[0-9@][!-~]*"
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
_NAMING = (
    r"(.+?) ?<named> ?(§|(?-i:[A-Z]).*)",
    r"(\S+ <article> [a-z -]+|[^ -~]{3,}?)[:：]? ?(§)",
)


@dataclass(frozen=True)
class Entry:
    field: str
    """How the field is described, in the wording's terms. Empty if it is not."""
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


def typed(wording: Wording, clause: Clause) -> list[Entry]:
    """The entries of a clause such as "type 3 into Quantity" or 把标题改成“周报”."""
    if clause.verb in ("tap", "visit", "check", "uncheck", "flip", "long_press"):
        return []
    text = clause.text
    where = pattern(r"^(?:in|into|on|under) |(?:里面|[里中内上处])$").sub("", clause.context)
    if not pattern(_FIELD).search(where) and pattern("<dialog>|页|page|form|screen").search(where):
        where = ""
    if blank := first_of(text, *_LEFT_BLANK):
        return [Entry(trim(field), said=True) for field in pattern(_AND).split(blank[1])]
    if changed := first_of(text, *_FIELD_THEN_VALUE):
        field = where or pattern("^(?![a-z])<set>").sub("", changed[1])
        also = "name" * text.lower().startswith("rename")
        value, *more = pattern(_NEXT_CHANGE).split(changed[2])
        others = zip(more[::2], more[1::2], strict=True)
        return [_said(wording, field, value, also), *(_said(wording, *each) for each in others)]
    if moved := whole(r"[把将](.+?)<type>[到进入至]?(.+?)[里中内]?", text):
        return [_entry(wording, moved[2], moved[1])]
    if added := whole(r"(?:add <article> |添加)(description|描述):? ?(§)", text):
        return [_said(wording, added[1], added[2])]
    if named := whole(r"(?:re)?name (.+?) (§|(?-i:[A-Z]).*)", text):
        return [_said(wording, "name", named[2], named[1])]
    if clause.verb not in ("type", "set"):
        late = (
            None if clause.verb else whole(r"(.+?)[里中]?(?![a-z])(?><type>)(?![框栏])(.+)", text)
        )
        return [_entry(wording, late[1], late[2])] if late else []
    rest = without_purpose(clause.rest) if atoms(clause.rest) else clause.rest
    if where:
        return [_entry(wording, where, rest)]
    parts = [_one(wording, clause, part) for part in pattern(_AND).split(rest) if trim(part)]
    if len(parts) > 1 and all(p.field and (p.value or _names_a_datum(p.field)) for p in parts):
        return parts
    entry = _one(wording, clause, rest)
    if pattern("<retype>").match(text) and entry.field == entry.also:
        # "Repeat the password" is about the second field, if there is one.
        return [replace(entry, field=f"confirm {bare(entry.field)}")]
    return [entry]


def _one(wording: Wording, clause: Clause, text: str) -> Entry:
    text = trim(text)
    field_first = clause.verb == "set" or whole(r"fill.*", clause.text)
    given = first_of(text, r"(.+?) with (.+)", r"(.+?) ?[:：=] ?(§|[^/0-9].*)")
    into = first_of(
        text,
        r"(§) (?:into|in|as|for|to|on|under) (.+)",
        r"(?:(.+?) )??(?:into|in|as) (.+)",
        r"(?!<article>)(\S+) (?:for|to) (.+)",
    )
    if given and (field_first or not into) and not _describes(given[2], given[1]):
        return _said(wording, given[1], given[2])
    if into and clause.verb == "type":
        return _entry(wording, into[2], into[1] or "")
    stated = whole(r"([^ -~]{2,6}?)[为是](.+)", text)
    if stated and _names_a_datum(stated[1]):
        return _said(wording, stated[1], stated[2])
    if trailing := whole(rf"(.*?[^!-~]|.+ ) ?({_PLAIN_VALUE})", text):
        return _said(wording, trailing[1], trailing[2])
    keyed = first_of(text, r"([^ -~]+) ?([!-~]+)", r"(\w+) (\S+)")
    if keyed and _names_a_datum(keyed[1]) and not _describes(keyed[2], keyed[1]):
        return _said(wording, keyed[1], keyed[2])
    return Entry(text) if field_first else _entry(wording, "", text)


def _said(wording: Wording, field: str, value: str, also: str = "") -> Entry:
    unread = wording.written(wording.after_quotation(value))
    sort = bool(whole(_SORT_OF_VALUE, trim(value)))
    return Entry(trim(field), wording.template(trim(value)), also, True, unread, sort)


def _entry(wording: Wording, field: str, value: str) -> Entry:
    """`value` may turn out to be no value, but more words about the field."""
    field, value = trim(field), trim(value)
    quoted, gloss = atoms(value), without_atoms(value)
    if len(quoted) == 1 and _describes(gloss, field) and not _goes_on(value):
        return _said(wording, field or gloss, quoted[0], gloss)
    if not quoted and _describes(value, field):
        return Entry(field or value, also=value)
    return _said(wording, field, value)


def _goes_on(value: str) -> bool:
    """Whether something else to do follows the value, which no clause was made of."""
    return bool(pattern(r"§[,，]? ?<then>").search(value))


def _describes(text: str, field: str) -> bool:
    """Whether unquoted words say what kind of value is meant, rather than being the value."""
    if re.search(r"[0-9@]", text) or atoms(text):
        return False
    if bare(text) != text or whole(rf".*{_FIELD}", text) or _names_a_datum(text):
        return True
    if whole("again|confirmation", text):
        return True
    own = spelling(without_atoms(field))
    return all(term.generic or term.text in own for term in lexicon().terms(text))


def _names_a_datum(text: str) -> bool:
    return lexicon().has_trait(without_atoms(text), "datum")


def carried(wording: Wording, clause: Clause) -> tuple[list[Entry], str]:
    """The values in a clause such as "log in as X with password Y", and its words without them."""
    text, concepts = clause.text, lexicon().concepts(without_atoms(clause.text))
    if found := first_of(text, *_SEARCHING):
        wanted = found[1]
        a_control = whole(r"(?:<button|icon|field|row>|bar\b|结果).*|.*<button|icon>", wanted)
        if a_control or not (atoms(wanted) or bare(wanted) == wanted):
            return [], text
        value = atoms(wanted)[0] if len(atoms(wanted)) == 1 and not _goes_on(wanted) else wanted
        return [_said(wording, "search", value)], "search"
    signing = bool(concepts & {"log_in", "register"})
    given = first_of(text, *_WITH_VALUES) if signing or atoms(text) else None
    if given and (entries := _listed(wording, given["values"], signing)):
        return entries, given["verb"]
    named = first_of(text, *_NAMING) if "add" in concepts else None
    if named and not pattern(r" (?:to|for|of|from|under|in)(?: |$)|[到给]|购物车").search(named[1]):
        # In 'Add a comment "Nice"' the quotation is the comment, and not its name.
        thing = lexicon().terms(named[1])[-1]
        field = thing.text if thing.concepts & _OWN_FIELD and whole(_NAMING[1], text) else "name"
        return [_said(wording, field, named[2], named[1])], named[1]
    return [], text


def _listed(wording: Wording, text: str, signing: bool) -> list[Entry]:
    """Each value goes under the words before it, or under its variable's name, or by its turn."""
    entries: list[Entry] = []
    for part in pattern(rf"{_AND}| / |(?:^| )(?:with|using) |(?<=§)(?=[^ -~])").split(text):
        as_user = whole(r"as (.+)", trim(part))
        said = whole(
            r"(.*?) ?(?:is |[是为:：=] ?)?(§|(?<![!-~])[!-~]+)",
            as_user[1] if as_user else trim(part),
        )
        if not said:
            continue
        key, value = bare(said[1]), said[2]
        plain = whole(_PLAIN_VALUE, value) or (as_user and not said[1]) or _names_a_datum(key)
        if not is_atom(value) and (not (signing and plain) or _describes(value, key)):
            continue
        variable = next(iter(names(wording.template(value))), "")
        # In "sign in with “Passkey”" and "confirm with “Yes”" the quotation is a button.
        a_value = (
            as_user
            or variable
            or len(atoms(text)) > 1
            or re.search(r"[0-9@]", wording.value(value))
        )
        if not key and not (signing and a_value):
            return []
        if not (key or as_user) and _names_a_datum(own_name := variable.rpartition(".")[2]):
            key = wording.quote(own_name)
        entries.append(_said(wording, key or ("password" if entries else "username"), value))
    return entries
