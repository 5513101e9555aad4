"""Checks that a message, a field's error or a dialog is there, or is not."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import places
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Checks, Claim, either, every, text
from planner_svc.rules.checking.grammar.words import bare, ends, is_value, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.language.sides import AT_THE_TOP
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.check_pb2 import Check

_ERROR = w.any_of("errors?, failure, validation(?: errors?)?, 错误, 报错, 失败, 校验(?:错误|失败)?")
_SUCCESS = w.any_of("success, confirmation, 成功")
_NOUN = w.any_of(
    "(?:(?:toast|flash|alert|warning|status|info|pop-?up|banner|notification) )?messages?",
    "toast(?: notification)?, notification, notice, alert, (?:warning )?banner, snack ?bar",
    "warning",
    "提示(?:信息|语|消息|文案|文字)?, 消息, 通知, 吐司, 警告, toast(?:提示)?",
)
_LOOKS = w.any_of("new, short, brief, inline, following, 一[条个则]")
MESSAGE = (
    rf"(?:{_LOOKS} )?(?:(?P<error>(?:red |红色的?)?{_ERROR}|red(?=\s)|红(?:色的?|字)(?=提示))|"
    rf"(?P<success>(?:green |绿色的?)?{_SUCCESS}|green(?=\s)|绿色的?(?=提示))|)"
    rf" (?:的?{_NOUN}|(?(error)(?:text|box|bar|信息)?|(?(success)(?:(?<=tion)|(?<=tion\s))|(?!))))"
)
SAYING = w.any_of(
    "saying, stating, reading, containing, confirming, asking, telling (?:me|the user), with, of",
    "(?:that|which) (?:says|reads|states|contains|confirms|asks), mentioning",
    "(?:with|containing) (?:the )?(?:text|message|words|question), 内容[为是]",
)
_ABOUT = w.any_of("about, regarding, concerning, mentioning, that mentions")
_SHORTEST_UNQUOTED = 4


def is_message(words: str) -> bool:
    return bool(says(MESSAGE, words))


def message(thing: str, claim: Claim) -> Checks | None:
    """None if the thing is no message."""
    quoted = r"(?P<said>§(?: (?:,|and|or|[、和与或]) §)*)"
    found = says(rf"{MESSAGE},? (?:{SAYING}|<named>)? {quoted}", thing) or says(
        rf"(?:一[条个])?(?:内容为)?{quoted} (?:的|as\san?\s)?{MESSAGE}框?", thing
    )
    if found:
        values, alternatives = w.items(found["said"])
        if alternatives and not claim.negated:
            return []
        checks = every(saying(value, claim, is_error=bool(found["error"])) for value in values)
        return checks + [c for each in checks for c in _not_opposite(found, each)]
    if found := says(rf"{MESSAGE}[:：] (?P<said>.+)", thing):
        return (
            saying(found["said"], claim)
            if w.is_literal(found["said"]) and not claim.negated
            else []
        )
    if found := says(rf"{MESSAGE}(?: {_ABOUT}\s(?P<about>.+))?", thing):
        about = bare(found["about"] or "")
        return [] if about and not is_value(about) else toned(found, claim, about)
    if found := says(
        rf"{MESSAGE} (?:{SAYING}(?<!of)(?<!with)\s|(?=(?-i:[A-Z])))(?P<said>.+)", thing
    ):
        return unquoted(found["said"], claim) if w.is_literal(found["said"]) else []
    if found := says(rf"(?:一[条个])?(?P<said>.*?漢.*?)的?{_NOUN}", thing):
        return unquoted(found["said"].strip(), claim)
    return None


def _not_opposite(said: re.Match[str], check: Check) -> Checks:
    """An error that says "X" is no success. Its words alone would not show that it is an error."""
    asks = w.mentions("confirmation", said["success"] or "")
    if not (said["error"] or said["success"]) or asks or not check.HasField("toast"):
        return []
    opposite = Check.Message(tone=pb.TONE_SUCCESS if said["error"] else pb.TONE_ERROR)
    return [Check(subject=check.toast.value, message=opposite, negated=True)]


def unquoted(said: str, claim: Claim) -> Checks:
    """What a message says, where the tester may have put it in other words."""
    if done := says(r"(漢{0,6}?)成功", said):
        about = "" if done[1] == "操作" else done[1]
        toned_as = says(MESSAGE, "success message")
        return toned(toned_as, claim, about) if toned_as and w.is_name(said) else []
    if says(MESSAGE, said):
        return message(said, claim) or []
    # 提示登录 asks for a log-in, and 登录成功 would do for it.
    vague = len(said) < _SHORTEST_UNQUOTED or w.starts("用户(?!名)|相应|对应|相关|正确|友好", said)
    unclear = w.mentions("§|[，,；;、或]|并且?|且", w.plain(said))
    return [] if vague or unclear or claim.negated else saying(said, claim)


def saying(value: str, claim: Claim, *, is_error: bool = False) -> Checks:
    if not claim.place:
        toast = Check(toast=Check.Toast(value=value))
        return [text(value, pb.TEXT_MODE_CONTAIN, negated=True) if claim.negated else toast]
    if field := field_of(claim.place, is_error=is_error):
        error = Check.Error(value=value, mode=pb.TEXT_MODE_CONTAIN)
        own = [Check(subject=field, error=error, negated=claim.negated)]
        # A hint or a warning stands there without being the field's error.
        beside = [text(value, pb.TEXT_MODE_CONTAIN, claim.place, negated=False)]
        is_titled = says(w.TITLE, field) and not (is_error or claim.negated)
        return either([own, beside]) if is_titled else own
    holder = places.container(claim.place)
    return [text(value, pb.TEXT_MODE_CONTAIN, holder, negated=claim.negated)] if holder else []


def toned(said: re.Match[str], claim: Claim, about: str = "") -> Checks:
    if claim.negated and claim.formerly and not claim.place and says("warning|警告", said[0]):
        return [Check(message=Check.Message(tone=pb.TONE_ERROR), negated=True, seen=True)]
    if not (said["error"] or said["success"]):
        return []
    at_the_top = says(
        r"top(?:\sof\sthe\s(?:page|screen))?|(?:页面)?顶部", places.name_of(claim.place)
    )
    if at_the_top and not claim.negated:
        anywhere = replace(claim, place="")
        return toned(said, anywhere, AT_THE_TOP) + (toned(said, anywhere, about) if about else [])
    if about and (claim.place or claim.negated):
        return []
    if claim.place:
        subject = places.name_of(claim.place)
        error = Check(subject=subject, error=Check.Error(), negated=claim.negated)
        return [error] if said["error"] else []
    tone = pb.TONE_ERROR if said["error"] else pb.TONE_SUCCESS
    return [Check(subject=about, message=Check.Message(tone=tone), negated=claim.negated)]


def field_of(place: str, *, is_error: bool) -> str:
    """The field at which a message stands, if the place is one."""
    name = places.name_of(place)
    if ends(w.DIALOG, name) or ends(f"{w.PART}(?<!栏)|{w.ROW}|{w.PAGE}", name):
        return ""
    under = places.is_beside(place) or w.starts("under", place)
    return name if ends(w.FIELD, name) or is_error or (under and not is_mask(name)) else ""


def dialog(thing: str, claim: Claim) -> Checks | None:
    """None if the thing is no dialog."""
    found = says(
        rf"(?:(?:{w.NAMED})?(?P<name>.*?) 的?)?(?:{w.OF_A_DIALOG} )?{w.DIALOG}"
        rf"(?: (?:{w.NAMED} )?(?P<title>§)|\s{w.NAMED}\s(?P<plain>.+)| {SAYING} (?P<said>§))?",
        thing,
    )
    if not found:
        return None
    before = "" if says(f"{w.OF_A_DIALOG}|(?-i:new)", found["name"] or "") else found["name"]
    name = found["title"] or found["plain"] or before or ""
    both = before and name != before
    if both or claim.place or (name and not is_value(name)):
        return []
    # A bare quotation after the noun is as often its question as its title.
    said = found["said"] or ""
    if found["title"] and not w.mentions(w.NAMED, thing) and not claim.negated:
        name, said = "", found["title"]
    shown = Check(dialog=Check.Dialog(value=name), negated=claim.negated)
    shown.seen = claim.negated and bool(name) and not is_mask(name)
    if not said:
        return [shown]
    return [] if claim.negated else [shown, *saying(said, replace(claim, place="in the dialog"))]
