"""Reads from a clause which values go into which fields."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from planner_svc.rules.clauses import Clause
from planner_svc.rules.matching import holds, telling
from planner_svc.rules.references import bare, without_purpose
from planner_svc.rules.wording import Wording, atoms, is_atom, pattern, trim, whole, without_atoms
from trodden_core.lexicon import lexicon
from trodden_core.templates import names, placeholder
from trodden_core.v1.case_pb2 import Variable

_AND = r",? and |[,，、] ?|以及|和|与"
_FIELD = "<field|search_field|multiline|dropdown>"
_PLAIN_VALUE = r"§|[!-~]*[0-9@][!-~]*"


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


def typed(wording: Wording, clause: Clause) -> list[Entry]:
    """The entries of a clause such as "type 3 into Quantity" or "把标题改成“周报”"."""
    if changed := whole(r"[把将]?(.*?)<becomes>(.+)", clause.text) or (
        clause.verb in ("set", "type") and whole(r"(?![a-z])<set|type>(.+?)[为成](.+)", clause.text)
    ):
        field = pattern("^<set>").sub("", changed[1])
        return [_entry(wording, clause.context or field, changed[2], sure=True)]
    if moved := whole(r"[把将](.+?)<type>[到进入至]?(.+?)[里中内]?", clause.text):
        return [_entry(wording, moved[2], moved[1])]
    if not clause.verb and (
        late := whole(r"(.+?)[里中]?(?![a-z])<type>(?!框|栏)(.+)", clause.text)
    ):
        return [_entry(wording, late[1], late[2])]
    if clause.verb not in ("type", "set"):
        return []
    rest = without_purpose(clause.rest) if atoms(clause.rest) else clause.rest
    if clause.context:
        where = pattern(r"^(?:in|into|on|under) |(?:里面|[里中内上处])$").sub("", clause.context)
        if pattern(_FIELD).search(where) or not pattern("<dialog>|页|page|form|screen").search(
            where
        ):
            return [_entry(wording, where, rest)]
    parts = [_one(wording, clause, part) for part in pattern(_AND).split(rest) if trim(part)]
    if len(parts) > 1 and all(p.field and (p.value or _names_a_datum(p.field)) for p in parts):
        return parts
    return [_one(wording, clause, rest)]


def _one(wording: Wording, clause: Clause, text: str) -> Entry:
    text = trim(text)
    filling = clause.verb == "set" or whole(r"fill.*", clause.text)
    joint = "to|with|as" if clause.verb == "set" else "with|as"
    given = whole(rf"(.+?) (?:{joint}) (.+)", text) or whole(r"(.+?) ?[:：=] ?(§|[^/].*)", text)
    into = whole(r"(?:(§) |(.+) )?(?:into|in|as|for|to|on|under) (.+)", text)
    into = whole(r"(?:(§) |(.+?) )?(?:into|in|as) (.+)", text) or into
    if given and (filling or not into) and not is_atom(text):
        return _entry(wording, given[1], given[2], sure=clause.verb == "set")
    if into and clause.verb == "type":
        return _entry(wording, into[3], into[1] or into[2] or "")
    if trailing := whole(rf"(.*?[^!-~]|.+ ) ?({_PLAIN_VALUE})", text):
        return _entry(wording, trailing[1], trailing[2], sure=True)
    if whole("(?:re)?name .*", clause.text) and (named := re.fullmatch(r"(.+?) ([A-Z].*)", text)):
        return Entry("name", wording.template(named[2]), named[1], said=True)
    if (keyed := whole(r"([^ -~]+) ?([!-~]+)|(?:the )?(\w+) (\S+)", text)) and _names_a_datum(
        key := keyed[1] or keyed[3]
    ):
        if not _describes(value := keyed[2] or keyed[4], key) and not whole(_FIELD, value):
            return _entry(wording, key, value, sure=True)
    return Entry(text) if filling else _entry(wording, "", text)


def _entry(wording: Wording, field: str, value: str, *, sure: bool = False) -> Entry:
    """`value` may turn out to be no value, but more words about the field."""
    field, value = trim(field), trim(value)
    if len(atoms(value)) == 1 and (is_atom(value) or _describes(without_atoms(value), field)):
        gloss = without_atoms(value)
        return Entry(field or gloss, wording.template(atoms(value)[0]), gloss, said=True)
    if not value or (not sure and not atoms(value) and _describes(value, field)):
        return Entry(field or value, also=value)
    return Entry(field, wording.template(value), said=True)


def _describes(text: str, field: str) -> bool:
    """Whether unquoted words say what kind of value is meant, rather than being the value."""
    if re.search(r"[0-9@]", text):
        return False
    if bare(text) != text or whole(rf".*{_FIELD}", text):
        return True
    terms = lexicon().terms(text)
    return not telling(terms) or _names_a_datum(text) or bool(field and holds(field, text))


def _names_a_datum(text: str) -> bool:
    return lexicon().has_trait(without_atoms(text), "datum")


def carried(wording: Wording, clause: Clause) -> tuple[list[Entry], str]:
    """The values in a clause such as "log in as X with password Y", and its words without them."""
    text, concepts = clause.text, lexicon().concepts(without_atoms(clause.text))
    if found := whole(
        r"(search|look up|look|find)(?: (?:[a-z ]+ )?for)? (.+?)(?: (?:in|using|with) the .+)?",
        text,
    ) or whole(r"(搜索|查找|搜一下|搜)(?:一下)?(?:关键[词字])? ?(.+)", text):
        wanted = found[2]
        if whole(r"<button|icon|field|search_field|row>(?: .*)?|bar\b.*|[框栏]|按钮", wanted):
            return [], text
        if not atoms(wanted) and bare(wanted) != wanted:
            return [], text
        value = atoms(wanted)[0] if len(atoms(wanted)) == 1 else wanted
        return [Entry("search", wording.template(value), said=True)], "search"
    if concepts & {"log_in", "register"} or atoms(text):
        given = (
            whole(r"(?P<verb>.+?) (?P<values>(?:as|with|using) .+)", text)
            or whole(
                r"(?:使用|用|以)(?P<values>.+?)(?:的?身份)?(?:进行|来)?(?P<verb>登[录陆入].*|注册.*)",
                text,
            )
            or whole(r"(?P<verb>登[录陆入]|注册)[，,:： ]*(?P<values>.+)", text)
        )
        if given and (entries := _listed(wording, given["values"], concepts)):
            return entries, given["verb"]
    if "add" in concepts and (
        named := whole(r"(.+?) ?<named> ?(§|[A-Z].*)", text)
        or whole(r"(\S+ (?:<article> )?[a-z -]+|[^ -~]{3,}?)[:：]? ?(§)", text)
    ):
        if not pattern(r"\b(?:to|for|of|from|under|in)\b|[到给]").search(
            named[1].replace("to-do", "")
        ):
            return [Entry("name", wording.template(named[2]), named[1], said=True)], named[1]
    return [], text


def _listed(wording: Wording, text: str, concepts: frozenset[str]) -> list[Entry]:
    """ "as X with password Y": each value under the words before it, or by its turn."""
    entries: list[Entry] = []
    signing = bool(concepts & {"log_in", "register"})
    for part in pattern(rf"{_AND}| / |(?:^| )(?:with|using) |(?<=§)(?=[^ -~])").split(text):
        as_user = whole(r"as (.+)", part := trim(part))
        said = whole(
            r"(.*?) ?(?:is |[是为:：=] ?)?(§|(?<![!-~])[!-~]+)", as_user[1] if as_user else part
        )
        if not said:
            continue
        key, value = bare(said[1]), said[2]
        if not is_atom(value):
            plain = whole(_PLAIN_VALUE, value) or (as_user and not said[1]) or _names_a_datum(key)
            if not (signing and plain) or _describes(value, key):
                continue
        if not key and not signing:
            return []
        template = wording.template(value)
        variable = next(iter(names(template)), "").rpartition(".")[2]
        if not key and _names_a_datum(variable) and not as_user:
            key = wording.quote(variable)
        elif not key and not (
            as_user
            or names(template)
            or whole(_PLAIN_VALUE, wording.value(value))
            or len(atoms(text)) > 1
        ):
            return []
        entries.append(Entry(key or ("password" if entries else "username"), template, said=True))
    return entries


def variable_for(description: str, variables: Sequence[Variable]) -> str:
    """The placeholder of the one variable whose name says what the description says."""
    fits = {
        v.name: max(holds(v.name.rpartition(".")[2], description), holds(v.name, description))
        for v in variables
        if not v.name.startswith("secret:")
    }
    best = [name for name, fit in fits.items() if fit >= 0.9 and fit == max(fits.values())]
    return placeholder(best[0]) if len(best) == 1 else ""
