"""Cuts an intent into clauses, and says what each one's verb asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from planner_svc.rules.matching import is_verb
from planner_svc.rules.wording import pattern, trim, whole, without_atoms
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import is_han, units

_VERBS = (
    *("long_press", "uncheck", "check", "flip", "type", "clear", "scroll", "swipe", "drag"),
    *("upload", "wait", "expand", "choose", "visit", "tap", "set"),
)
_VERB = f"<{'|'.join(_VERBS)}>"
_WHOLE_CLAUSE = "<start_app|go_back|refresh|screenshot|hide_keyboard>"
_JOINT = r"[,，;；。]+ ?(?:<then> ?)?|\. (?:<then> )?| ?<then> ?| ?(?:->|→) ?"


@dataclass(frozen=True)
class Clause:
    text: str
    """All its words but the lead-in and the context."""
    verb: str = ""
    """The grammar list that its verb is in, if it is in one."""
    rest: str = ""
    context: str = ""
    """Where it happens, when that is said before the verb."""


def split(text: str, labels: Sequence[str] = ()) -> list[str]:
    """Cuts where a new verb begins, but not inside a label such as "Save and close"."""
    written = (label[:200].replace("&", " and ") for label in labels)
    spelt = [" ".join(units(label)) for label in written if pattern(_JOINT).search(label)]
    parts, start = [], 0
    for joint in pattern(_JOINT).finditer(text):
        before, after = text[start : joint.start()], text[joint.end() :]
        if not (trim(before) and starts_clause(after)) or _is_context(before):
            continue
        if whole(r".*\b(?:press|tap|touch|drag)|<lead_in>|.*(?:最|稍|然|之|以|随|合|先)", before):
            continue
        if joint[0] in ("后", "再", "并", "且") and not is_command(before):
            continue
        seam = " ".join([*units(before)[-1:], *units(joint[0]), *units(after)[:1]])
        if not any(seam in label for label in spelt):
            parts.append(trim(before))
            start = joint.end()
    return [*parts, trim(text[start:])]


def starts_clause(text: str) -> bool:
    text = _without_lead_in(text[:200])
    if pattern(rf"{_WHOLE_CLAUSE}|<verify>|rotate\b|[在把将用从向往]|使用|(?:in|on) [^,]+, ").match(
        text
    ):
        return True
    return bool(_verb(text)) or _begins_with_verb(text)


def parse(text: str) -> Clause:
    text, context = _without_lead_in(text), ""
    fronted = whole(r"(?P<where>(?=[a-z])<within|beside|below> [^,]+), (?P<rest>.+)", text)
    if fronted and starts_clause(fronted["rest"]):
        context, text = fronted["where"], _without_lead_in(fronted["rest"])
    elif text.startswith(("在", "从")):
        context, text = _chinese_context(text)
    if text.startswith(("把", "将")) and not pattern("<becomes|type|drag|swipe>").search(text):
        # 把耳机加入购物车 becomes 加入购物车耳机, so that the verb comes first as elsewhere.
        verbs = [at for at in range(2, min(len(text), 120)) if starts_clause(text[at:])]
        if not verbs:
            return Clause(text, "tap", text, trim(context))
        text = text[verbs[0] :].removesuffix("了") + text[1 : verbs[0]]
    if parted := whole(r"(turn|switch|toggle) (.+) (on|off)", text):
        text = f"{parted[1]} {parted[3]} {parted[2]}"
    verb, rest = _verb(text) or ("", "")
    return Clause(text, verb, trim(rest.removeprefix("一下")), trim(context))


def _chinese_context(text: str) -> tuple[str, str]:
    """在…里点…: the place ends at the first verb that follows a word for a place, else the last."""
    starts = [
        at
        for at in range(2, min(len(text), 120))
        if is_han(text[at]) and not pattern("<field>").match(text, at)
        if pattern(rf"{_VERB}|[把将]").match(text, at) or _begins_with_verb(text[at : at + 8])
    ]
    ends_place = pattern(
        r"(?:<within|beside|below|field|multiline|dropdown|dialog>|页面?|§|[，,]) ?$"
    )
    placed = [at for at in starts if ends_place.search(text[1:at])]
    placed = [
        at for at in placed if not pattern("<field>").search(text, at, at + 5) or _verb(text[at:])
    ]
    at = next(iter(placed or [at for at in starts if _verb(text[at:])] or starts), 0)
    return (text[1:at], text[at:]) if at else ("", text)


def _verb(text: str) -> tuple[str, str] | None:
    """The grammar list of the longest verb that begins the text, and what follows it."""
    for said in (
        text,
        re.sub(r"^([A-Za-z]+?)(?:(?<=ss|ch|sh|go)es|s|(?<=[^t])ing)\b", r"\1", text),
    ):
        found = [(m.end(), verb) for verb in _VERBS if (m := pattern(f"<{verb}>").match(said))]
        if found:
            end, verb = max(found, key=lambda pair: pair[0])
            first = lexicon().terms(said[:40])[:1]
            # 点赞 and "check out" are words of their own, not a verb and its object.
            if first and first[0].concepts and len(first[0].text) > len("".join(units(said[:end]))):
                if first[0].text.startswith("".join(units(said[:end]))):
                    return None
            if (
                said is text
                or not said[end:].strip()[:1].islower()
                or text[0].islower()
                or " the " in text[: end + 8]
            ):
                return verb, said[end:]
    return None


def _without_lead_in(text: str) -> str:
    text = trim(text)
    lead_in = pattern(r"(?:<lead_in>[ ,，]*){1,4}").match(text)
    rest = text[lead_in.end() :] if lead_in else ""
    verb_follows = _verb(rest) or _begins_with_verb(rest) or rest.startswith(tuple("在把将用使向"))
    noun = whole(r"(?:first|next|user) .*", text) and not (_verb(rest) or ("", ""))[0] in (
        "tap",
        "visit",
        "type",
        "choose",
    )
    return rest if verb_follows and not noun else text


def _begins_with_verb(text: str) -> bool:
    terms = lexicon().terms(text[:60])
    return (
        bool(terms)
        and is_verb(terms[0])
        and "".join(units(text[:60])).startswith(terms[0].text)
        and text[:1].isalpha()
    )


def is_command(text: str) -> bool:
    return starts_clause(text) or any(map(is_verb, lexicon().terms(without_atoms(text))))


def _is_context(text: str) -> bool:
    if text.startswith(("在", "从")):
        return bool(whole(r".*(?:<within|beside|below>|页面?)", text)) and not pattern(
            "<tap|type>(?!框)"
        ).search(text)
    return bool(whole(r"(?=[a-z])<within|beside|below> .+", text))
