"""Reads a clause whose verb the grammar does not know, by what stands on either side of it."""

import re
from collections.abc import Iterator

from planner_svc.rules.checking.grammar import clauses, messages, places, rows, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Claim, either, every, text, whole
from planner_svc.rules.checking.grammar.clauses import Clause
from planner_svc.rules.checking.grammar.numbers import AMOUNT, MEASURE, WHOLE
from planner_svc.rules.checking.grammar.words import bare, ends, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1 import check_pb2 as pb

_CONTRARY = w.any_of(
    r"not?, never, nor, without, cannot, \w+n['’]t, only, than, over, under, about, almost, nearly",
    r"least, most, more, less, if, unless, or, and, but, used, may, might, could, [a-z]+ly, twice",
    "(?:hid|lack|omit|los[et]|drop|remov|exclu|miss|clear|delet|ignor|forg[eo]t|stop|fail|skip|shed"
    "|discard|eras|conceal|suppress|mask|filter|replac|exceed|preced|follow|differ|avoid|ceas|leav"
    "|left|vanish|dis|un[a-z]|cancel|withh|strip|purg|den[iy]|reject|refus|block|outn|increas"
    "|decreas|ris|fall|fell|gain|grow|chang|mov|renam|sort|highlight|strik|cross|select|tick|check"
    r"|click|tap|press|typ|enter|search|look|seem|fad|expir|clos|reduc|rais|cut|wip|swap"
    r"|start|begin|end)\w*",
    "[不没未无非别勿删除去掉少缺丢失藏消撤替换改点搜选清禁滤排只仅约近超多增减涨降或且并但和]",
    "[第最首末是为前后], 输入, 关闭, 高亮, 加粗, 可能, 偶尔, 几乎, 部分, 曾, 次",
)
"""Negation, comparison, loss, change and gestures: such a verb does not say what is there."""
_TENSE = r"(?:(?:now|still|also|then|should|must|will|just|already)\s)*"
_DOES = rf"{_TENSE}(?P<verb>(?-i:[a-z]+s|(?<=should\s)[a-z]+|(?<=must\s)[a-z]+|(?<=now\s)[a-z]+))"
_IS_DONE = rf"(?:is|are|am|gets?|has\sbeen|should\sbe)\s{_TENSE}(?P<verb>(?-i:[a-z]+ed|told))"
_HEARER = r"(?:\s(?:me|us|you|the\suser))"
_PROTESTS = r"(?:complain|refus|reject|protest|object|fail|den[iy]|block)\w*|报错|抱怨|拒绝"
_SPEAKS = (
    rf"{_PROTESTS}|(?:confirm|warn|announc|respond|repl[iy]|answer|greet|thank|acknowledg|inform"
    r"|tell|notif|remind|insist|explain)\w*|told"
)
_NAME = r"(?:§|(?-i:[A-Z])[\w'’-]*(?:\s(?-i:[A-Z\d])[\w'’-]*)*)"


def read(said: str, last: Clause | None) -> Clause | None:
    # In "the form stays open and complains …" the speaker is left out.
    for plainer in _paraphrases(f"it {said}" if last and w.starts(_SPEAKS, said) else said):
        parts = [clauses.read(each) for each in plainer.split("\n")]
        if parts[-1] and (checks := every(part.checks if part else [] for part in parts)):
            return Clause(checks, parts[-1].claim, parts[-1].predicate)
    return _captioned(said, last)


def _is_neutral(words: str) -> bool:
    return not w.mentions(_CONTRARY, words)


def _paraphrases(said: str) -> Iterator[str]:
    """The clause with a verb that is known. A line break parts two clauses."""
    yield from _of_chinese(said) if w.is_chinese(said) else _of_english(said)


def _of_english(said: str) -> Iterator[str]:
    if found := says(rf"(?:an?|the)\s[a-z\s]+\s{w.NAMED} (§) (?:is\s(?:now\s)?open|opens)", said):
        yield f"the {found[1]} heading is shown"
    if found := says(rf"(.+?)\sis\s{_TENSE}(?:headed|titled|entitled) (.+)", said):
        is_a_part = ends(f"{w.PART}|{w.DIALOG}|{w.ROW}", found[1])
        yield f"{found[1] if is_a_part else 'page'} shows the heading {found[2]}"
    if found := says(
        rf"the\s{w.RECORD}\sis\s{_TENSE}(?:marked\s(?:as\s)?|shown\sas\s)?({w.STAGE})", said
    ):
        yield f"status is {found[1]}"
    # "Open" and "closed" are as often said of a page or a menu.
    stage = rf"(?:is|are)\s{_TENSE}(?!open|closed)({w.STAGE})"
    if found := says(rf"(?:[a-z]+\s)?(§|\S*\d\S*)\s{stage}", said):
        yield f"{found[1]} is listed as {found[2]}"
    if found := says(rf"no\s([a-z]+)\s{stage}", said):
        yield f"there are 0 {found[2]} {w.plural(w.singular(found[1]))}"
    if found := says(rf"no\s({w.RECORD}|{w.ROW})\sis\s({w.NAMED} .+)", said):
        yield f"the list has no {found[1]} {found[2]}"
    filed = rf"(is|are)\s{_TENSE}(?:listed\s)?(?:in|under)\s(?:the\s)?({w.STATUS})\s({_NAME})"
    if found := says(rf"(.+?)\s{filed}", said):
        yield f"{found[1]} has the {found[3]} {found[4]}"
    if found := says(rf"all\s(?:the\s)?([a-z]+s)\sare\s{_TENSE}({w.STAGE})", said):
        yield f"all {found[1]} have status {found[2]}"
    if found := says(rf"(\S+)\sis\s{_TENSE}(?:pre-?selected|selected|chosen)\sas\s(the\s.+)", said):
        yield f"{found[2]} is {found[1]}"
    if found := says(rf"i\sam\s{_TENSE}(?:logged|signed)\sin\sas (\S+)", said):
        yield f"the header shows {found[1]}"
    if found := says(rf"(.+?)\s(?:is\s)?{w.SHOWN}(\s(?:in|on)\s.+?)\sas\s(?:an?\s)?(.+)", said):
        name = rows.name_in(found[1])
        if w.is_literal(name) or " " not in name:
            yield f"{found[1]} is shown{found[2]}\n{found[1]} is listed as {found[3]}"
        elif is_mask(found[3]):
            yield f"{found[3]} is shown{found[2]}"
    becomes = r"(?:is|has\sbeen)\s(?:now\s)?(?:replaced\s(?:by|with)|renamed(?:\sto)?)"
    if found := says(rf"(.+?)\s{becomes} (.+)", said):
        yield f"{found[2]} is shown\n{found[1]} is no longer shown"
    if found := says(rf"(\S+|{_NAME})\sis\s{_TENSE}(?:shown|displayed)\sas\s([a-z]+)", said):
        yield f"{found[1]} is listed as {found[2]}"
    a_row = rf"(?:the|an?|my)\s(?:new\s)?(?:{w.ROW}|{w.RECORD})\s(?:is\s)?{_TENSE}{w.SHOWN}"
    if found := says(rf"{a_row}(\sin\s.+?)?\swith\s(.+)", said):
        yield f"there is a row with {found[2]}{found[1] or ''}"
    opens = rf"(?:opens|is\s{_TENSE}(?:open|shown|displayed))"
    if found := says(rf"the\s([a-z]+)\s(?:page|form)\s(?:of|for)\s({_NAME})\s{opens}", said):
        yield f"I am on the {found[1]} page\npage shows {found[2]}"
    if found := says(rf"(.+)\sbelongs\sto\sthe\s((?-i:[a-z]+))\s({_NAME})", said):
        yield f"the {found[2]} of {found[1]} is {found[3]}"
    asks = rf"(?:asks|prompts){_HEARER}?\s(?:for|to\s(?:enter|type|give))\s(?:an?|the|my|your)"
    if found := says(rf"(.+?)\s{_TENSE}{asks}\s([a-z]+(?:\s[a-z]+){{0,2}})", said):
        if ends(w.DIALOG, found[1]):
            yield f"{found[1]} is open\nthe {found[2]} field is shown"
        elif says(f"{w.PAGE}|form", bare(found[1])):
            yield f"the {found[2]} field is shown"
    if found := says(r"(.+)\sis\sby (.+)", said):
        yield f"the author of {found[1]} is {found[2]}"
    if found := says(r"(.+)\sbelongs\sto\sthe\s(.+)\s((?-i:[a-z]+))", said):
        yield f"the {found[3]} of {found[1]} is {found[2]}"
    row = rf"(?P<row>.*{w.ROW})\sis\s(?:an?\s|the\s)?(?P<name>{_NAME})"
    if found := says(rf"{row},?\s(?P<how>[a-z]+\s(?:by|to))\s(?P<who>{_NAME}|\w+)", said):
        caption = places.owned(found["how"], bare(found["row"]))
        yield f"{found['row']} shows {found['name']}\n{caption} is {found['who']}"
    if found := says(rf"(.+?)\s{_TENSE}costs? ({AMOUNT})(?:\seach)?", said):
        yield f"price of {found[1]} is {found[2]}"
    if found := says(r"(.+?)\s(?:no\slonger|does\snot)\s(?:feature|figure|sit|live)s?(\s.+)", said):
        yield f"{found[1]} is no longer shown{found[2]}"
    for verb in (_IS_DONE, _DOES):
        for at in (gap.start() for gap in re.finditer(" ", said)):
            if (found := says(rf"{verb}(?P<rest>\W.*)", said[at + 1 :])) and w.is_name(
                re.sub("(?i)^(?:it|i|we)$", "page", said[:at])
            ):
                yield from _with_any_verb(said[:at], found, is_passive=verb is _IS_DONE)


def _with_any_verb(subject: str, found: re.Match[str], *, is_passive: bool) -> Iterator[str]:
    verb, rest = found["verb"], found["rest"]
    told = says(
        rf"(?P<to>{_HEARER})?(?P<how>\sback)?,?(?P<that>\sthat|\swith|\ssaying)? (.+)", rest
    )
    protests = told and told["that"] and says(_PROTESTS, verb)
    if not told or not (protests or _is_neutral(verb)):
        return
    thing = told[4]
    quotes = is_mask(thing) or says(rf"{w.ARTICLE} {messages.MESSAGE},? §", thing)
    speaks = says(_SPEAKS, verb) or told["to"] or told["that"] == " that"
    of_its_own = ends(f"{w.PART}(?<!form)|{w.DIALOG}|{w.CONTROL}|{w.ROW}", subject)
    if quotes and speaks and not of_its_own and not w.mentions(messages.MESSAGE, subject):
        yield f"page shows {thing}"
    elif quotes and ends(w.FIELD, subject) and (speaks or verb.startswith("flag")):
        yield f"{subject} shows the error {thing}"
    elif quotes or (is_passive and says(r"tagged|labell?ed", verb)):
        yield f"{subject} {'says' if is_mask(thing) else 'shows'} {thing}"
    elif not _is_neutral(verb):
        return
    elif (amount := says(rf"(?:\sout)?\s(?:at|to) ({AMOUNT})", rest)) and not is_passive:
        yield f"{subject} is {amount[1]}"
    elif w.starts(r"\s(?:in|under|on|among|at\sthe)", rest):
        if not is_passive or says("posted|filed|placed|stored|saved|created|recorded|logged", verb):
            yield f"{subject} is shown{rest}"
    elif not is_passive and says(rf"\s(?:{w.ARTICLE}|its)\s.*(?:§|(?-i:[A-Z])|\d|tag).*", rest):
        yield f"{subject} has{rest}"


def _of_chinese(said: str) -> Iterator[str]:
    if found := says(rf"(.+?)(?:减少?|降低?|增加?|涨|升|加|回)[到至为成] ?({AMOUNT}.?)", said):
        yield f"{found[1]}为{found[2]}"
    if found := says("(?:打开|进入|跳转?到|来到)了?(§)的(?:详情)?页面?", said):
        yield f"页面标题包含{found[1]}"
    if found := says(
        rf"有({WHOLE}{MEASURE}) ?(?:[a-z]+|{w.RECORD}|记录)? ?的({w.STATUS})[是为](.+)", said
    ):
        yield f"有{found[1]}{found[2]}为{found[3]}的记录"
    speaker = f"{w.PAGE}|{w.PART}|{w.DIALOG}|{w.CONTROL}|{w.ROW}|表单|横幅|区|{places.LOCALISER}"
    for size in range(1, 9):
        found = says(rf"(?P<who>.*?)(?P<verb>漢{{{size}}}) (?P<said>§(?:[、和]?§)*)", said)
        if not found or not _is_neutral(found["verb"]):
            continue
        who = found["who"].strip()
        if w.starts("[变换]成", found["verb"]) and not is_mask(found["said"]):
            who = re.sub("的[^的]+$", "", who)
        elif not (ends(speaker, who) if who else w.mentions("警告|提[醒示]|告知|报错", said)):
            continue
        yield f"{'页面' if says('表单|', who) else who}显示{found['said']}"


def _captioned(said: str, last: Clause | None) -> Clause | None:
    """A caption directly before its value. It is of the row that the last clause spoke of."""
    found = says(rf"(漢{{2,5}}|[a-z]+) ({AMOUNT})(?: 元)?", said)
    if not found or not w.is_name(found[1]) or not _is_neutral(found[1]):
        return None
    subject = last.claim.subject if last else ""
    owned = says(r"(.+)的.+|(.+)['’]s\s.+|.+?\sof\s(.+)", subject)
    owner = owned[owned.lastindex or 0] if owned else subject if rows.name_in(subject) else ""
    owner = subject if ends(w.ROW, subject) else owner
    claim = Claim(places.owned(found[1], owner))
    pattern = rf"\Q{found[1]}\E[\s:：$€£¥]*{whole(found[2])}"
    written = text(pattern, pb.TEXT_MODE_REGEX, owner, negated=False)
    checks = either([values.equal(found[2], claim), [written]])
    return Clause(checks, claim, f"is {found[2]}") if checks else None
