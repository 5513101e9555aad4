"""Puts a sentence into plainer words before it is read: without framing, idioms or particles."""

import re

from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.numbers import MEASURE, WHOLE
from planner_svc.rules.parsing.patterns import trim

# A reload or a wait may be the point of the sentence, and a check does neither.
_NOT_FRAMING = (
    r"(?!.*(?:reload|refresh|re-?open|restart|again|wait|second|minute|刷新|重[新启]|再|秒|分钟))"
)
FRAME = (
    r"(?:after\s(?:which|that|this),?|(?:after|once|upon|on(?=\s[a-z]+ing,))\s(?P<done>[^,;]{1,50}),"
    r"|(?P<did>(?:(?![的显示提有是为在])漢|§){2,8}?)(?<![最售然名字钮框课饭午婚产术赛])(?:之|以|完成?)?"
    r"后(?![的面方边台端缀续])[，,]?)"
)
"""Says when, as "After saving," does."""
_OUTCOME = w.any_of(
    "succeeds, fails, works, (?:goes|went) through, (?:does not|doesn['’]t) (?:work|go through)",
    "(?:is|was|gets|has been|am|are) (?:not |now |successfully )?(?:(?:un)?successful|accepted"
    "|rejected|refused|denied|saved|created|added|submitted|(?:logg|sign)ed (?:in|out))"
    "(?: successfully)?",
    "成功了?, 失败了?, 被拒绝?了?, 被拦[截下]了?, 不成功, [未没不]通过",
    "(?:没有?|未能?)被?(?:提交|保存)",
)
_EVENT = r"(?:the|my|i|we|it|save|search|(?:log|sign)[-\s]?(?:in|up|out)|[a-z]+(?:ing|ion))"
_SUMMARY = (
    rf"(?:{_EVENT}(?-i:(?:\s(?!{w.STATUS}\b)[a-z-]+){{0,3}}?)"
    rf"|(?:(?!提示|显示|[为是]|{w.STATUS})漢){{2,6}}?) {_OUTCOME}"
    r"(?:\s?[:：,，;；—–]\s?(?:and\s|so\s|[并且]+)?|\s(?:-|and|so)\s|[并且]+)"
)
"""Announces what the clauses after it give in detail."""
_VERB = r"(?:(?:should|must|will|is|are|has|have|be|been|gets?|now|then|also)\s)*(?-i:[a-z]+)"
_COLOUR = "(?:red|green|blue|yellow|orange|gr[ae]y)"
_NOTICE = "message|notice|banner|warning|alert|notification"
_MASKS = "\U000f0000-\U000fffff"
_PLAINER = {
    r"\b(there|it)['’]s\b": r"\1 is",
    r"\b(i)['’]m\b": r"\1 am",
    r"\b(we|you)['’]re\b": r"\1 are",
    r"\bbe (?:clicked|pressed|tapped)(?=$| now| again)": "be clickable",
    r"\b(?:(?:is|are|am)( not)?|be) (?:able|expected|supposed) to\b": r"can\1",
    r"\b(?:is|are|am) unable to\b": "cannot",
    r"\b(?:redirects|takes|sends|brings) (?:the user|me|us|you)\b": "redirects",
    r"\bcolumn (?:headers|headings|names)\b": "table header",
    r" without (?:any )?errors?$": " and no error is shown",
    r"\bthe list of (?-i:([a-z]+))(?=$| opens| (?:is|has|shows|includes|contains) )": (
        r"the \1 list"
    ),
    r" anywhere(?= (?:on|in) )": "",
    r"(?<=[a-z]) (?:listed|shown|displayed)(?= (?:is|are|should)\b)": "",
    r"\b(?:shows?|turns?) up(?=$|[,;]| (?:in|on|at|under|as|with|and|again|next)\b)": "appears",
    r"\b(?:flash(?:es)?|slides?|springs?|fades?) (?:up|in)(?: briefly)?$": "appears",
    r"\bturns up(?= )": "finds",
    r"\b(is|are|be) (?:now |still )?left(?=$|[,;:]| (?:in|on|under|and)\b)": r"\1 shown",
    r"(?<=\S) (?-i:remains?)$": " is shown",
    r"\bnowhere(?: to be (?:seen|found))?": "not shown",
    r"\bno (?:trace|sign|mention) of\b": "no",
    # The colour only helps to find what the quotation names.
    rf"\b(an?|the) {_COLOUR} (?=[{_MASKS}])": r"\1 ",
    f"[红绿蓝黄灰橙]色的(?=[{_MASKS}].*(?:按钮|链接|标签))": "",
    rf"(?<=^a )({_COLOUR} )?(?:box|bar|note|line) (?=[a-z]+s\b)": r"\1message ",
    rf"\b(an?|the) (?:yellow|orange|blue) (?=(?:{_NOTICE})\b)": r"\1 ",
    r"\b(?:is|are) left with\b": "has",
    rf"(\b(?:is|are|be|has|have) (?:\w+ )?(?:{WHOLE}|no) [a-z]+) (?:left|remaining)"
    r"(?=$|[,;]| (?:in|on|and)\b)": r"\1",
    r"^(the (?:filter|search)) leaves\b": r"\1 shows",
    r"\bturn(?:s|ed)? into\b": "changes to",
    r"\b(shows|returns|lists|finds|contains|has) (.+?),? and nothing else$": r"\1 only \2",
    r"\bits (?:old|new|original) (?=[a-z]+ )": "the ",
    r"\bmy (?:user ?)?name,? (?!is |app|sho|in |on |at |and )([^\s,]+),?": r"\1",
    rf"^all ({WHOLE}) ([a-z]+) (?!are (?:shown|listed|displayed|there|still))": (
        r"there are \1 \2; all \2 "
    ),
    r", (?:both|all) (?:of them )?(?:by|from) ": "; every row shows ",
    r", (?:both|all) (?:of them )?with ": "; every row has ",
    r"\b(says|reads|shows): (?=(?-i:[A-Z]))": r"\1 ",
    r"\bthe (?:filtered|updated|refreshed|resulting) (?=(?:list|table)\b)": "the ",
    r"^the (?:new|next) page (?:is shown|opens) with (?=the (?:title|heading) )": "the page has ",
    r" in it$": "",
    r"\bone of (?:them|these|those)$|\bamong (?:them|these|those)$": "in the list",
    r"\b(is|are|not) one of the (?-i:(?=[a-z ]+s\b))": r"\1 among the ",
    r"\b(first|second) (row|result|entry|item)\b(.* the (?:last|second|third))(?= is )": (
        r"\1 \2\3 \2"
    ),
    r"^(all|every) (?:the )?(?:listed|shown|displayed|remaining) ": r"\1 ",
    r"\b(?:greets me|shows (?:that I am|me) (?:logged|signed) in) as\b": "shows",
    r"\b(?:talks?|speaks?) (?:about|of)\b": "mentions",
    r"^.* (?:complains|warns) about ": "there is an error about ",
    r"\bhas left the\b(?!.*page)": "is gone from the",
    r"^(.+) is (no longer|not) ((?:in|under) .+?),? but (?=in |under )": r"\1 is \2 \3; \1 is ",
    r"\bgains (?=an? )": "has ",
    r"\b(?:now )?shows as\b": "is shown as",
    r"^(?:the )?[a-z-]+ (?:fails|is (?:refused|rejected)) with (?=an? .*(?:error|message))": (
        "page shows "
    ),
    r"^the title (?=defaults to|is pre-?filled)": "the Title field ",
    r"\ba link to (?:the )?((?-i:[A-Z])\w*(?: (?-i:[A-Z])\w*)*)(?: page)?$": r"a \1 link",
    r"^(.+) has no (owner|assignee|due date|milestone)(?: any ?more)?$": r"the \2 of \1 is empty",
    r"^just (?=.* (?:is|are) )": "only ",
    r"\b(?:is|was|gets) (?:created|saved|added) and (?=is |now |appears|shows)": "",
    "(至[少多]|最[少多]|正好|恰好)(显示|展示|包含|出现|返回|有)": r"\2\1",
    "(看|找|搜索?|查询?)不[到见]": r"不能\1到",
    "是否(?=显示|出现|包含|存在|[为有]|跳转|弹出|可[见用点])": "",
    "(?<=[到至入成为])了(?=.)|(?<=不[应会])再|(?<=不应该)再|(?:自己|我)的(?=用户名)": "",
    "(?:已经)?没有?了(?=$|[，。])": "消失",
    "既(有|显示|包含)(.+?)，?[也又]\\1": r"\1\2和",
    "从(.+)开始$": r"以\1开头",
    "(?:新增|增加|添加)了(?= ?[A-Za-z])": "有",
    rf"(?<=[里中])(?:自动|已经?)?(?:加[上入]|多出?|添加)了(?! ?{WHOLE})": "有",
    rf"(?:得了|获得了?|^(?:仍然?|还|依然)是)(?= ?{WHOLE} ?(?:{MEASURE}|票))": "有",
    f"(?<=[，,])询?问(?=[{_MASKS}])": "显示",
    "(?<=[里中上])(?:已经|已)?(?:没了|少了|不见了)(?=.)": "不再有",
    f"^({WHOLE}{MEASURE})(结果|记录)(?=[都均])": r"有\1\2，所有\2",
    f"(?:刚[刚才]?|新)[^ -~]{{1,2}}的(?=(?:评论|回复)?[{_MASKS}])": "",
    "被?移出了?(.+)": r"从\1中消失",
    "^标题(?=默认[是为])": "标题输入框",
    "(?<=[里中])(?:记录了|新增了?(?=一条 ?[A-Za-z]))": "有",
    f"^打开的(?:页面)?是([{_MASKS}])$": r"进入\1页面",
    r"(?<=显示)(?:电子)?邮[箱件](?:地址)? ?(?=\S+@\S+$)": "",
    rf"^(?:能|可以)?看到 ?([!-~]+) ?的(?:回复|评论|留言)([{_MASKS}])$": r"\1这一行包含\2",
    r"^the (?:results?|table) shows (\d[\d.,]*) under (?:the )?([\w ]+?)$": r"\2 in row 1 is \1",
    "多出了?": "多了",
    "(?:写|标|显示|填)的是|标着|写道": "显示",
    "(?:^|(?<=列表))(?:排在)?最[前上]面的?(?:一[条行项个])?(?=就?是)": "第一行",
    "(?:^|(?<=列表))(?:排在)?最[后下]面的?(?:一[条行项个])?(?=就?是)": "最后一行",
    "(只(?:显示|有|剩下?+)[^，一]{2,})一(?:个?人|[条项个位行])$": r"\1",
    "(?:弹出|展开|打开|出现)的(?=下拉|菜单|列表|对话框|窗口|面板)": "",
    "同时(?=带|有|显示|包含)": "",
    f"(?:带[有上着]?了?|被[打加贴]上了?|[打加贴]上了)(.+?)(?:[两三四]{MEASURE})?的?标签$": (
        r"带有\1"
    ),
}
_TO_A_NUMBER = (
    rf"(?P<it>.+?)\s(?:(?!(?:shows?|has|have|lists?|contains?)\sup){_VERB}\s(?:down|up|back)"
    rf"|(?:has\s)?(?:gr[eo]w[sn]?|shr[aiu]nks?|narrow(?:s|ed)))\sto\s(?:just\s|only\s)?"
    rf"(?P<number>(?:[-+$€£¥]*\d[\d.,]*|{WHOLE})(?P<noun>\s[a-z]{{3,}}.*)?)"
)
_LEAVES = (
    rf"(?P<it>.+?)\s(?!.*\b(?:not|never|no|(?:tick|check|cross|logg?|sign)\w*|\w+n['’]t)\s){_VERB}"
    r"\s(?:away(?=$|,|\sand\s)|(?:off(?:\sof)?|out\sof|away\sfrom)"
    r"(?P<place>\sthe\s(?!.*page$)))"
)


def reworded(text: str) -> str:
    for source, plainer in _PLAINER.items():
        text = re.sub(source, plainer, text, flags=re.IGNORECASE)
    if (frame := w.starts(FRAME, text)) and re.match(_NOT_FRAMING, frame[0], re.IGNORECASE):
        text = text[frame.end() :]
    text = w.after(f"{_SUMMARY}(?=.)", text)
    if found := w.says(_TO_A_NUMBER, text):
        text = f"{found['it']} {'has' if found['noun'] else 'is'} {found['number']}"
    if found := w.says(f"{_LEAVES}(?P<rest>.*)", text):
        text = f"{found['it']} is gone{' from the ' * bool(found['place'])}{found['rest']}"
    return trim(text)
