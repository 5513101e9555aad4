"""The words of assertion sentences, and the tests that tell a name or a value from grammar.

In these patterns a space is a gap between words, which Chinese and quotations do not need. `§` is
a quotation or a placeholder, `漢` a Chinese character, and `<button>` a list of the lexicon.
"""

import re
from functools import cache

from planner_svc.rules.parsing.masked_text import is_mask
from planner_svc.rules.parsing.patterns import pattern, trim

_MAX_NAME = 100
PLACEHOLDER = "(?-i:[\U000f8000-\U000fffff])"
"""The masks that stand for placeholders. See `compounds.Sentence`."""


@cache
def _with_gaps(source: str) -> str:
    source = source.replace("漢", "(?-i:[\u3400-\u9fff])")
    return source.replace(" ", r"(?>\s|(?<![!-~])|(?![!-~]))")


def says(source: str, text: str) -> re.Match[str] | None:
    return pattern(_with_gaps(source)).fullmatch(text)


def starts(source: str, text: str) -> re.Match[str] | None:
    return pattern(_with_gaps(f"(?:{source}) ")).match(text)


def mentions(source: str, text: str) -> list[re.Match[str]]:
    return list(pattern(_with_gaps(f" (?:{source}) ")).finditer(text))


def ends(source: str, text: str) -> re.Match[str] | None:
    """Its group `name` is what comes before."""
    return says(f"(?P<name>.*?) (?P<noun>{source})", text)


def after(source: str, text: str) -> str:
    """The text without these words at its start."""
    found = starts(source, text)
    return text[found.end() :] if found else text


def any_of(*lists: str) -> str:
    phrases = sorted(", ".join(lists).split(", "), key=len, reverse=True)
    return "(?:" + "|".join(phrases).replace(" ", r"\s") + ")"


def lower(source: str) -> str:
    """A capitalised word is part of a name, as in "Not started"."""
    return f"(?-i:{source})"


ARTICLE = any_of("the, an?, this, my, your, our, their, 该, 这个, 那个, 一个, 当前的")
VIEWER = any_of(
    "i, we, you, (?:the )?(?:user|tester|visitor|customer|browser|app|site), 我们?, 用户"
)
PAGE = any_of(
    "(?:(?:current|same|web|whole) )?(?:page|screen), webpage, view, content, it, ui, system, app",
    "application, site, website, there, (?:当前|整个|本)?(?:页面|界面|屏幕|网页)(?:内容)?, 当前页",
    "本页, 系统, 应用",
)
HOME = any_of("dashboard, homepage, 首页, 主页, 仪表盘, 工作台")
"""Pages that are named without the word."""
TITLE = (
    r"(?:(?:current\s)?(?:page|screen|window|browser|tab|browser\stab)(?:['’]s)? |当前|页面的?"
    r"|网页)*"
    r"(?:<title>|(?:title|heading)\sof\sthe\s(?:page|screen)|headline|h1|[大主]标题)(?:\stext)?"
)
ADDRESS = (
    r"(?:(?:current|page|browser|new)(?:['’]s)? |当前的?|页面的?|浏览器的?)* "
    r"(?:url|uri|address\sbar|web\saddress|activity|网址|地址栏)"
    r"(?:\spath|\sof\sthe\spage|地址|参数)?"
    r"|(?:page|browser|current)\s(?:address|location|path|route)|query\sstring"
    r"|(?:当前|页面的?|浏览器的?)+(?:链接|路径|路由|地址)"
)
DIALOG = any_of(
    "(?:dialog(?:ue)?|pop-?up|modal)(?: (?:dialog|box|window))?, (?:alert|message) (?:box|dialog)",
    "confirmation (?:prompt|box), prompt, drawer, bottom sheet, popover",
    "弹窗, 对话框, 弹框, 弹出框, 弹出层, 提示框, 确认框, 弹层, 模态框, 窗口, 抽屉",
)
OF_A_DIALOG = any_of("confirmation, confirm, 二次确认, 确认, 提示")
_NOT_A_BAR = (
    "(?<!导航栏)(?<!边栏)(?<!侧栏)(?<!菜单栏)(?<!工具栏)(?<!标题栏)(?<!顶栏)(?<!话框)(?<!弹框)"
)
FIELD = f"<field|search_field|multiline|dropdown|toggle>{_NOT_A_BAR}"
CONTROL = (
    rf"(?:{FIELD}|<button|icon|link|tab|image>|slider|option|(?:menu\s)item|选项|菜单项|入口|滑块)"
)
CHOICES = r"(?:<dropdown>|suggestions|suggestion\slist|radio\sgroup|单选组)"
LIST = any_of(
    "list, listing, feed, table, grid, results, cart, basket, inbox, trash, folder, wishlist",
    "history, queue",
    "列表, 清单, 表格, 结果, 购物车, 收件箱, 回收站, 文件夹",
)
PART = (
    rf"(?:{LIST}|<part_section|part_form|part_aside|part_footer|part_navigation>|"
    + any_of("header, menu, bar, toolbar, breadcrumbs?, column, cell, body, summary, 表头, 菜单")
    + "|列|栏|单元格|正文|面包屑|顶部|底部|[左右][上下]角)"
)
ROW = any_of(
    "row, entry, record, item, line, card, tile, result, 行, 记录, 数据, 条目, 卡片, 项, 结果"
)
RECORD = any_of(
    "product, article, post, order, address, contact, note, task, todo, file, user, comment",
    "ticket, issue, account, project, customer, book, topic, reply, invoice, event, document",
    "member, group, change, data, information, value, name, thread, revision, transaction",
    "payment, expense, attachment",
    "商品, 产品, 文章, 帖子, 订单, 联系人, 任务, 文件, 用户, 评论, 工单, 项目, 客户, 账号, 内容",
    "信息",
)
DOCUMENT = any_of("article, document, 文章, 文档")
"""Records that are shown by being the page. A link to one does not show it."""
STATUS = any_of(
    "status(?:es)?, state, stage, priority, severity, resolution, role, type, category",
    "visibility, level, direction, 状态, 优先级, 类型, 角色, 级别, 等级, 分类, 类别, 结果",
)
"""Captions whose values may be ordinary words, such as "closed" or 禁用."""
ATTRIBUTE = (
    f"(?:{STATUS}|"
    + any_of(
        "(?:sub)?total, price, amount, quantity, balance, count, stock, score, rating, owner",
        "assignee, author, date, deadline",
        "价格, 单价, 总价, 合计, 金额, 数量, 余额, 库存, 评分, 负责人, 作者, 日期",
    )
    + ")"
)
STAGE = any_of(
    "open, closed, reopened, resolved, (?:un)?paid, published, archived, approved, completed?",
    "done, cancell?ed, shipped, pending, solved, overdue, rejected, draft",
)
"""Values that a status often has."""
OUTCOME = any_of("(?:in)?valid, normal, failed, successful, 成功, 失败, 正常, 无效, 有效")
"""Words of judgement that are also the values of a status."""
NO = r"no(?=\s)(?!\s(?:more|less|fewer)\sthan)|none\sof|neither"
NAMED = any_of(
    "named, called, titled, entitled, headed, labell?ed, with (?:the )?(?:name|title|label|text)",
    "(?:名称?|名字|标题)[为叫是], 叫做?",
)
IS = any_of(
    "is, 为, (?:显示|变更?|更新|恢复|重置|切换)[为成回]了?, 是, 变得, 处于, 保持为?, 保留为, 呈"
)
_SHOWN = any_of(
    "appear(?:s|ed|ing)?, reappears?, (?:show|pop|come|turn)(?:s|ed)? up, shows, displays, found",
    "rendered, available, kept, retained, included, back, loads, loaded, offered, returned",
    "(?:显示|展示)(?:出来)?, 看得?[到见], 找到, 保留, 在",
)
SHOWN = rf"(?:<visible|appears>|{_SHOWN})"
_HOLDS = any_of(
    "(?:show|display|list|contain|includ|hav|say)(?:e|ed|ing), holds?, reads?, states?, presents?",
    "confirms?, warns?, reports?, indicates?, returns?, sees?, finds?, gets?, receives?",
    r"(?:returned|found|showed|gave)(?= (?:\d+|no|nothing|one|two|three|four|five|only|exactly)\b)",
    "yields?, keeps?, retains?, notices?, prompts?, pops up, asks?(?! whether| if| for| me)",
    "(?:总?共|一共|剩)?有?(?:显示|展示|出现|包含|列出|返回|弹出)[出了有着]?, (?:总?共|一共)有?",
    "剩[下余]?, (?:总?共|一共)?[找搜查]到, (?:搜索|查询|筛选)[到出], 带有, 写着",
    "新增了?(?=.*§), 多了(?=.*§)",
    "保留(?!为), 回显, 给出",
)
HOLDS = rf"(?>{_HOLDS} |<contains>)(?!为|成§|\s?as\s)"

# Words that hold a character of grammar and are none.
_COMPOUND = re.compile(
    "[响对相供适反效]应|应[用付收聘急]|[首成]都|[人平日月年]均|均[价值分]|[机社工协年晚峰]会"
    "|会[员议话计]"
    "|[归偿退返]还|还[款原]|[规原细准]则|[功性技智职节才]能|[许认]可|可[用选][余额库项]|有[效限]"
    "|[所拥持私公现原国]有|已有(?=的)"
    "|[行作]为(?=[记日分类规])|是否|显示(?:名称?|顺序|方式|器|屏)|合并|并[发行]|不[良锈]|[未将]来"
    "|无[线锡]|非常"
    "|最后|[售税折稍]后|后[台端缀续勤面]|时[间长区段效尚限刻]|[小实临超及准工课学耗用定同计]时|只读"
    "|在[线职售库途]"
    "|[存所正]在|(?<!出)现在|和[平谐]|参与|[普涉]及|及格|就[业诊绪]|每[日周月年页]|提示[框语词]"
    "|弹出[框层]|当前"
)
_WHOLE_WORD = re.compile(
    "跳转|显示|展示|出现|提示|包[含括]|成功|没有|含有|[变更]为|更新|弹出|[打]开|关闭|排[序列]"
)
_ENGLISH_GRAMMAR = any_of(
    "is, are, was, were, be, been, am, has, have, had, does, did, should, must, will, would, can",
    r"cannot, could, may, might, \w+n['’]t, not, no, nor, never, neither, either, none, nothing",
    "contains, includes, shows, displays, says, reads, equals, appears?, opens, disappears?",
    "confirms, closes, remains, stays, becomes, gets, goes, looks?, seems?, works, succeeds",
    "fails?, stops, shown, displayed, listed, visible, there, that, which, who, whose, it, but",
    "or, only, except, every, than, twice, times, hardly, barely, unless, if, when, while, after",
    "before, until, because, then, without, sees?, still, again, also, respectively, I, we, you",
    "including, instead, sorted, sometimes, always, usually, probably, first$",
)
_OPENS_A_CLAUSE = any_of(
    "after, before, if, when, once, unless, until, upon, while, since, because, some, most, not",
    "nothing, nobody, none, only, there, every, maybe, perhaps",
    "[a-z]+ing(?= (?:the|an?|on|for|it) )",
)
_DOES = any_of(
    "(?:tap|click|press|typ|enter|open|search|delet)(?:e|p?ing)?(?: on| for)?, for",
    "点击, 输入, 搜索, 打开, 选择, 删除",
)
_CHINESE_GRAMMAR = any_of(
    "包含, 含有, 包括, 出现, (?<=.)显示, 展示, 看到, 存在, 是, 为, 有, 等于, 应该, 不再, 不应, 没",
    "并, 且, 但, 而, 或, 除了, 只, 仅, 如果, 否则, 分别, 仍, (?<=.)[后时](?=.), 跳转, 弹出, 无法",
    "消失, 提示(?=§), (?<=.)[不未无](?=.?$), (?<=.)不[可能], 可见$, 可点击$, 可用$, 置灰$, 隐藏$",
)
_OF_JUDGEMENT = any_of(
    "(?:in)?correct(?:ly)?, proper(?:ly)?, wrong, (?:in)?valid, fine, good, nice, clear(?:ly)?",
    "appropriate, expected, relevant, matching, corresponding, same, different, unchanged",
    "(?:un)?successful(?:ly)?, succeeds?, fails?, works?, looks?, seems?, logged, signed, entered",
    "typed, chosen, everything, anything, something, some, several, many, other, readable",
    "aligned, responsive, helpful, sensible, normal(?:ly)?, quickly, fast, accurate, red, green",
    "blue, yellow, orange, gr[ae]y, bold, italic, struck, crossed, centered",
    "正确, 正常, 合理, 对应, 相应, 相关, 符合, 一致, 相同, 不同, 不变, 刚才, 刚刚, 所选, 无误",
    "完整, 美观, 清晰, 友好, 生效, 其他, 其它, 任何, 成功$, 失败$, [红绿蓝黄灰]色$",
    "[变标][红绿蓝黄], 加粗, 删除线",
)


def is_chinese(words: str) -> bool:
    return bool(re.search("[\u3400-\u9fff]", words))


def plain(text: str) -> str:
    """The text with its compounds blanked out, for seeking grammar at the same offsets."""
    return _COMPOUND.sub(lambda word: "〇" * len(word[0]), text)


def may_begin_a_predicate(text: str, at: int) -> bool:
    words = [*_COMPOUND.finditer(text), *_WHOLE_WORD.finditer(text)]
    inside = any(word.start() < at < word.end() for word in words)
    return not inside and not (text[at : at + 1] in "有显在提" and _COMPOUND.match(text, at))


def bare(words: str) -> str:
    """Without its article, unless that is all there is."""
    return after(f"{ARTICLE}(?=.)", trim(words))


def is_name(words: str) -> bool:
    """Whether the words can stand for one thing, with no claim or condition among them."""
    if not 0 < len(words) <= _MAX_NAME or re.search(
        r'[;，；。、"“”：]|:\s|^[不未没].?$|,(?!\s?\d)|\.\s', words
    ):
        return False
    # "Save and close" is a label, but "Sign-in works and Save" is not.
    joined = mentions(lower("and"), words)
    if joined and not says(rf"(?:{ARTICLE} )?[!-~]+\sand\s(?!{ARTICLE}\s).+", words):
        return False
    no_thing = rf"{_OPENS_A_CLAUSE}(?=$|\s(?-i:[a-z])|\s§)|{_DOES} (?:the )?§"
    if starts(no_thing, words) and not ends(CONTROL, words):
        return False
    label = says(rf"(?:{ARTICLE} )?(?-i:[A-Z])[\w'’-]*((?:\s[\w'’-]+){{1,4}})\s{CONTROL}", words)
    if label and not mentions("is|are|has|shows|contains|should|the|an?", label[1]):
        return True
    grammar = mentions(f"{lower(_ENGLISH_GRAMMAR)}|{_CHINESE_GRAMMAR}", plain(words))
    return not grammar and not says(rf"the|(?:.+\s)?{lower(ARTICLE)}", words)


def is_literal(words: str) -> bool:
    """Whether unquoted words are written as data is: with a capital, a digit or a sign."""
    marked = r"(?-i:[A-Z]).*|\S*(?:\d|[!-~][-_.@/=:#+][!-~]|(?-i:[a-z][A-Z]))\S*|[-+$#@]?\d.*"
    return is_mask(words) or bool(says(rf"{marked}|.*{PLACEHOLDER}.*", words))


def is_value(words: str) -> bool:
    """Whether the words can be what a screen says, and do not describe it."""
    if is_mask(words):
        return True
    if not is_name(words) or needs_judgement(words) or mentions(f"(?!{PLACEHOLDER})§", words):
        return False
    return not starts(
        lower(rf"{ARTICLE}|its|all|each|any|in|on|at|to|as|by|from|with|under"), words
    )


def needs_judgement(words: str) -> bool:
    return bool(judgements(words))


def judgements(words: str) -> list[str]:
    return [found[0].strip() for found in mentions(lower(_OF_JUDGEMENT), words)]


def singular(words: str) -> str:
    for plural, one in (("ies", "y"), ("(?<=x)es|(?<=ch)es|(?<=us)es", ""), ("(?<![su])s", "")):
        if found := re.search(f"(?:{plural})$", words):
            return words[: found.start()] + one
    return words


def plural(noun: str) -> str:
    return re.sub("(?<![aeo])y$", "ie", noun) + "s"


def items(words: str) -> tuple[list[str], bool]:
    """The members of "A, B and C", and whether they are alternatives. None if it mixes both."""
    words = after("both|either|neither", words)
    joints = mentions(
        rf",?\s?(?:{lower('and|n?or')}|as\swell\sas)|、|以及|或者?是?|[和与及跟]", plain(words)
    )
    cuts = [joint.span() for joint in joints if joint.start() > 0 and joint.end() < len(words)]
    commas = pattern(r",(?!\d{3}|\s\d{4}\b)|(?<=§)[，/](?=§)|(?<=§)\s?(?=§)").finditer(words)
    cuts += [c.span() for c in commas if not any(a <= c.start() < b for a, b in cuts)]
    edges = [0, *(edge for cut in sorted(cuts) for edge in cut), len(words)]
    members = [words[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True)]
    kinds = {bool(re.search("or|或", joint[0])) for joint in joints if joint[0] != "、"}
    if len(kinds) > 1 or not all(members):
        return [], False
    return members, kinds == {True} and len(members) > 1
