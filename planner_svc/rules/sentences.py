"""Compiles an assertion sentence into checks. Every word must be understood, or nothing is."""

import re

from planner_svc.rules.references import bare
from planner_svc.rules.wording import MAX_LENGTH, Wording, atoms, is_atom, pattern, trim, whole
from trodden_core.enums import CONDITIONS
from trodden_core.text import shorten
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.planner_pb2 import CompileRequest, CompileResponse

_EXAMPLES = (
    'write, for example: page contains "Saved"; page does not contain "Error"; '
    'the Save button is enabled; a "Saved" message appears; 页面包含“已保存”'
)
_JOINT = r"[,，;；]? ?(?:\band\b|\bbut\b|并且|而且|同时|且|并|但是?) ?|[,，;；] ?"
_NOT = (
    r"\b(?:(?:does|do|did|should|must|will|can) ?not|(?:does|do|did|should|must|wo|ca)n['’]t"
    r"|no longer|not|never)\b|(?:(?<=is)|(?<=are))n['’]t|不再|不应该?|不会|不能(?=看)|没有?|未|不"
)
_HELPERS = r"\b(?:should|must|will|can|now|still|also|any ?more)\b|应该|应当|已经?|仍然?|依然|现在|能够?(?=看)|可以(?=看)"
_VAGUE = r"\b(?:or|nor|no|none|neither|nothing|without|unless|if|when|only|except|all|every|each|either|before|after|than|least|most|twice|times)\b|或|除了|只有?|仅|所有|每个|如果|无(?!法点击)"
_THE_PAGE = r"(?:<article> )?(?:current )?<page>(?:上|中|里|内)?"
_ON_THE_PAGE = rf"(?: (?:on|in) {_THE_PAGE}|在{_THE_PAGE})?"
_TEXT = r"(?:(?:the )?(?:text|words?|string) |文字|文本)?(?P<values>§(?:(?:,? and |, |[、和与及]|以及) ?§)*)(?: text|字样|文字|文本)?"
_STATES = (
    "enabled",
    "disabled",
    "checked",
    "unchecked",
    "selected",
    "focused",
    "visible",
    "hidden",
)
_OPPOSITES = {"enabled": "disabled", "checked": "unchecked", "visible": "hidden"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_KIND = "<button|icon|link|tab|field|search_field|multiline|toggle|dropdown|image|dialog>"


def compile_sentence(request: CompileRequest) -> CompileResponse:
    sentence = request.sentence
    if len(sentence) > MAX_LENGTH:
        return CompileResponse(problem=f"a sentence may have at most {MAX_LENGTH:,} characters")
    wording = Wording(sentence)
    checks = _joined(wording, without_verify(wording.text))
    if not checks:
        return CompileResponse(
            problem=f'cannot tell how to check "{shorten(sentence)}"; {_EXAMPLES}'
        )
    for check in checks:
        check.sentence = sentence
    return CompileResponse(checks=checks)


def without_verify(text: str) -> str:
    return trim(
        pattern(r"^(?:then )?<verify>(?! ?(?:<button|field>|码|密码))(?: that| whether)? ?").sub(
            "", text
        )
    )


def _joined(wording: Wording, text: str) -> list[Check]:
    """Each part is the longest run between joints that makes sense alone."""
    joints = list(pattern(_JOINT).finditer(text))[:20]
    checks: list[Check] = []
    start, subject = 0, ""
    while start < len(text):
        ends = [(len(text), len(text)), *(j.span() for j in reversed(joints) if j.start() > start)]
        for end, following in ends:
            part = text[start:end]
            if found := _simple(wording, part) or (
                subject and _simple(wording, f"{subject} {part}")
            ):
                checks += found
                said = pattern(rf"{_NOT}|<contains|equals|matches>").search(part)
                subject = trim(part[: said.start()]) or subject if said else ""
                start = following
                break
        else:
            return []
    return checks


def _simple(wording: Wording, text: str) -> list[Check]:
    if len(text) > 300 or any(not wording.template(atom).strip() for atom in atoms(text)):
        return []
    text = pattern(r"^there (is|are) no\b").sub(r"there \1 not", trim(text))
    text = pattern(r"^no (?=§|text §)(.+?) ((?:is|are) .*|<appears>.*)").sub(r"\1 not \2", text)
    denials = len(pattern(_NOT).findall(text))
    text = trim(
        pattern(_HELPERS).sub(
            "",
            pattern(_NOT).sub(
                lambda m: (
                    "有"
                    if m[0].startswith("没") and text[m.end() : m.end() + 1] in atoms(text)
                    else ""
                ),
                text,
            ),
        )
    )
    text = (
        pattern(r"(?<=[^ -~]) | (?=[^ -~])")
        .sub(lambda m: " " if _latin_beside(m) else "", text)
        .removesuffix("了")
    )
    if denials > 1 or pattern(_VAGUE).search(text):
        return []
    denied = bool(denials)
    return (
        _message(wording, text, denied)
        or _page(wording, text, denied)
        or _subject(wording, text, denied)
    )


def _latin_beside(space: re.Match[str]) -> bool:
    around = space.string[max(0, space.start() - 1) : space.end() + 1]
    return not re.search("[\u3400-\u9fff]", around)


def _message(wording: Wording, text: str, denied: bool) -> list[Check]:
    message = rf"(?:<article> )?(?:(?:<message> (?:<named> |with |containing )?)§|§ <message>)"
    if not (
        whole(rf"{message} (?:<appears>|(?:is|be) <visible>|shows){_ON_THE_PAGE}", text)
        or whole(
            rf"(?:{_THE_PAGE} <contains>|(?:i |you |the user )?sees?|there is) {message}", text
        )
        or whole(
            rf"(?:<article> )?<message> (?:says|reads|shows|contains|(?:<appears>) (?:saying|with)) §",
            text,
        )
        or whole(
            rf"(?:{_THE_PAGE})?(?:<appears|contains>)?(?:一[个条])?(?:§的?<message>|<message>[:：]?§)(?:<appears>)?",
            text,
        )
    ):
        return []
    value = wording.template(atoms(text)[0])
    return [_text(value, pb.TEXT_MODE_ABSENT) if denied else Check(toast=Check.Toast(value=value))]


def _page(wording: Wording, text: str, denied: bool) -> list[Check]:
    gone = whole(rf"{_TEXT} ?(?:(?:is|are|be|has|have) )?<hidden>(?: from {_THE_PAGE})?", text)
    said = (
        gone
        or whole(
            rf"(?:{_THE_PAGE}|i|you|we|(?:the )?user|there)? ?(?:<contains>|sees?|is|are|be) ?{_TEXT}{_ON_THE_PAGE}",
            text,
        )
        or whole(
            rf"{_TEXT} ?(?:(?:is|are|be) )?(?:<visible|appears>{_ON_THE_PAGE}|(?:in|on) {_THE_PAGE})",
            text,
        )
        or whole(_TEXT, text * (not denied))
    )
    if said and not whole(rf"{_THE_PAGE} (?:is|be) .*", text):
        values = atoms(said["values"])
        # "Does not show A and B" may mean either or both.
        if denied and (len(values) > 1 or gone):
            return []
        mode = pb.TEXT_MODE_ABSENT if denied or gone else pb.TEXT_MODE_CONTAIN
        return [_text(wording.template(value), mode) for value in values]
    if said := whole(rf"{_THE_PAGE} ?<matches> ?(§)", text):
        return [] if denied else [_text(wording.template(said[1]), pb.TEXT_MODE_REGEX)]
    plain = whole(
        r"(?:the )?(?:page|screen) contains? (?:the text )?(?!<article>)([\w .%$-]+)|页面包含(?:文字|文本)?([^ -~的]+)",
        text,
    )
    value = (plain[1] or plain[2]) if plain else ""
    if (
        value
        and not denied
        and value in wording.text
        and not atoms(value)
        and not pattern(rf"{_JOINT}|{_KIND}|<message|row|listed>|和|与").search(value)
    ):
        if not value[0].islower():
            return [_text(value, pb.TEXT_MODE_CONTAIN)]
    return []


def _subject(wording: Wording, text: str, denied: bool) -> list[Check]:
    if said := whole(
        rf"(?:{_THE_PAGE}|i|you|we|(?:the )?user|there)? ?(?:<contains>|sees?|is|be) ?(.+?{_KIND}){_ON_THE_PAGE}",
        text,
    ):
        return _state(wording, said[1], "visible", denied)
    if said := whole(r"(.+?) ?(?:(?:is|be) )?<empty>", text):
        return _about(wording, said[1], _text(r"\S" if denied else r"^\s*$", pb.TEXT_MODE_REGEX))
    for state in _STATES:
        ending = "<visible|appears>" if state == "visible" else f"<{state}>"
        link = r"(?: (?:is|are|be|becomes?|remains?|stays?|gets?|has|turns?) | ?(?:变为|变成|变得|处于|保持|是|为|被)?)"
        if said := whole(rf"(.+?){link}{ending}(?:的?状态|的)?{_ON_THE_PAGE}", text):
            return _state(wording, said[1], state, denied)
    for verb, mode in (
        ("equals", pb.TEXT_MODE_EXACT),
        ("contains", pb.TEXT_MODE_CONTAIN),
        ("matches", pb.TEXT_MODE_REGEX),
    ):
        if said := whole(
            rf"(.+?)[中里上]? ?<{verb}> ?(?:(?:the )?(?:text|value) )?(§|[$¥￥]?-?\d[\d.,]*%?)",
            text,
        ):
            if denied and mode != pb.TEXT_MODE_CONTAIN:
                return []
            check = _text(wording.template(said[2]), pb.TEXT_MODE_ABSENT if denied else mode)
            if (
                whole(r"(?:the )?<title>", said[1])
                and not said[1].startswith(("Title", "the Title"))
                or whole("title", said[1])
            ):
                check.text.title = True
                return [check]
            if whole(r"(?:the )?(?:<dialog>)", said[1]) and mode == pb.TEXT_MODE_CONTAIN:
                return []
            subject = pattern(
                r"^(?:the )?(?:value|text|content) (?:of|in) |['’]s (?:value|text)$| value$|的?(?:值|内容|文字|文本)$"
            ).sub("", said[1])
            return _about(wording, subject, check)
    return []


def _state(wording: Wording, subject: str, state: str, denied: bool) -> list[Check]:
    condition = _OPPOSITES.get(state, "") if denied else state
    if not condition:
        return []
    return _about(
        wording, subject, Check(state=Check.InState(condition=CONDITIONS.values[condition]))
    )


def _about(wording: Wording, subject: str, check: Check) -> list[Check]:
    """The check with its subject, if that is a plain name for one element."""
    subject = bare(subject)
    clause = pattern(
        rf"{_JOINT}|\b(?:is|are|was|were|be|contains?|shows?|there|looks?|seems?)\b|包含|显示|出现|和"
    )
    if not subject or clause.search(subject) or whole(_THE_PAGE, subject):
        return []
    if not (
        is_atom(subject)
        or pattern(rf"{_KIND}|§|(?-i:[A-Z])").search(subject)
        or check.HasField("text")
    ):
        if check.state.condition in (pb.CONDITION_VISIBLE, pb.CONDITION_HIDDEN):
            return []
    # Taking "not" out of a subject would have changed its meaning.
    if subject not in wording.text and subject.replace(" ", "") not in wording.text.replace(
        " ", ""
    ):
        return []
    check.subject = wording.written(subject)
    return [check]


def _text(value: str, mode: pb.TextMode.ValueType) -> Check:
    return Check(text=Check.Text(value=value, mode=mode))
