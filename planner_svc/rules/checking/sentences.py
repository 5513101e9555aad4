"""Compiles an assertion sentence, or says what was not understood and what would work."""

import re
from collections.abc import Iterator

from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.compounds import Sentence
from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText, masks
from planner_svc.rules.parsing.patterns import trim
from trodden_core.text import shorten
from trodden_core.v1.planner_pb2 import CompileRequest, CompileResponse

_WHY = {
    r"if|unless|when|after|before\s[a-z]+ing|until|如果|.[后时][，,].*": (
        "a sentence holds no condition or action, so give that a step of its own"
    ),
    r"(?:in|de)creas\w+|unchanged|same|(?:up|down)\sby|增加|减少|[加减][一1]|不变|一致": (
        "a check sees one screen, so give the value that is expected"
    ),
}
_JUDGEMENT = "it takes judgement, which only a model can give"
# A cue, and a form in English and in Chinese. {} is what the part quotes.
_FORMS = (
    ("url|address|网址|地址栏|链接", "the URL contains /orders", "网址包含 /orders"),
    (r"sort\w*|order|排序|顺序", "the list is sorted by Name, ascending", "列表按名称升序排列"),
    (r"rows|results|number|count|条|行|数量", "the table has 3 rows", "表格有3行"),
    (w.DIALOG, 'the dialog says "{}"', "弹窗显示“{}”"),
    (r"errors?|fail\w*|invalid|reject\w*|错误|失败", "an error message appears", "显示错误提示"),
    (r"message|toast|succe\w+|saved|提示|成功", 'a "{}" message appears', "出现“{}”提示"),
    (r"redirect\w*|navigat\w+|logged|跳转|进入", "I am on the Orders page", "跳转到订单页面"),
    (r"buttons?|按钮", "the Save button is enabled", "保存按钮可点击"),
    (r"total|price|count|amount|合计|金额|库存", "the total is 10", "合计为10"),
)
_ON_THE_PAGE = {
    False: ('page contains "{}"', "页面包含“{}”"),
    True: ('page does not contain "{}"', "页面不包含“{}”"),
}
_MAX_WORDS = 16


def compile_sentence(request: CompileRequest) -> CompileResponse:
    if len(request.sentence) > MAX_LENGTH:
        return CompileResponse(problem=f"a sentence may have at most {MAX_LENGTH:,} characters")
    sentence = Sentence(request.sentence)
    for check in sentence.checks:
        check.sentence = request.sentence
    if sentence.checks:
        return CompileResponse(checks=sentence.checks)
    return CompileResponse(problem=refusal(request.sentence, sentence.unread))


def refusal(sentence: str, unread: str) -> str:
    """Why the sentence gives no check. `unread` is its first part that was not understood."""
    part = MaskedText(unread)
    happened = w.says(r".*(?:is|are|was|were|been)\s(?:not\s)?[a-z]+ed|.*已漢漢", part.text)
    reasons = [why for cue, why in _WHY.items() if w.mentions(cue, part.text)]
    reasons += [_JUDGEMENT] * bool(happened or w.needs_judgement(part.text.lower()))
    nearest = next(form for form in _near(part) if Sentence(form).checks)
    is_whole = part.text == MaskedText(sentence).text
    what = f'"{shorten(unread)}"' + ("" if is_whole else f' in "{shorten(sentence)}"')
    why = f": {reasons[0]}" if reasons else ""
    return f"cannot tell how to check {what}{why}; this form works: {nearest}"


def _near(part: MaskedText) -> Iterator[str]:
    """Forms like the part, the nearest first. None but the last is sure to compile."""
    text, chinese, denied = part.text, w.is_chinese(part.text), _denies(part.text)
    quoted = [value for mask in masks(text) if (value := part.template(mask)).strip()]
    # The same without some words at its end or its start.
    cuts = [gap.start() for gap in re.finditer(r"[\s，]|(?<=[^ -~])(?=[^ -~])", text)]
    cuts = cuts if quoted and len(cuts) <= _MAX_WORDS else []
    for shorter in (*(text[:cut] for cut in cuts[::-1]), *(text[cut:] for cut in cuts)):
        kept = masks(shorter) == masks(text) and _denies(shorter) == denied
        if kept and w.mentions(f"is|are|{w.HOLDS}|[为是]", shorter):
            yield part.written(trim(shorter))
    said = w.says("(.*?(?:shows?|contains?|says?|see|显示|包含|提示)) (.{2,60})", text)
    if said and not (quoted or w.needs_judgement(said[2]) or w.starts(w.ARTICLE, said[2])):
        yield part.written(f"{said[1]}“{said[2]}”" if chinese else f'{said[1]} "{said[2]}"')
    cued = [forms[chinese] for cue, *forms in _FORMS if w.mentions(cue, text) and not denied]
    for value in (*quoted[:1], "已保存" if chinese else "Saved"):
        yield from (form.format(value) for form in (*cued, _ON_THE_PAGE[denied][chinese]))


def _denies(text: str) -> bool:
    return bool(w.mentions(r"not?|never|\w+n['’]t|gone|disappears?|[不没未无]|消失", text))
