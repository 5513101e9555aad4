"""Checks on the rows of a list: how many there are, which ones, and in what order."""

from planner_svc.rules.checking.grammar import places
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    count,
    either,
    some,
    state,
    text,
)
from planner_svc.rules.checking.grammar.numbers import BOUND, MEASURE, OR_BEYOND, WHOLE, bounds
from planner_svc.rules.checking.grammar.words import (
    after,
    bare,
    ends,
    is_name,
    is_value,
    items,
    says,
)
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.text.quantities import dates
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

Cell = tuple[str, str]
"""A column, which may be empty, and a value."""

NEW = w.any_of(
    "new, newly (?:created|added), old, original, previous, former, created, added, deleted",
    "removed, updated, edited, renamed, following, saved, newest, latest",
    "(?:刚刚?|刚才|新)?(?:新[建增]|创建|添加|保存|提交|发布)的, (?:原来|原先|之前|原有|旧|最?新)的",
    "[已被]?删除的, (?:修改|编辑|更新)后的, 新(?=[^建增])",
)
"""Says when a named thing came to be, which its name makes needless."""
_LABEL = w.any_of(
    "label, tag, badge, chip, placeholder, hint, tooltip, caption, note, status, 标记"
)
_HAS_THE_VALUE = r"(?:set\sto|equal\sto|as(?=\s(?-i:[A-Z\d])|\s?§)|is|=|:|：|显示为|[为是])"
TAG = w.lower("tag|label|badge")
_QUALIFIER = w.any_of(
    "[a-z]+ly(?<!reply)(?<!family), almost, sometimes, about, like, maybe, just, even, part, half",
    "几乎, 偶尔, 部分, 大[约概], 类似, 可能, 一直, 始终, 短暂, 重复, .次, [多两几]个, 以外, 之外",
    "[红绿蓝黄灰]色",
    # A verb, as in 'keeps "A" and drops "B"'.
    f"^(?!(?:{w.RECORD}|{w.ROW}|{_LABEL})s? )(?-i:[a-z]+s)(?<!ss)(?= §)",
)
"""Stands beside a quotation as a noun might, and is none."""
_CONTAINING = w.any_of(
    "containing, showing, mentioning, matching, (?:that|which) (?:contains?|shows?|mentions?)"
)
WITHOUT_HEADER = (
    r"[,，(（]? (?:(?:not\s(?:counting|including)|excluding|besides|plus|apart\sfrom|without)"
    r"\s(?:the\s)?head(?:er|ing)s?(?:\srow)?|(?:不[含算计]|不包[含括]|除)(?:表头|标题行)外?)[)）]?"
)
_UNITS = w.any_of(
    "kg, g, lbs?, km, miles?, cm, mm, ml, [kmg]b, (?:second|minute|hour|day|week|month|year)s?",
    "points?, stars?, am, pm, percent, euros?, dollars?, pounds?, usd, eur, times",
)


def counted(thing: str, claim: Claim) -> Checks | None:
    """As in "at least 3 rows" or 共4条记录. None if the thing is no number of things."""
    found = says(
        rf"(?P<amount>(?:{BOUND} )?{WHOLE}(?: (?:and|to|[到至]) {WHOLE})?(?:\s{OR_BEYOND})?)"
        rf"(?:\s(?=[a-zA-Z]|§)| (?P<measure>{MEASURE})(?P<beyond>{OR_BEYOND})?的?)(?P<noun>.*?)"
        rf"(?:\s(?:in\s(?:total|all)|altogether))?",
        thing,
    )
    if not found:
        return None
    noun, measure = found["noun"].strip(), found["measure"] or ""
    is_a_code = says(r"\d{3} (?:(?:error\s)?page|error|页面?)", thing)
    if (
        says(_UNITS, noun)
        or is_a_code
        or dates(thing)
        or (measure and says("月|小时|工作日", noun))
    ):
        return None
    # 一条“甲”记录 is "a record", and says nothing of how many.
    if found["amount"] == "一" and not claim.only and not says(f"{w.ROW}?", noun):
        return None
    if measure in ("行", "列") and says("(?:数据|记录)?", noun):
        noun = measure
    amount = found["amount"] + (found["beyond"] or "")
    ranged = says(rf"{WHOLE} (?:to|[到至]) {WHOLE}", amount)
    limits = bounds(f"between {amount}" if ranged else amount)
    if not all(says(WHOLE, number) for _, number in limits):
        return []
    if is_mask(noun):
        return count(places.name_of(claim.place), limits, noun, negated=claim.negated)
    place = "" if says("每页[中里]?|[当本]前?页[中里]?", claim.place) else claim.place
    subject, containing = what_is_counted(noun or "记录", place)
    checks = count(subject, limits, containing, negated=claim.negated) if subject else []
    return or_by_status(checks, noun, place)


def or_by_status(checks: Checks, noun: str, place: str) -> Checks:
    """ "Open tickets" may be the name of a list, or those of its rows that say Open."""
    found = says(rf"({w.lower(w.STAGE)})\s([a-z]+)", noun)
    if not found or len(checks) != 1 or checks[0].negated:
        return checks
    by_status = Check(subject=places.within(found[2], place), count=checks[0].count)
    by_status.count.containing = found[1]
    # A list that never says "open" has no open rows either.
    by_status.seen = by_status.count.value == "0"
    at_most = by_status.count.mode in (pb.RELATION_AT_MOST, pb.RELATION_LESS_THAN)
    return checks if at_most else either([checks, [by_status]])


def so_often(name: str, times: str, claim: Claim) -> Checks:
    """That a text is shown "twice" or "at least 3 times"."""
    limits = bounds(times.removesuffix("times").removesuffix("次").strip())
    return count(places.name_of(claim.place), limits, name, negated=claim.negated) if name else []


def what_is_counted(noun: str, place: str) -> tuple[str, str]:
    """The subject of a count, and the text that those that count must have."""
    noun = after(r"(?:matching|data|remaining|total)(?=\s)|匹配的", noun)
    found = says(rf"(.+?) (?:{_CONTAINING}|{w.NAMED}|for|with) (§|(?-i:[A-Z]).*|{w.STAGE})", noun)
    if found and is_value(found[2]) and is_name(found[1]) and not w.starts("of", noun):
        return places.within(found[1], place), found[2]
    if found := says(rf"(?:包含|含有?|带有?|{w.NAMED})?(§)的?({w.ROW}|{w.RECORD})", noun):
        return places.within(found[2], place), found[1]
    kind, cells = with_cells(noun)
    if len(cells) == 1 and cells[0][0] and says(f"{w.ROW}|{w.RECORD}", w.singular(kind)):
        return places.within(column(cells[0][0]), place), cells[0][1]
    described = w.needs_judgement(noun) or w.starts("of|new|more|fewer|less|新的|新增", noun)
    place = "" if places.name_of(place).endswith(noun) and noun in ("results", "结果") else place
    return (places.within(noun, place) if is_name(noun) and not described else ""), ""


def among(noun: str) -> str:
    """Where the only thing of this kind is."""
    return "in the list" if says("entry|item|record", noun) else f"in the {w.plural(noun)}"


def column(name: str) -> str:
    return f"{name}列" if w.is_chinese(name) else f"{name} column"


def pair(words: str) -> Cell | None:
    """A caption with its value, as in "a price of 3", "status Open" or 状态为启用."""
    found = (
        says(rf"(?P<value>.+?)\sas\s(?:(?:the|its|their)\s|(?={w.ATTRIBUTE}$))(?P<name>.+)", words)
        or says(rf"(?P<name>.+?) {_HAS_THE_VALUE} (?P<value>.+)", words)
        or says(r"(?P<name>[a-z\s]+?)\s(?:of\s)?(?P<value>§|[-+$€£¥]*\d.*)", bare(words))
        or says(r"(?P<name>.[a-z\s]*?)\s(?P<value>(?-i:[A-Z]).*|\S*[-_.@/]\S+)", bare(words))
        or says(rf"(?P<name>{w.STATUS}) (?P<value>.+)", bare(words))
        or says(r"(?P<name>owner|assignee|author|负责人|作者) (?P<value>[a-z]+)", bare(words))
        or says(rf"(?P<value>.+?) (?P<name>{w.STATUS})(?<!结果)", bare(words))
        or says(r"(?P<name>漢{2,6}?) (?P<value>§)", words)
    )
    if not found or not is_name(name := bare(found["name"])) or is_mask(name):
        return None
    is_an_outcome = says(w.STATUS, name) and says(w.OUTCOME, found["value"])
    return (name, found["value"]) if is_value(found["value"]) or is_an_outcome else None


def cells_of(words: str) -> list[Cell]:
    members, alternatives = items(words.replace("且", "、").replace("，", "、"))
    cells = [
        ("", member) if is_mask(member) or says(r"[!-~]+", member) else pair(member)
        for member in members
    ]
    understood = [cell for cell in cells if cell and (cell[0] or w.is_literal(cell[1]))]
    return understood if len(understood) == len(cells) and not alternatives else []


def with_cells(words: str) -> tuple[str, list[Cell]]:
    """Splits "a ticket with status Open" into the thing and what it has."""
    found = says(r"(?P<kind>.+?),?\s(?:with|whose|where|having)\s(?P<cells>.+)", words) or says(
        r"(?P<cells>.+[为是].+)的(?P<kind>[^的]{1,6})", words
    )
    cells = cells_of(found["cells"]) if found else []
    return (found["kind"], cells) if found and cells else (words, [])


def described_row(thing: str, claim: Claim) -> Checks | None:
    """As in "a row for Ann with role Admin". None if the thing is no such row."""
    thing = after(rf"(?:一{MEASURE})?(?:{NEW} )?", thing)
    having = rf"{w.ROW}s? {_CONTAINING} (§)|(?:包含|含有?|提[到及]了?)(§)的(?:{w.ROW}|漢漢)"
    if (found := says(having, thing)) and not ends(f"{w.CONTROL}|{w.DIALOG}|提示|消息", thing):
        return some(
            places.name_of(claim.place) or "rows", found[1] or found[2], negated=claim.negated
        )
    found = says(rf"{w.ROW}\sby\s(\S+)|([a-z]+) 的漢{{0,2}}记录", thing)
    if found and is_value(who := found[1] or found[2]) and claim.place:
        cell = Check.Row(cells=[Check.Cell(value=who)])
        unsure = claim.negated or says("me|us|you", who)
        return [] if unsure else [Check(subject=places.name_of(claim.place), row=cell)]
    kind, cells = with_cells(thing)
    named = (
        says(rf"(?:{w.ROW}|{w.RECORD}) (?:for|of) (?P<name>.+)", kind)
        or says(rf"[a-z]+ {w.NAMED} (?P<name>.+)", kind)
        or says(rf"(?P<name>.+?) (?:的|这一?|那一?|所在的?)?{MEASURE}?{w.ROW}", kind)
        or (
            says(rf"(?:[a-z]+ )?(?P<name>§|(?-i:[A-Z]).*)(?: {w.RECORD})?", kind) if cells else None
        )
    )
    is_a_noun = says(f"{w.ROW}|{w.RECORD}|漢漢?", w.singular(kind))
    name = named["name"] if named else kind if cells and not is_a_noun else ""
    if ends(f"{w.CONTROL}|{w.PART}", kind) and not ends(w.ROW, kind):
        return None
    if name and not (is_value(name) and (cells or w.is_literal(name) or not kind.startswith(name))):
        return None
    if not (name or cells) or w.starts(f"{w.CONTROL}|{w.PART}", kind):
        return None
    holder = places.container(claim.place) if claim.place else ""
    if holder is None:
        return []
    if not cells and not holder:
        shown = state(thing, "visible", negated=claim.negated)
        shown.seen = claim.negated and not w.is_literal(name)
        return [shown]
    if not cells and claim.negated:
        gone = text(name, pb.TEXT_MODE_CONTAIN, holder, negated=True)
        gone.seen = not w.is_literal(name)
        return [gone]
    # What a row is called may stand in a column of any name.
    cells = [("" if says("name|title|名称?|名字|标题", c) else c, value) for c, value in cells]
    listed = [Check.Cell(column=c, value=value) for c, value in [("", name)] * bool(name) + cells]
    return [Check(subject=holder, row=Check.Row(cells=listed), negated=claim.negated)]


def in_order(values: list[str], claim: Claim, holder: str) -> Checks:
    values = [name_in(value) for value in values]
    if len(values) < 2 or not all(values):
        return []
    return [Check(subject=holder, order=Check.Order(values=values), negated=claim.negated)]


def listed(name: str, holder: str, *, negated: bool) -> Checks:
    """That a list has a text. In "Order SO-4", the first word may only say what SO-4 is."""
    written = [text(name, pb.TEXT_MODE_CONTAIN, holder, negated=negated)]
    found = says(rf"{w.RECORD} (.+)|(.+)\s{w.lower(w.RECORD)}|[a-z]+\s((?=\S*\d)\S{{3,}})", name)
    own = found[found.lastindex or 0] if found else ""
    is_a_name = w.is_literal(own) or says("(?:(?!的)漢){2,4}", own)
    if not (own and is_a_name) or is_mask(own):
        return written
    if says(r"#?\d\d?", own):  # Any cell may have so small a number.
        written[0].seen = negated
        return written
    if negated:
        return [text(own, pb.TEXT_MODE_CONTAIN, holder, negated=True)]
    row = Check(subject=holder, row=Check.Row(cells=[Check.Cell(value=own)]))
    return either([written, [row]])


def name_of_a(kind: str, thing: str) -> str:
    """The name in "the Remote Work article" or "the article "X"", for a kind of thing."""
    found = says(rf"(?:{NEW} )?(.+?) (?:[这那]一?{MEASURE})?(?:{kind})", thing) or says(
        rf"(?:{NEW} )?(?:{kind}) (?:{w.NAMED} )?(.+)", thing
    )
    return found[1] if found and w.is_literal(found[1]) and is_value(found[1]) else ""


def name_in(thing: str) -> str:
    """The name in "the ticket "X"", "the "X" row" or plain X. Empty if it has none."""
    # In "the old title Draft" the word in lower case says what Draft is.
    described = says(rf"{NEW} (?-i:[a-z]+\s([A-Z].*))", bare(thing))
    thing = described[1] if described else after(NEW, bare(thing))
    if w.mentions("§", thing) and w.mentions(_QUALIFIER, thing):
        return ""
    noun = (
        rf"(?:{w.ROW}|(?:当前)?{w.RECORD}|(?!{w.CONTROL}|{w.PART})(?-i:[a-z]+)|(?:(?!的)漢){{1,3}})"
    )
    forms = (
        r"(§)",
        rf"(?:{noun}|(?-i:[A-Z][a-z]+)) (?:{w.NAMED}|for)? (§)",
        rf"(?:{w.NAMED})?(§) (?:的|[这那]?一?{MEASURE}?|所在的?)(?:{w.ROW}|{w.RECORD}|{_LABEL})",
        rf"(?:{w.NAMED})(§)的{noun}|(§)(?:[这那一]{MEASURE})?(?:(?!的)漢){{1,3}}",
        rf"(§)[这那]{MEASURE} [a-z]+",
    )
    if not ends(f"{w.CONTROL}|{w.PART}|{w.DIALOG}", thing) or ends(w.ROW, thing):
        for form in forms:
            if (found := says(form, thing)) and is_name(thing.replace("为", "")):
                return "" if w.needs_judgement(thing) else found[found.lastindex or 0]
        if not says(f"{w.ROW}|{w.RECORD}|{w.PART}", w.singular(thing)) and is_value(thing):
            kind = f"(?:{w.lower(w.RECORD)}|email|{TAG}s?|用户名)"
            found = says(rf"(?:{kind}\s)?(.+?)(?:\s(?:{w.lower(w.ROW)}|{TAG}))?", thing)
            return found[1] if found else ""
    return ""
