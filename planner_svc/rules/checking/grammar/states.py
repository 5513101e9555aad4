"""Predicates on how a subject stands: on a page, open, in a state, shown, gone or empty."""

import re
from dataclasses import replace

from planner_svc.rules.checking.grammar import messages, places, rows, things, values
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import (
    Checks,
    Claim,
    Forms,
    either,
    some,
    state,
)
from planner_svc.rules.checking.grammar.positions import POSITION
from planner_svc.rules.checking.grammar.words import bare, ends, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1.check_pb2 import Check

FORMS = Forms()
_GONE = w.any_of(
    "disappearing, vanish(?:ed)?, go away, went away, gone away, removed, deleted, dismissed",
    "goes away, filtered out, excluded, 移[除出], 删除, 不见",
)
_OPENS = w.any_of("open(?:s|ed)?(?: up)?, 打开, 展开")
_CLOSES = w.any_of("close[sd]?, 关闭, 关掉, 收起")
_ARRIVES = w.any_of(
    "(?:re)?direct(?:s|ed)?(?: back)? to, (?:taken|brought|sent|forwarded|returned)(?: back)? to",
    "(?:navigat|mov|switch|return|go|went|chang|proceed)(?:e?s|e|ed)?(?: back| on)? to",
    "back (?:on|at|to), (?:land|arriv|end|stay|remain)(?:e?s|e|ed)?(?: up| back)? (?:on|at|in)",
    "reach(?:es|ed)?, on, at",
    "(?:跳转?|转|重定向|切换|返回|退回|导航)[到至回]?了?, 进入[到了]?, [回来]到了?, 停留?在, 留在",
    "[处位]于, 在, 打开了?",
)
_LEAVES = w.any_of("leaves?, left, (?:navigat|mov|redirect)(?:e?s|e|ed)? away from, 离开了?")
_STATES = {
    "disabled": "<disabled>|gr[ae]yed(?:-out)?|灰色?的?|变灰|灰显",
    "enabled": "<enabled>|点击|active",
    "unchecked": "<unchecked>|toggled\\soff|deselected|unselected|取消(?:勾选|选中)",
    "checked": "<checked>|(?:checked|ticked)\\soff|toggled\\son|勾上",
    "selected": "<selected>|active|激活",
    "focused": "<focused>|(?:gets?|receives?|have|gains?)\\s(?:the\\s)?focus",
}


def is_presence(predicate: str) -> bool:
    """Whether all that it says is that its subject is there, or is gone."""
    return bool(says(rf"(?:is )?(?:{w.SHOWN}|<hidden>|{_GONE}|{_OPENS}|{_CLOSES})?", predicate))


def _is_status(claim: Claim) -> bool:
    """Then "Closed" and 禁用 are its value, and no state of a control."""
    of_a_control = says(
        rf".*(?:{w.CONTROL}|{w.DIALOG})(?:['’]s|的)? (?:state|status|状态)", claim.subject
    )
    return bool(
        says(rf"(?:.* )?{w.STATUS}(?: (?:column|列)| (?:of|for)\s.+)?", claim.subject)
    ) and not (of_a_control or ends(w.LIST, claim.subject))


@FORMS.of(rf"{w.IS} (?!(?:empty|blank|shown|displayed|visible|空)$)(.+)")
def _status(found: re.Match[str], claim: Claim) -> Checks:
    described = w.starts(w.lower(rf"{w.SHOWN}|sorted|set|chang|updated|marked|gone"), found[1])
    return values.equal(found[1], claim) if _is_status(claim) and not described else []


@FORMS.of(rf"(?:is )?(?:(?P<leaves>{_LEAVES}) |(?>{_ARRIVES} ))(?P<page>.+)")
def _arrival(found: re.Match[str], claim: Claim) -> Checks:
    if claim.place or (claim.subject and not says(w.ADDRESS, claim.subject)):
        return []
    negated, words = claim.negated != bool(found["leaves"]), bare(found["page"])
    if claim.subject or says(r"(?:https?:/)?/\S*", words):
        return values.equal(words, Claim("url", negated=negated))
    words = w.after("上一[级层]的?(?=§)", words.removesuffix("上"))
    if ends("<part_form>", words) and not negated:
        return things.shown(words, Claim())
    if ends(w.DIALOG, words) and w.starts("打开", found.string):
        return things.shown(words, Claim(negated=negated))
    moved = not says(r"(?:is\s)?(?:on|at)\s.*|[在处位打返].*", found.string) or is_mask(words)
    name = places.page_named(words) or (rows.name_in(words) or words if moved else "")
    if w.starts("打开", found.string):
        name = name or rows.name_of_a(w.RECORD, words)
    vague = says(rf"{w.PAGE}|{w.ROW}|list|.*(?:page|screen|页面?)|{w.RECORD}", name) and not says(
        w.HOME, name
    )
    if not w.is_value(name) or vague or ends(f"{w.CONTROL}|{w.DIALOG}", words):
        return []
    return [Check(page=Check.Page(value=name), negated=negated)]


@FORMS.of(rf"(?:{w.IS} )?(?:(?P<closes>{_CLOSES})|{_OPENS})(?:的?状态)?")
def _opening(found: re.Match[str], claim: Claim) -> Checks:
    of_place = Claim(place=claim.place, negated=claim.negated != bool(found["closes"]))
    if ends(
        rf"{w.DIALOG}|<part_form|part_section|part_aside>|editor|list", claim.subject
    ) or w.mentions(w.DIALOG, claim.subject):
        return things.shown(claim.subject, of_place)
    name = places.page_named(claim.subject)
    if not name and found[0].endswith("opens") and is_mask(rows.name_in(claim.subject)):
        name = rows.name_in(claim.subject)
    if not (name or found["closes"] or claim.negated):
        # "The ticket is open" may give its status.
        kind = w.RECORD if found[0].endswith("opens") else f"{w.DOCUMENT}|note|post|file|thread"
        name = rows.name_of_a(kind, claim.subject)
    page = Check(page=Check.Page(value=name), negated=of_place.negated)
    return [page] if name and not claim.place else []


@FORMS.of(
    rf"(?:{w.IS} )?(?P<not>[不未]|没有?)?(?:已|被|可以?|能)?(?P<state>{'|'.join(_STATES.values())})"
    r"(?:的?状态|的)?"
)
def _in_state(found: re.Match[str], claim: Claim) -> Checks:
    subject = says(r"(.+?)(?:(?:['’]s)?\sstate|的?状态)?", claim.subject)
    if not subject or (ends(f"{w.DIALOG}|{w.LIST}", subject[1]) and not ends(w.FIELD, subject[1])):
        return []
    word, name = found["state"], subject[1]
    named = [each for each, source in _STATES.items() if says(source, word)]
    if word.lower() == "active":
        named = (
            ["selected"]
            if ends("<tab>|item", name)
            else ["enabled"]
            if ends("<button>", name)
            else []
        )
    elif (word in ("关闭", "打开") and ends(f"{w.PART}|页面?", name)) or (
        word in ("highlighted", "高亮") and ends("<field>", name)
    ):
        return []
    elif says("enabled|disabled|启用|禁用", word) and ends(
        "mode|notifications|模式|功能|通知", name
    ):
        # Its switch can be used whether it is on or off.
        named = ["checked" if named[0] == "enabled" else "unchecked"]
    elif named[0] == "selected" and ends("<toggle>", name):
        named = ["checked"]
    if not named or (found["not"] and claim.negated) or says(w.RECORD, name):
        return []
    if named[0] == "selected" and ends(w.CHOICES, places.name_of(claim.place)):
        chosen = rows.name_in(re.sub(r"(?i)^option\s|\s?(?:option|选项)$", "", name))
        return values.equal(chosen, replace(claim, subject=places.name_of(claim.place), place=""))
    negated = claim.negated or bool(found["not"])
    return [state(places.within(name, claim.place), named[0], negated=negated)]


@FORMS.of(r"is (?P<state>(?:un)?(?:ticked|checked))\s(?:as|for|under) (?P<column>.+)")
def _ticked_as(found: re.Match[str], claim: Claim) -> Checks:
    """The subject names a row, and the rest a column of boxes."""
    if not (claim.subject and w.is_name(column := bare(found["column"]))):
        return []
    subject = places.within(places.owned(column, claim.subject), claim.place)
    word = "unchecked" if found["state"].lower().startswith("un") else "checked"
    return [state(subject, word, negated=claim.negated)]


@FORMS.of(r"选中了? (?P<it>§.*)")
def _selects(found: re.Match[str], claim: Claim) -> Checks:
    is_one = not claim.subject and w.is_name(found["it"])
    return [
        state(places.within(found["it"], claim.place), "selected", negated=claim.negated)
    ] * is_one


@FORMS.of(rf"(?:is )?(?:{w.SHOWN}|{_OPENS}),? (?P<said>(?:{messages.SAYING} )?§)")
def _appears_saying(found: re.Match[str], claim: Claim) -> Checks:
    is_a_dialog = ends(w.DIALOG, claim.subject) and not is_mask(found["said"])
    speaks = is_a_dialog or (messages.is_message(claim.subject) and not w.is_chinese(found[0]))
    return (
        things.shown(f"{claim.subject} {found['said']}", replace(claim, subject=""))
        if speaks
        else []
    )


@FORMS.of(rf"(?:{w.IS} )?(?:(?P<gone><hidden>|{_GONE})|{w.SHOWN})(?:的?状态|的)?|is|")
def _presence(found: re.Match[str], claim: Claim) -> Checks:
    if not claim.subject or (found[0] == "is" and not claim.place):
        return []
    if not found[0] and not says(rf".*(?:漢|{places.LOCALISER})|§", claim.place):
        return []
    if says("nothing|nobody|no\\sone", claim.subject) and not claim.negated:
        return some(places.name_of(claim.place) or "list", negated=True)
    if found[0] == "is available" and ends(w.CONTROL, claim.subject):
        states = ("visible", "enabled") if claim.negated else ("enabled",)
        return either([state(claim.target, name, negated=claim.negated)] for name in states)
    gone = bool(found["gone"])
    if gone and says(f"{w.RECORD}|{w.ROW}", claim.subject):
        return []
    is_plain = says("is (?:shown|displayed)|loads", found[0]) and not (claim.place or claim.negated)
    if is_plain and (name := rows.name_of_a(w.DOCUMENT, claim.subject)) and not claim.only:
        return [Check(page=Check.Page(value=name))]
    if found[0] == "is listed" and w.is_literal(name := places.page_named(claim.subject)):
        claim = replace(claim, subject=name)
    formerly = claim.formerly or gone
    return things.shown(
        claim.subject, replace(claim, subject="", negated=claim.negated != gone, formerly=formerly)
    )


@FORMS.of(
    r"(?:is )?(?:added\sto|move[sd]?\sto|listed\sas\spart\sof|(?:添加|加入|移动?)[到至]?)\s?(.+)"
)
def _added(found: re.Match[str], claim: Claim) -> Checks:
    if claim.place or not w.is_name(found[1]) or w.mentions(POSITION + "|[顶底]部|最", found[1]):
        return []
    return things.shown(
        claim.subject, replace(claim, subject="", place=places.inside(bare(found[1])))
    )


@FORMS.of(rf"(?:{w.IS} )?(?:<empty>|cleared|emptied|left\s(?:blank|empty)|空白)(?:的?状态|的)?")
def _empty(_: re.Match[str], claim: Claim) -> Checks:
    return (
        things.shown(claim.subject, replace(claim, subject="", negated=not claim.negated))
        if messages.is_message(claim.subject)
        else values.empty(claim)
    )


@FORMS.of(
    r"is (?:(?:marked|flagged|highlighted|shown)\s(?:as\s)?)?(?:invalid|in\serror|with\san\serror)"
    r"|is\s(?:highlighted|marked|outlined)(?:\s(?:in\s)?red)?|标红|报错|校验失败"
)
def _invalid(_: re.Match[str], claim: Claim) -> Checks:
    if not claim.subject:
        return things.shown("error", claim)
    error = Check(subject=claim.target, error=Check.Error(), negated=claim.negated)
    return [error] if ends(w.FIELD, claim.subject) else []
