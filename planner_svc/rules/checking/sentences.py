"""Compiles an assertion sentence into checks. Every word must be understood, or nothing is."""

import re

from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText, masks
from planner_svc.rules.parsing.patterns import first_of, fullmatch, pattern, trim
from planner_svc.rules.parsing.targets import bare
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.language.page_parts import KINDS, part_named
from trodden_core.text import shorten
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.planner_pb2 import CompileRequest, CompileResponse

_EXAMPLES = (
    'write, for example: page contains "Saved"; page does not contain "Error"; '
    'the Orders list contains "Fern"; '
    'the Save button is enabled; a "Saved" message appears; 页面包含“已保存”'
)
_MAX_PARTS, _MAX_PART = 20, 300
_JOINT = r"[,，;；]? ?(?:\band\b|\bbut\b|并且|而且|同时|且|并|但是?) ?|[,，;；] ?"
_NOT = (
    r"\b(?:(?:does|do|did|should|must|will|can) ?not|(?:does|do|did|should|must|wo|ca)n['’]t"
    r"|no longer|not|never)\b|(?:(?<=is)|(?<=are))n['’]t|不再|不应该?|不会|不能(?=看)"
    r"|没有(?=显示|出现|被|勾选|弹出)|没|未|不"
)
_HELPERS = (
    r"\b(?:should|must|will|can|now|still|also|any ?more)\b"
    r"|应该|应当|已经?|仍然?|依然|(?<!出)现在|(?:能够?|可以)(?=看)|了$"
)
_VAGUE = (
    r"\b(?:or|nor|no|none|neither|nothing|nobody|without|unless|if|when|only|except|all|every|each"
    r"|either|before|after|than|least|most|twice|times|hardly|barely|fails?|stops?|cannot|to be)\b"
    r"|n['’]t|或|除了|只|仅|所有|每个|如果|非|否|无(?!法点击)"
)
_PART = "<part_list|part_table|part_results>|results?|结果"
_PAGE = rf"(?:<article> )?(?:current )?(?!{_PART})<page>[上中里内]?"
_ON_THE_PAGE = rf"(?: (?:on|in) {_PAGE}|在{_PAGE})?"
_SOMEONE_SEES = (
    rf"(?:(?:{_PAGE}|i|you|we|(?:the )?user)? ?(?:<contains>|sees?)|there (?:is|are|be)) ?"
)
_TEXT = (
    r"(?:(?:the )?(?:text|words?) |文[字本])?"
    r"(§(?:(?:,? and |, |[、和与及]|以及) ?§)*)(?: text|字样|文[字本])?"
)
_KIND = "<button|icon|link|tab|field|search_field|multiline|toggle|dropdown|image|dialog>"
_MESSAGE = r"(?:<article> )?(?:<message> (?:<named> |with |containing )?§|§ <message>)"
_MESSAGE_FORMS = (
    rf"{_MESSAGE} (?:<appears>|(?:is|be) <visible>|shows){_ON_THE_PAGE}",
    rf"{_SOMEONE_SEES}{_MESSAGE}",
    r"(?:<article> )?<message> (?:<contains>|reads?|<appears> (?:saying|with)) §",
    rf"(?:{_PAGE})?(?:<appears|contains>)?(?:一[个条])?(?:§的?<message>|<message>[:：]?§)(?:<appears>)?",
)
_TONE = r"(?:<article> ?|一条)?(<success_message|error_message>)"
_TONE_FORMS = (
    rf"{_TONE} ?(?:<appears>|(?:(?:is|be) )?<visible>){_ON_THE_PAGE}",
    rf"(?:{_SOMEONE_SEES}|(?:{_PAGE})?<appears>){_TONE}",
)
_ARRIVAL_FORMS = (
    r"(?:(?:i|you|we|(?:the )?user) )?(?:(?:am|is|are|be) )?<arrived> the (§) (?:page|screen)",
    r"the (§) (?:page|screen) (?:(?:is|be) (?:<visible>|open|opened|loaded)|opens|<appears>)",
    r"(?:页面)?(?:成功)?<arrived>(§)(?:页面?|界面)",
)
_PRESENT_FORMS = (
    rf"{_SOMEONE_SEES}{_TEXT}{_ON_THE_PAGE}",
    rf"{_TEXT} ?(?:(?:is|are|be) )?(?:<visible|appears>{_ON_THE_PAGE}|(?:in|on) {_PAGE})",
)
_GONE = rf"{_TEXT} ?(?:(?:is|are|be|has|have) )?<hidden>(?: from {_PAGE})?"
_UNQUOTED = r"(?:the )?(?:page|screen) contains (?:the text )?((?-i:[A-Z0-9])[\w .%$-]*)"
_IS = (
    r"(?: (?:is|are|be|becomes?|remains?|stays?|gets?|has|turns?) "
    r"| ?(?:变[为成得]|处于|保持|[是为被])?)"
)
_VALUE = r"(?:(?:the )?(?:text|value) )?(§|[$¥￥]?-?\d[\d.,]*%?)"
_VALUE_OF = r"^(?:the )?(?:value|text|content) (?:of|in) |(?:['’]s)? value$|的?(?:值|内容|文字)$"
_ADDRESS = (
    r"(?:(?:current|page|browser)(?:['’]s)? |当前|页面的?|浏览器的?)*"
    r"(?:url|uri|address bar|网址|地址栏)"
    r"(?: path| of the page|地址)?|(?:page|browser) (?:address|location|path)"
    r"|(?:当前|页面的?)+(?:链接|路径)|(?:当前)?页面的?地址"
)
_IN_A_PLACE = (
    r"(?P<what>.+?)(?: (?:is|are|be|has|have))?(?: (?P<state><visible|appears|hidden>))? "
    r"(?:in|on|from|among|inside|within|under) (?P<part>.+)",
    rf"{_SOMEONE_SEES}(?P<what>.+?)(?P<state>) (?:in|on|among|inside|within|under) (?P<part>.+)",
    r"(?P<what>.+?)(?P<state><visible|appears>)?在(?P<part>.+?)[上中里内]?",
    r"(?P<what>.+?)[在从](?P<part>.+?)[上中里内]?(?P<state><visible|appears|hidden>)",
)
_PART_HOLDS = (
    r"在?(?P<part>.+?)[上中里内]?(?:<contains>)(?P<state>)(?P<what>.+)",
    r"(?P<part>.+) <contains> (?P<state>)(?P<what>.+)",
)
_OWN_VERB = r"\b(?:is|are|was|were|be|contains?|shows?|there|looks?|seems?)\b|包含|出现|.显示|和"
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
_STATE = f"<{'|'.join(_STATES)}|appears>"
_VERB = rf"{_NOT}|<contains|equals|matches>|should |must "
_OPPOSITES = {"enabled": "disabled", "checked": "unchecked", "visible": "hidden"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_COMPARISONS = {
    "equals": pb.TEXT_MODE_EXACT,
    "contains": pb.TEXT_MODE_CONTAIN,
    "matches": pb.TEXT_MODE_REGEX,
}


def compile_sentence(request: CompileRequest) -> CompileResponse:
    sentence = request.sentence
    if len(sentence) > MAX_LENGTH:
        return CompileResponse(problem=f"a sentence may have at most {MAX_LENGTH:,} characters")
    masked = MaskedText(sentence)
    checks = _joined(masked, without_verify(masked.text))
    if not checks:
        advice = "" if masks(masked.text) else "put what the screen says in quotes, and "
        problem = f'cannot tell how to check "{shorten(sentence)}"; {advice}{_EXAMPLES}'
        return CompileResponse(problem=problem)
    for check in checks:
        check.sentence = sentence
    return CompileResponse(checks=checks)


def without_verify(text: str) -> str:
    """The claim in "check that …". In 验证码 and "Confirm password" the word is no verb."""
    return trim(
        pattern(r"^<verify>(?! ?(?:<button|field>|码|密码|password))(?: that)?").sub("", text)
    )


def _joined(masked: MaskedText, text: str) -> list[Check]:
    """Each part is the longest run between joints that makes sense."""
    joints = [joint.span() for joint in pattern(_JOINT).finditer(text)][:_MAX_PARTS]
    checks: list[Check] = []
    start, subject, denied = 0, "", False
    while start < len(text):
        for end, following in [(len(text), len(text)), *(j for j in joints[::-1] if j[0] > start)]:
            part = text[start:end]
            if subject:
                part = pattern(r"^(?:it |它)").sub("", part)
            if subject and pattern(_VERB).match(part):
                part = f"{subject} {part}"
            elif subject and not denied and fullmatch(_STATE, part):
                part = f"{subject} is {part}"
            if found := _simple(masked, part):
                verb = pattern(_VERB).search(part, 1)
                subject = trim(part[: verb.start()]) if verb else ""
                checks += found
                start, denied = following, bool(pattern(_NOT).search(part))
                break
        else:
            return []
    return checks


def _simple(masked: MaskedText, text: str) -> list[Check]:
    if len(text) > _MAX_PART or any(not masked.template(mask).strip() for mask in masks(text)):
        return []
    text = pattern(r"^there (is|are) no\b").sub(r"there \1 not", trim(text))
    text = pattern(r"^no (§(?: <message>)?) (is .*|<appears>.*)").sub(r"\1 not \2", text)
    text = re.sub("看不[到见]", "不能看到", text)
    text, denials = pattern(_NOT).subn("", text)
    text = trim(pattern(_HELPERS).sub("", text))
    text = re.sub("(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])", "", text)
    if denials > 1 or pattern(_VAGUE).search(text):
        return []
    if first_of(text, *_MESSAGE_FORMS):
        value = masked.template(masks(text)[0])
        toast = Check(toast=Check.Toast(value=value))
        if denials and fullmatch(_MESSAGE_FORMS[2], text):
            return _without_in_message(text, value)
        return [_text(value, pb.TEXT_MODE_ABSENT) if denials else toast]
    if toned := first_of(text, *_TONE_FORMS):
        tone = pb.TONE_ERROR if fullmatch("<error_message>", toned[1]) else pb.TONE_SUCCESS
        return [] if denials else [Check(message=Check.Message(tone=tone))]
    if arrived := first_of(text, *_ARRIVAL_FORMS):
        title = Check.Text(value=masked.template(arrived[1]), mode=pb.TEXT_MODE_CONTAIN, title=True)
        return [] if denials else [Check(text=title)]
    on_the_page = _on_the_page(masked, text, bool(denials))
    if on_the_page is not None:
        return on_the_page
    return _in_a_part(masked, text, bool(denials)) or _of_a_subject(masked, text, bool(denials))


def _without_in_message(text: str, value: str) -> list[Check]:
    """That the error message does not say something requires that there is one."""
    toned = pattern(_TONE).match(text)
    if not toned:
        return []
    tone = pb.TONE_ERROR if fullmatch("<error_message>", toned[1]) else pb.TONE_SUCCESS
    return [Check(message=Check.Message(tone=tone)), _text(value, pb.TEXT_MODE_ABSENT)]


def _in_a_part(masked: MaskedText, text: str, denied: bool) -> list[Check]:
    """Texts or a control in a list, a section or the dialog."""
    for form in (*_IN_A_PLACE, *_PART_HOLDS):
        said = fullmatch(form, text)
        if not said:
            continue
        part = pattern(r"^(?:页面[上中里]?的?)").sub("", said["part"])
        # "In the cart" is a place, and "in red" is not.
        english = fullmatch(r"<article> (?!.*<top|bottom|left|right>).+", part)
        chinese = pattern(rf"{re.escape(part)}[中里内]").search(text)
        place = form in _IN_A_PLACE and (english or chinese)
        known = part_named(part).kind or fullmatch(r"(?:<article> ?)?<dialog>", part)
        if not known and not (place and fullmatch(_TEXT, said["what"])):
            continue
        gone = bool(said["state"] and fullmatch("<hidden>", said["state"]))
        if quoted := fullmatch(_TEXT, said["what"]):
            values = masks(quoted[1])
            if denied and (len(values) > 1 or gone):
                return []
            mode = pb.TEXT_MODE_ABSENT if denied or gone else pb.TEXT_MODE_CONTAIN
            checks = [_about(masked, part, _text(masked.template(v), mode)) for v in values]
            return [check for (check,) in checks] if all(checks) else []
        if fullmatch(rf"(?:(?!<contains>).)+?{_KIND}", said["what"]):
            stated = _in_state(masked, said["what"], "hidden" if gone else "visible", denied)
            for check in stated:
                name = masked.written(bare(part))
                joined = f"{check.subject} in the {name}", f"{name}中的{check.subject}"
                check.subject = joined[not part.isascii() and not check.subject.isascii()]
            return stated
    return []


def names_a_part(text: str) -> bool:
    """Whether a sentence, as masked text, confines its claim to a part of the page."""
    parts = "|".join(f"part_{kind}" for kind in KINDS)
    return bool(pattern(f"<{parts}|dialog>").search(text))


def _on_the_page(masked: MaskedText, text: str, denied: bool) -> list[Check] | None:
    gone = fullmatch(_GONE, text)
    if said := gone or first_of(text, *_PRESENT_FORMS):
        values = masks(said[1])
        # "Does not show A and B" may mean either or both.
        if denied and (len(values) > 1 or gone):
            return []
        mode = pb.TEXT_MODE_ABSENT if denied or gone else pb.TEXT_MODE_CONTAIN
        return [_text(masked.template(value), mode) for value in values]
    if said := fullmatch(rf"{_PAGE} ?<matches> ?(§)", text):
        return [] if denied else [_text(masked.template(said[1]), pb.TEXT_MODE_REGEX)]
    plain = fullmatch(_UNQUOTED, text) if text == masked.text else None
    if plain and not pattern(rf"{_JOINT}|{_KIND}|<message|row|listed>|^\d+ ").search(plain[1]):
        return [_text(plain[1], pb.TEXT_MODE_CONTAIN)]
    return None


def _of_a_subject(masked: MaskedText, text: str, denied: bool) -> list[Check]:
    if said := fullmatch(rf"{_SOMEONE_SEES}(.+?{_KIND}){_ON_THE_PAGE}", text):
        return _in_state(masked, said[1], "visible", denied)
    if said := fullmatch(r"(.+?) ?(?:(?:is|be) )?<empty>", text):
        return _about(masked, said[1], _text(r"\S" if denied else r"^\s*$", pb.TEXT_MODE_REGEX))
    stated = fullmatch(rf"(.+?){_IS}({_STATE})(?:的?状态|的)?{_ON_THE_PAGE}", text)
    if stated:
        state = next((name for name in _STATES if fullmatch(f"<{name}>", stated[2])), "visible")
        return _in_state(masked, stated[1], state, denied)
    said = fullmatch(rf"(.+?)[中里上]? ?(<{'|'.join(_COMPARISONS)}>) ?{_VALUE}", text)
    if not said:
        return []
    mode = next(mode for verb, mode in _COMPARISONS.items() if fullmatch(f"<{verb}>", said[2]))
    if denied and mode != pb.TEXT_MODE_CONTAIN:
        return []
    check = _text(masked.template(said[3]), pb.TEXT_MODE_ABSENT if denied else mode)
    if fullmatch(r"(?:the )?<title>", said[1]):
        check.text.title = True
        return [check]
    if dialog := fullmatch(r"(?:<article> ?)?(<dialog>)(?:的?(?:内容|文字))?", said[1]):
        return _about(masked, dialog[1], check)
    return _about(masked, pattern(_VALUE_OF).sub("", said[1]), check)


def _in_state(masked: MaskedText, subject: str, state: str, denied: bool) -> list[Check]:
    condition = _OPPOSITES.get(state, "") if denied else state
    # "An error is shown" names no element, and its absence would prove nothing.
    named = pattern(rf"{_KIND}|§|. (?-i:[A-Z])").search(subject)
    # Nor is a dialog or a list an element, so it would always seem to be gone.
    if fullmatch(r"(?!.* <within> ).*<dialog|part_list|part_table|part_results>", subject) and (
        not pattern("<dropdown>").search(subject)
    ):
        return []
    if not condition or (condition in ("visible", "hidden") and not named):
        return []
    check = Check(state=Check.InState(condition=CONDITIONS.values[condition]))
    return _about(masked, subject, check)


def _about(masked: MaskedText, subject: str, check: Check) -> list[Check]:
    """The check with its subject, if that is a plain name for one element."""
    subject = bare(subject)
    unjoined = pattern(r"(?<=[a-z]) and (?!<article>)(?=(?-i:[a-z]))").sub(" ", subject)
    is_a_sentence = pattern(rf"{_JOINT}|{_OWN_VERB}").search(unjoined)
    if not subject or is_a_sentence or first_of(subject, _PAGE, _ADDRESS):
        return []
    # A "not" that was taken from inside or in front of the subject was part of its name.
    spaced = " ?".join(map(re.escape, subject.replace(" ", "")))
    written = re.search(spaced, masked.text)
    before = masked.text[: written.start()] if written else ""
    if not written or pattern(rf"(?:{_NOT}|已) ?$").search(before):
        return []
    check.subject = masked.written(written[0])
    return [check]


def _text(value: str, mode: pb.TextMode.ValueType) -> Check:
    return Check(text=Check.Text(value=value, mode=mode))
