"""Compiles an assertion sentence, or says what was not understood and what would work."""

import re
from collections.abc import Iterator

from planner_svc.rules.checking.grammar import places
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
_JUDGEMENT = "takes judgement, which only a model can give"
_VERB = rf"(?P<subject>(?:{w.ARTICLE} )?+.+?)\s(?P<predicate>(?P<verb>(?-i:%s))(?:\s(?P<rest>.+))?)"
_VERBS = (
    r"(?:is|are|am|was|were|should|must|has|have|does|do)(?:n['’]t)?"
    r"(?:\s(?:not|be|been|now|mention|show|contain))*",
    r"[a-z]+(?:s|ed)",
)
_HAN_VERB = (
    r"(?P<subject>.*?)(?P<predicate>(?P<verb>(?:不再?|没有?)?(?:显示|包含|出现|提示|提到了?|[有是为]"
    r"|漢{1,2}了))(?P<rest>.+))"
)
_TRIALS = {"subject": '{} shows "A"', "predicate": '"A" {}'}
_HAN_TRIALS = {"subject": "{}显示“甲”", "predicate": "“甲”{}"}
_UNSAID = "…"
# A cue, and a form in English and in Chinese, whose slots are filled from the sentence.
_FORMS = (
    ("url|网址|地址栏", 'the URL contains "{value}"', "网址包含“{value}”"),
    (r"sort\w*|排序|顺序", 'the list is sorted by "{value}"', "列表按“{value}”排序"),
    (
        r"\d+\s(?:rows|results)|\d [条行]|number\sof|数量",
        "the list has {number} rows",
        "列表有{number}行",
    ),
    (w.DIALOG, 'the dialog says "{value}"', "弹窗显示“{value}”"),
    (r"errors?|fail\w*|invalid|reject\w*|错误|失败", "an error message appears", "显示错误提示"),
    (r"succe\w+|saved|created|成功", "a success message appears", "显示成功提示"),
    (r"message|toast|提示", 'a "{value}" message appears', "出现“{value}”提示"),
    (r"redirect\w*|navigat\w+|opens?|跳转|进入", 'I am on the "{value}" page', "进入“{value}”页面"),
    ("buttons?|按钮", 'the "{value}" button is visible', "“{value}”按钮可见"),
    (w.ATTRIBUTE, '{subject} is "{rest}"', "{subject}为“{rest}”"),
)
_ON_THE_PAGE = {
    False: ('page contains "{value}"', "页面包含“{value}”"),
    True: ('page does not contain "{value}"', "页面不包含“{value}”"),
}
_NO_NAME = r"(?:The|An?|I|My|We|It|All|Some|Most|Not?|After|If|\w+ [a-z]+s$)\b"
_REST = r"(?:[-.,@/]?[A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f\d_])*"
_MAX_WORDS, _MAX_GUESSED = 16, 200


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
    nearest = next(form for form in _near(part) if Sentence(form).checks)
    is_whole = part.text == MaskedText(sentence).text
    what = f'"{shorten(unread)}"' + ("" if is_whole else f' in "{shorten(sentence)}"')
    return f"cannot tell how to check {what}{_reason(part)}; this form works: {nearest}"


def _reason(part: MaskedText) -> str:
    if why := next((why for cue, why in _WHY.items() if w.mentions(cue, part.text)), ""):
        return f": {why}"
    happened = r".*(?:is|are|was|were|been)\s(?:not\s)?[a-z]+ed(?:\sin|\sout)?|.*[已被]漢漢"
    if w.says(happened, part.text):
        return f": it {_JUDGEMENT}"
    if judged := w.judgements(part.text.lower()):
        return f': "{judged[-1]}" {_JUDGEMENT}'
    if not (cut := _cut(part.text)) or not cut["subject"]:
        return ""
    # A half is at fault if it makes no sense with the plainest other half.
    trials = _HAN_TRIALS if w.is_chinese(part.text) else _TRIALS
    for half, trial in trials.items():
        if not Sentence(trial.format(words := part.written(cut[half]))).checks:
            return f': "{shorten(words)}" is not understood'
    return ""


def _cut(text: str) -> re.Match[str] | None:
    """A guess at the subject, the verb and the rest."""
    guesses = [_HAN_VERB] if w.is_chinese(text) else [_VERB % verb for verb in _VERBS]
    return next(filter(None, (w.says(each, text[:_MAX_GUESSED]) for each in guesses)), None)


def _near(part: MaskedText) -> Iterator[str]:
    """Forms of the part's own words, the nearest first. None but the last is sure to compile."""
    text, chinese, denied = part.text, w.is_chinese(part.text), _denies(part.text)
    quoted = [value for mask in masks(text) if (value := part.template(mask)).strip()]
    # The same without some words at its end, or without its first clause or English words.
    cuts = [gap.start() for gap in re.finditer(r"[\s，]|(?<=[^ -~])(?=[^ -~])", text)]
    cuts = cuts if quoted and len(cuts) <= _MAX_WORDS else []
    tails = (text[cut:] for cut in cuts if text[cut] in " ，")
    tails = (tail for tail in tails if not w.starts(w.HOLDS, tail.strip()))
    for shorter in (*(text[:cut] for cut in cuts[::-1]), *tails):
        kept = masks(shorter) == masks(text) and _denies(shorter) == denied
        if kept and w.mentions(f"is|are|{w.HOLDS}|[为是]", shorter):
            yield part.written(trim(shorter))
    cut = _cut(text)
    subject, rest = (cut["subject"], cut["rest"] or "") if cut else ("", "")
    describes = w.says(r"(?-i:[a-z-]+)", rest) and cut and w.starts("is|are|was|were", cut["verb"])
    rest = (
        ""
        if describes
        else w.bare(w.after(rf"(?:[a-z]+ed\s)?(?:{places.PREPOSITION}|about|to|as|with|of)", rest))
    )
    rest = rest if w.is_value(rest) and not masks(rest) and not _denies(rest) else ""
    names = re.findall(
        rf"(?:(?<= )[A-Z]|[#$€£¥]?\d|^(?!{_NO_NAME})[A-Z]){_REST}(?: [A-Z\d]{_REST})*", text
    )
    slots = {
        "subject": part.written(subject),
        "value": next(filter(None, [*quoted, *names, rest]), _UNSAID),
        "rest": rest if w.is_literal(rest) else _UNSAID,
        "number": next(iter(re.findall(r"\d+", text)), "3"),
    }
    cued = [forms[chinese] for cue, *forms in _FORMS if w.mentions(cue, text) and not denied]
    cued = [form for form in cued if subject or "{subject}" not in form]
    page = _ON_THE_PAGE[denied][chinese]
    yield from (form.format(**slots) for form in (*cued, page))
    yield page.format(value=_UNSAID)


def _denies(text: str) -> bool:
    return bool(w.mentions(r"not?|never|\w+n['’]t|gone|disappears?|[不没未无]|消失", text))
