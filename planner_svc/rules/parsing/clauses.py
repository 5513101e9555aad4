"""Splits an intent into clauses, and finds the verb of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from planner_svc.rules.parsing.masked_text import without_masks
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from trodden_core.identity.words import GESTURES
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han, spelling, units

_VERBS = (
    *GESTURES,
    *("uncheck", "check", "flip", "type", "clear", "scroll", "swipe", "drag"),
    *("upload", "wait", "expand", "choose", "visit", "tap", "set"),
)
_JOINT = (
    r"[,，;；。]+ ?(?:(?:<then>|but\b|但是?) ?)?|\. (?:<then> )?| ?<then> ?| ?(?:->|→) ?"
    r"| but |但是?|直接(?=点击)|进行(?=(?:搜索|查询)$)"
)
_OTHER_START = (
    r"<start_app|go_back|refresh|screenshot|hide_keyboard|tap_outside|verify|fill_nothing>|rotate\b"
    r"|[在把将用从向往]|使用|连续|依次|不(?:输入|填写|选)|敲?回车"
    r"|(?:in|on) [^,]+, |<prohibition> ?<tap>"
)
FIELD_FIRST = (
    r"(?![a-z])([^ -~，、。；]{2,12}?"
    r"|(?![请再并就先也又则去来要需应可不别未重补])[^ -~，、。；](?=[填选]\w?§))[里中]?"
    r"(?:(?><type|becomes>)(?![框栏])|(?<![筛勾全多单挑精可必已])(?>选择|选)(?![项中取框器]))(?=.)"
)
"""As in 价格填12 and 状态选下架."""
SEARCHING_BY = (
    r"(?:按照?|根据|通过)(?!下|一下)[^ -~]+?(?:搜索|查询|查找) ?(?!按钮|图标|[框栏键])(.+)"
)
"""As in 按名称搜索绿萝, where the first word means "by", and not "press"."""
_LEFT_ALONE = "(?:留空|不填写?|不选择?|不[动变改]|保持..值?)"
_NEXT_FIELD = rf"{FIELD_FIRST}|[^ -~，、。；]{{2,12}}{_LEFT_ALONE}(?![^，,；。])"
_OPEN_VALUE = r".*<type|set|becomes>.*(?<!§)"
_GIVEN = r"在?[未已][^ -~，]{1,12}?(?:(?:状态|情况)下|时)"
"""As in 未登录时点击收藏, where nothing is to be done about 登录."""
_ROW_FOUND = (
    r"(?:(?:在[^，,]+)?找到|(?:in the <in_table>,? )?"
    r"(?:locate|find(?=.* (?:<row|in_table>|<tap> its?\b))) )"
    r"([^，,]+?)(?: in the <in_table>)?"
)
_TOUCHING_IT = r"((?><tap|visit>))(?<!找到) ?(?:it|它|进入)?"
# "Press and hold" is one verb, and the 后 of 稍后 joins nothing.
_UNFINISHED = rf".*\b(?:press|tap|touch|drag)|<lead_in>|.*[最稍然之以随合先]|{_GIVEN}"
_INFLECTION = re.compile(r"^([a-z]+?)(?:(?<=ss|ch|sh|go)es|s|(?<=p)ping|ing)\b", re.IGNORECASE)
_NAMES_A_CONTROL = (
    r"(?:button|icon|field|box|switch|tab|link|dropdown)(?: (?=[a-z])<within|beside|named>.*)?"
)
_FRONTED = (
    r"((?=[a-z])<within|beside|below> [^,]+), (.+)",
    r"((?:in|into|on|under|from) .*?"
    r"(?:<field|dropdown|dialog|row|in_table|in_menu|page>|form|section|§))"
    r" (<tap|type|choose|check|uncheck|set>.+)",
)
_ADDING_TEXT = (
    r"(?:add|append|insert|<type>) (?:[a-z ]+ )?(?P<value>§) (?:at|to) the (?:end|bottom)"
    r"(?: of (?P<field>.+))?",
    r"add (?:a|the) (?:new )?(?:line|sentence|paragraph) (?P<value>§) to (?P<field>.+)",
)
_ADDING_TO = (
    r",?在? ?(?P<field>.+?)的?(?:末尾|结尾)处?,?"
    r"(?:<type>|添加|增加|加上?)[^ -~]{0,4}?(?P<value>§)"
)
_ON_ITS_OWN_LINE = r"\b(?:line|paragraph|bottom)\b|一[行段]|换行|新行"
_SWITCHING_TO = (
    r"switch (?!to |over |back |on |off )(.+?) (?:over )?to (.+)",
    r"切换(?![成到为至回])(.+?)[成到为至](.+)",
)
_PLACE_ENDS = r"(?:<within|beside|below|field|multiline|dropdown|dialog>|页面?|§|[，,]) ?$"
_LOOKED_AT = 120
MAX_CLAUSE = 400
"""Reading a clause takes more than linear time. A quotation counts as one character."""


@dataclass(frozen=True)
class ParsedClause:
    text: str
    """All its words but the lead-in and the context."""
    verb: str = ""
    """The grammar list that its verb is in, if it is in one."""
    rest: str = ""
    context: str = ""
    """Where it happens, when that is said before the verb."""
    on_the_way: bool = False
    """It is part of a menu path, and not the last part."""

    @property
    def whole(self) -> str:
        where = (
            self.context
            if self.context[:1].isascii() and " " in self.context
            else f"在{self.context}"
        )
        return f"{where}, {self.text}" if self.context else self.text


def split(text: str, labels: Sequence[str] = ()) -> list[str]:
    """Cuts where a new verb begins, but not inside a label such as "Save and close"."""
    parts, start = [], 0
    for joint in pattern(_JOINT).finditer(text):
        before, after = text[start : joint.start()], text[joint.end() :]
        next_field = joint[0][0] in ",，;；。" and pattern(_NEXT_FIELD).match(after)
        if not (trim(before) and (starts_clause(after) or (next_field and is_command(before)))):
            continue
        if fullmatch(_ROW_FOUND, before) and fullmatch("<tap>.*|<visit> ?(?:it|它)?", after):
            continue
        if fullmatch("find .+", before) and fullmatch(r"<tap> its?\b.*", after):
            continue
        if _is_context(before) or fullmatch(_UNFINISHED, before):
            continue
        if joint[0] in ("后", "再", "并", "且", "但") and not is_command(before):
            continue
        if pattern("but|但").search(joint[0]) and fullmatch(_OPEN_VALUE, before):
            continue
        if joint[0] == "进行" and not fullmatch("(?:(?!<tap>).)*<type>(?![框栏]).+", before):
            continue
        seam = " ".join([*units(before)[-1:], *units(joint[0]), *units(after)[:1]])
        spelt = [" ".join(units(label[:200].replace("&", " and "))) for label in labels]
        # "Save and keep editing" may be that label in other words, and is not Save.
        opening, last = seam.rpartition(" ")[0], units(after)[-1:]
        is_near = any(e.startswith(opening) and units(e)[-1:] == last for e in spelt if last)
        if not (units(joint[0]) and (is_near or any(seam in label for label in spelt))):
            parts.append(trim(before))
            start = joint.end()
    return [*parts, trim(text[start:])]


def parse(text: str) -> ParsedClause:
    text, context = _without_lead_in(text), ""
    fronted = first_of(text, *_FRONTED)
    if found := fullmatch(rf"{_ROW_FOUND}[，, ]*(?:<then> ?)?{_TOUCHING_IT}", text):
        text = f"{found[2]} {found[1]}"
    elif found := fullmatch(rf"{_ROW_FOUND}[，, ]*(?:<then> ?)?(<tap>..+)", text):
        context, text = "for " * found[2].isascii() + found[1], found[2]
    elif fronted and starts_clause(fronted[2]):
        context, text = fronted[1], _without_lead_in(fronted[2])
    elif text.startswith(("在", "从")):
        context, text = _chinese_context(text)
    if hovered := fullmatch(r"[把将用]?(?![a-z])<hover>(.+?)(?:上[方面]?)?", text):
        return ParsedClause(f"悬停{hovered[1]}", "hover", trim(hovered[1]), trim(context))
    text = pattern("^[把将](.+?)切换(?=[成到为至])").sub(r"切换\1", text)
    if text.startswith(("把", "将")) and not pattern("<becomes|type|drag|swipe>").search(text):
        # 把耳机加入购物车 becomes 加入购物车耳机, so that the verb comes first as elsewhere.
        at = next((at for at in _positions(text) if _has_verb(text[at:])), 0)
        if not at:
            return ParsedClause(text, "tap", text[1:], trim(context))
        text = f"{text[at:].removesuffix('了')} {text[1:at].rstrip('都也 ')}"
    if parted := fullmatch(r"(turn|switch|toggle) (.+) (on|off)", text):
        text = f"{parted[1]} {parted[3]} {parted[2]}"
    if added := first_of(text, *_ADDING_TEXT) or fullmatch(_ADDING_TO, f"{context},{text}"):
        place = trim(context) * text[0].isascii()
        value, field = added["value"], added["field"] or "the editor"
        line = "the line " * bool(pattern(_ON_ITS_OWN_LINE).search(text.replace(field, " ")))
        return ParsedClause(
            f"append {line}{value} to {field}", "type", f"{value} in {field}", place
        )
    if followed := fullmatch(r"follow (.*<link>.*)", text):
        return ParsedClause(f"open {followed[1]}", "visit", followed[1], trim(context))
    if marked := fullmatch(r"(?:mark|flag) (?:it|this|(?:this|the) \w+) as (.+)", text):
        return ParsedClause(f"tick {marked[1]}", "check", marked[1], trim(context))
    if switched := first_of(text, *_SWITCHING_TO):
        what, wanted = switched.groups()
        if lexicon().means(what, "language"):
            return parse(f"choose {wanted} from the language menu")
        is_a_view = pattern("<tab>|view$|视图$").search(wanted)
        return parse(f"open {wanted}" if is_a_view else f"set {what} to {wanted}")
    if finished := fullmatch(r"mark (.+) as (?:done|completed?|finished)", text):
        return ParsedClause(text, "check", finished[1], trim(context))
    last = fullmatch(r"([^,，]+?)[也都]?((?![a-z])<uncheck|check>)", text)
    if last and not _has_verb(text):
        return parse(f"{context and f'在{context}, '}{last[2]} {last[1].removeprefix('给')}")
    if unticked := fullmatch(r"(?:取消|去掉|去除)(.+?)(?:前面?)?的?(?:勾选?|选中)(?:状态)?", text):
        return ParsedClause(f"取消勾选{unticked[1]}", "uncheck", unticked[1], trim(context))
    if turned := fullmatch(r"翻到((?:第.+|[上下]一)页)", text):
        return ParsedClause(text, "visit", turned[1], trim(context))
    verb, rest = (None if fullmatch(SEARCHING_BY, text) else _verb(text)) or ("", "")
    return ParsedClause(text, verb, trim(rest.removeprefix("一下")), trim(context))


def starts_clause(text: str) -> bool:
    text = _without_lead_in(text[:_LOOKED_AT])
    return bool(pattern(_OTHER_START).match(text)) or _has_verb(text)


def is_command(text: str) -> bool:
    about_a_field = pattern(FIELD_FIRST).match(text) or fullmatch(f".+{_LEFT_ALONE}", text)
    if starts_clause(text) or about_a_field:
        return True
    # A Chinese verb may come anywhere, after a means or a manner.
    chinese = [term for term in lexicon().terms(without_masks(text)) if is_han(term.text)]
    return any(map(lexicon().is_verb, chinese))


def begins_with_action(text: str) -> bool:
    """Whether its first word is what a control may say, such as "delete" or 保存."""
    start = text[:40]
    first = next(iter(lexicon().terms(start)), None)
    if first is None or not start[:1].isalpha():
        return False
    return lexicon().is_verb(first) and spelling(start).startswith(first.text)


def _has_verb(text: str) -> bool:
    return bool(_verb(text)) or begins_with_action(text)


def _positions(text: str) -> list[int]:
    return [at for at in range(2, min(len(text), _LOOKED_AT)) if is_han(text[at])]


def _chinese_context(text: str) -> tuple[str, str]:
    """在…里点…: the place ends at a verb, and best at one that follows a word for a place."""
    starts = [
        at
        for at in _positions(text)
        if not pattern("<field>").match(text, at)
        if text[at] in "把将" or _has_verb(_without_lead_in(text[at : at + 12]))
    ]
    plain = [at for at in starts if text[at] in "把将" or _verb(_without_lead_in(text[at:]))]
    placed = {at for at in starts if pattern(_PLACE_ENDS).search(text[1:at])}
    best = [at for at in plain if at in placed] or sorted(placed) or plain or starts
    return (text[1 : best[0]], _without_lead_in(text[best[0] :])) if best else ("", text)


def _verb(text: str) -> tuple[str, str] | None:
    """The grammar list of the longest verb that begins the text, and what follows it."""
    for said in dict.fromkeys((text, _INFLECTION.sub(r"\1", text))):
        found = [(m.end(), verb) for verb in _VERBS if (m := pattern(f"<{verb}>").match(said))]
        if not found:
            continue
        end, verb = max(found, key=lambda pair: pair[0])
        word, rest = spelling(said[:end]), said[end:]
        # 点赞 and "check out" are words of their own, and "Name field" is a thing.
        longer = any(
            t.concepts and t.text != word and t.text.startswith(word)
            for t in lexicon().terms(said[:40])[:1]
        )
        if longer or (verb != "tap" and fullmatch(_NAMES_A_CONTROL, rest.strip())):
            return None
        # "Settings" and "Updates available" only look like forms of verbs.
        has_object = fullmatch(r" (?:<article>|§|[A-Z]).*", rest)
        if said is text or verb in ("tap", "choose") or has_object:
            return verb, rest
    return None


def _without_lead_in(text: str) -> str:
    text = pattern(rf"^{_GIVEN}[，,]?(?=点击)|^(?:依次|分别)(?=<type|check|uncheck>)").sub(
        "", trim(text)
    )
    text = pattern("^start (?=a new )").sub("add ", text)
    text = pattern(r"^complete (?=the (?:[a-z-]+ ){0,2}(?:form|fields)$)").sub("fill in ", text)
    if expected := fullmatch(r"(?:i|you|we|(?:the )?user) should see (.+)", text):
        return f"check that {expected[1]}"
    lead_in = pattern(r"(?:<lead_in>[ ,，]*){1,4}|(?:start|begin) (?=[a-z]+ing )").match(text)
    if not lead_in:
        return text
    rest = text[lead_in.end() :]
    verb = (_verb(rest) or ("", ""))[0]
    # In "First name" and "User search" the first word is part of the label.
    acts = verb in ("tap", "visit", "type", "choose")
    if not acts and fullmatch(r"(?:first|next|user) .*", text):
        return text
    return rest if _has_verb(rest) or rest.startswith(tuple("在把将用使向")) else text


def _is_context(text: str) -> bool:
    if text.startswith(("在", "从")):
        ends_in_place = fullmatch(r".*(?:<within|beside|below>|页面?)", text)
        return bool(ends_in_place) and not pattern("<tap|type>(?!框)").search(text)
    fronted = first_of(text, *_FRONTED)
    acts = fronted is not None and starts_clause(fronted[2])
    return bool(fullmatch(r"(?=[a-z])<within|beside|below> .+", text)) and not acts
