"""Reads a clause that refers to the one before it: by a pronoun, "with", or words left out."""

from dataclasses import replace

from planner_svc.rules.checking.grammar import clauses, messages, places, rows, states, things
from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.claims import Claim
from planner_svc.rules.checking.grammar.clauses import Clause
from planner_svc.rules.checking.grammar.numbers import WHOLE
from planner_svc.rules.checking.grammar.words import after, ends, says
from planner_svc.rules.parsing.masked_text import is_mask
from trodden_core.v1 import check_pb2 as pb

_BEGINS_ANEW = "提示|弹出|跳转|返回|进入|报错"
"""A message or a new page is no part of what the last clause spoke of."""
_COUNTED_TO = "(?:第|最后|倒数).+"


def first(text: str) -> Clause | None:
    return clauses.read(text) or _verbless(text)


def following(text: str, joint: str, last: Clause, place: str) -> Clause | None:
    """`joint` is the conjunction before it, and `place` one that holds for the whole sentence."""
    if joint in ("with", "including"):
        return _attached(text, last)
    if joint == "其中" and w.starts(w.HOLDS, text):
        return _attached(after(w.HOLDS, text), last)
    if not joint and last.checks[-1].HasField("count") and (named := _names(text)):
        return _attached(named, last)
    if elided := says(r"(.+?)\s(?:is|are|does|do|should)(\snot|n['’]t)?(?:\stoo)?", text):
        said = f"{elided[1]} is {'not ' * bool(elided[2])}{after('is', last.predicate) or 'shown'}"
        return None if last.holds else clauses.read(said, last.claim.place)
    counted = says(rf"ha(?:s|ve)\s{WHOLE}\s([a-z]+)", last.predicate)
    if counted and says(rf".+\sha(?:s|ve)\s{WHOLE}", text):
        text = f"{text} {counted[1]}"
    if w.starts("(?:分配|指派)给", text) and "的" in last.claim.subject:
        return _of_the_topic(f"{text[:3]}为{text[3:]}", last)
    if owned := says(r"(?:its|their|whose|其|它的) (.+)", text):
        return _of_the_topic(owned[1], last)
    if pronoun := w.starts("it|they|which|它们?", text):
        return _continued(text[pronoun.end() :], _referent(last), joint, last)
    if text.startswith("no ") and not text.startswith("no longer "):
        return clauses.read(text, place) or _contrasted(text, last)
    if denied := says("(?:not|不是) (.+)", text):
        return _contrasted(denied[1], last)
    clause = _continued(text, _carried(text, last), joint, last) or _same_owner(text, last)
    clause = clause or clauses.read(text, place)
    return clause or (None if joint == "or" or is_mask(text) else _verbless(text))


def _verbless(text: str) -> Clause | None:
    """A quotation, a message or a count may stand alone."""
    if w.starts(r"an?\s|no\s", text):
        return clauses.read(f"there is {text[0].lower()}{text[1:]}")
    thing = w.bare(text)
    told = (messages.is_message(thing) or w.mentions("§", thing)) and messages.message(
        thing, Claim()
    )
    alone = is_mask(text) or told or rows.counted(thing, Claim())
    checks = things.shown(text, Claim()) if alone else []
    return Clause(checks, Claim(), "is shown") if checks else None


def _names(text: str) -> str:
    """The text if it only lists names, as after "there are two results:"."""
    named = after("分别[是为]|[是为即]|namely", text)
    members = w.items(named)[0]
    marked = named != text or w.is_literal(named[:1])
    listed = members and marked and all(map(rows.name_in, members))
    return named if listed and not clauses.read(named) else ""


def _holder(last: Clause) -> str:
    """What the last clause showed something in."""
    return places.name_of(last.claim.holder if last.holds else last.claim.place)


def _topic(last: Clause) -> str | None:
    """The thing that the last clause brought up. Empty for the page, and None if there is none."""
    check, in_chinese = last.checks[-1], w.is_chinese(last.predicate + last.claim.place)
    kind = check.WhichOneof("kind")
    if check.negated or last.claim.negated or check.text.mode == pb.TEXT_MODE_ABSENT:
        return None
    if kind == "dialog" or ends(w.DIALOG, check.subject):
        return "弹窗" if in_chinese else "dialog"
    if kind in ("page", "url", "toast", "message") or check.text.title:
        return ""
    if kind == "count" and w.starts(r"is\sthe\sonly", last.predicate):
        return places.within("first row", last.claim.place)
    if kind == "count":
        return _holder(last) or check.subject
    if kind == "row":
        return check.row.cells[0].value
    if check.text.mode == pb.TEXT_MODE_CONTAIN and not ends(w.ROW, check.subject):
        row = places.row_of(check.text.value, in_chinese=in_chinese)
        return places.within(row, places.inside(check.subject))
    return check.subject or None


def _referent(last: Clause) -> str | None:
    """What "it" stands for."""
    check = last.checks[-1]
    if check.HasField("state") or (check.HasField("dialog") and not check.negated):
        return check.subject or "dialog"
    if last.claim.subject:
        return last.claim.target
    return check.text.value or check.toast.value or _topic(last)


def _carried(text: str, last: Clause) -> str | None:
    """The subject that a clause goes on with if it has none of its own."""
    check, holder = last.checks[-1], _holder(last)
    if check.HasField("dialog"):
        return None if check.negated else _topic(last)
    if check.HasField("page") or (check.HasField("url") and not last.claim.subject):
        return None
    if w.is_chinese(text):
        anew = w.mentions(_BEGINS_ANEW, text) and not ends(w.DIALOG, holder)
        if anew or check.count.value == "0":
            return None
        # In 保存按钮置灰，显示“甲” it is the page that shows it.
        shows = w.mentions(w.HOLDS, text) and not w.starts("不?(?:包[含括]|含有)", text)
        if shows and not last.holds:
            lists = (name for name in (holder, last.claim.subject) if ends(w.LIST, name))
            return next(lists, None)
    return (holder if last.holds else last.claim.target) or None


def _continued(text: str, subject: str | None, joint: str, last: Clause) -> Clause | None:
    """Another predicate for a subject from before."""
    has_a_verb = w.starts("[a-z]+s|should|must|is|are|do|can|漢+", text)
    # "Is not A and B" may deny both, either, or only the first.
    unclear = last.claim.negated and (joint == "or" or not (has_a_verb or joint == "but"))
    if subject is None or unclear:
        return None
    subject = "every " * last.claim.each + subject
    if clause := clauses.continued(subject, text):
        return clause
    # Without a verb it is a state or a place, and never a value.
    clause = None if w.is_chinese(text[:1]) else clauses.continued(subject, f"is {text}")
    is_a_value = clause and any(
        check.HasField("number") or (check.text.value and check.text.value in text)
        for check in clause.checks
    )
    return None if is_a_value and not w.starts(f"{places.PREPOSITION}|set|equal", text) else clause


def _contrasted(thing: str, last: Clause) -> Clause | None:
    """What follows "but not"."""
    if last.claim.negated:
        return None
    claim = replace(last.claim, negated=not thing.startswith("no "), only=False)
    of_things = last.holds or states.is_presence(last.predicate)
    is_a_predicate = says(r"(?-i:[a-z]+)|(?:in|on|under)\s.+", thing) or not of_things
    if last.claim.subject and not last.holds and is_a_predicate:
        own = last.claim.subject if w.starts("in|on|under", thing) else last.claim.target
        return clauses.continued(own, f"is not {thing}")
    claim = replace(claim, subject="", place=places.inside(_holder(last)))
    checks = things.shown(thing, claim)
    return Clause(checks, claim, "is shown") if checks else None


def _attached(text: str, last: Clause) -> Clause | None:
    """What comes after "with" or "including" belongs to the topic."""
    if (topic := _topic(last)) is None:
        return None
    how = r"selected|checked|enabled|disabled|first|last|at\sthe\stop|on\stop|listed|shown"
    if stated := says(rf"(.+?)\s({how})", text):
        return clauses.read(f"{stated[1]} is {stated[2]}", places.inside(topic))
    checks = things.shown(text, Claim(topic or "page", places.inside(topic)))
    return Clause(checks, Claim(topic), f"has {text}") if checks else None


def _of_the_topic(text: str, last: Clause) -> Clause | None:
    owner = says(r"(.+?)(?:['’]s\s|的).+|.+?\sof\s(.+)", last.claim.subject)
    topic = (owner[1] or owner[2]) if owner and not last.holds else _topic(last)
    if not topic:
        return None if topic is None else clauses.read(text)
    return clauses.read(f"{topic}的{text}" if w.is_chinese(text[:1]) else f"{topic}'s {text}")


def _same_owner(text: str, last: Clause) -> Clause | None:
    """In 甲的库存为3，单价为5 the second caption is of the same thing."""
    of_its_own = f"{w.PAGE}|{w.TITLE}|{w.ADDRESS}|总|合计|共"
    if not says("(?:(?!的)漢){2,5}?(?:仍|也|应)?(?:显示)?[为是].+", text) or w.starts(
        of_its_own, text
    ):
        return None
    check, holder = last.checks[-1], _holder(last)
    if says(_COUNTED_TO, text):
        listing = says(f"(.+?)[中的]*{_COUNTED_TO}", last.claim.subject)
        return clauses.read(listing[1] + text) if listing else None
    if check.HasField("count"):
        row = places.within("第一行", places.inside(holder))
        return clauses.read(f"{row}的{text}") if check.count.value == "1" else None
    if not last.holds:
        return _of_the_topic(text, last) if "的" in last.claim.subject else None
    return _of_the_topic(text, last) if ends(w.LIST, holder) or check.HasField("row") else None
