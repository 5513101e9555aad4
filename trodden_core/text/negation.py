"""Tells whether a line states a phrase or denies it, in English and Chinese.

A text here is one line, or one row with a line break between its cells. The patterns read it as
`fold_lines` gives it: in lower case, with every quote and apostrophe as `"`.
"""

import re

from trodden_core.text import fold_lines, is_whole, phrase_spans

_REACH = 160
_NOT = (
    r'not(?! only| just| all| every| one| a single)|[a-z]+n"t|cannot|never|no longer'
    r"|unable to|yet to|fail(?:ed|s|ure)? to|refused to|without|with no"
)
_NONE = r"no(?![.-]| ?[#\d])|none|nothing|nobody|zero|neither|nor|not (?:all|every|one|a single)"
_ZERO = r"(?:^ ?|(?<=with )|(?<=found )|(?<=have )|(?<=has ))0(?:/\d+)?(?= )"
_NEGATOR = re.compile(rf"(?<![a-z-])(?:(?P<verbal>{_NOT})|{_NONE})(?![a-z])|{_ZERO}")
_CLAUSE_END = re.compile(
    r"[;!?()\[\]|·•—。、…]|[,:](?!\d)|(?<!\d)[,:]|\.(?![a-z\d])| [-/] "
    r"|\b(?:and|but|however|because|since|so|although|though|while|until|unless|if|when|whether"
    r"|after|before|due to|please|therefore|then|instead)\b|但|而|因为|由于|所以|因此|请(?![求勿])"
)
_AUXILIARIES = re.compile(
    r'(?: (?:be|been|being|yet|get|got|a|an|the|any|very|quite|in|on|[a-z]+ly))* ?"?'
)
_PLACE = re.compile(r" (?:on|in|at|from|by)\b")
_NEW_PREDICATE = re.compile(r" (?:was|were|is|are|has|will|have been|with)\b")
_REPORTED = re.compile(r"^(?: [a-z]+){1,2} that (?:it|the|your|this|they)\b")
"""As in "could not confirm that it was saved"."""
_COMMAND = re.compile(r' ?(?:do not|don"t|never)')
_PREFIX = re.compile(r"(?<![a-z])(?:non|un|in|not|de|dis)-$")
_UNFINISHED = re.compile(r'(?:\b(?:not|be|been|to|cannot)|n"t|(?<!\w)[不未]|无法|未能)\n')

_HAN_NEXT_TO = re.compile(
    r"(?:[不未没无非勿]|(?<![\d.])0 ?[个条项件])"
    r"(?:[被予可曾太是够能会再有经]|完全|全部|成功|正常|任何)* ?$"
)
_HAN_CLAUSE = re.compile(
    r"(?:无法|[未没不]能|没有|没法|[尚并还暂从均都][未没]|暂无|不[会再予]|不存在|[未没](?:找到|发现|被)"
    r"|[找搜查]不到)[^已 ]*(?: ?[^已 \u3400-\u9fff]* ?)$"
)
_HAN_BEFORE_RESULT = re.compile(r"(?:未(?![来知读])|没|(?<![\d.])0 ?[个条项件])[^已 的]{1,6}$")
_HAN_RESULT = re.compile("成功|完成|完毕|通过|生效")

_ANSWERED_NO = re.compile(r" ?[:?] ?(?:no|false|none|never|not yet|否|无)(?= ?(?:$|[\n.,;。)]))")
_NO = "no|false|never|not yet|否|从未"
_NO_IN_NEXT_CELL = re.compile(
    rf"(?: at| on)? ?[:?]?(?:\n(?P<word>{_NO}|failed|失败|未通过)|\s?[✗✘❌]\ufe0f?(?: (?:{_NO}))?)"
    r"(?=$|\n(?!yes$|是$))"
)
_COUNTED_ZERO = re.compile(r"(?:数量?)?(?: ?[:(] ?| )?0(?: ?[个条项件])?(?= ?(?:$|[\n,;。)]|\.\D))")
_NONE_OF = re.compile(r":? ?0(?: of |/| ?[个条项件]| [a-z]+s\b)| (?:nothing|none|no [a-z]+s)\b")
_MISSING = re.compile(
    r'"? ?(?:(?:(?:is|was|were) )?not found|(?:could ?n[o"]t|cannot) be found|does ?n[o"]t exist'
    r"|不存在|未找到)"
)
_FAILED = re.compile(r" (?:(?:has |was )?(?:failed|unsuccessful))\b|-free\b|失败|[不未]成功|不了")
_DONE = re.compile(r"ed$|sent$|成功|^已")

_SENTENCE_END = re.compile(r"[\n.,;:!?。()]| - ")
_UNREAL = re.compile(
    r"\b(?:be|being) (?:[a-z]+ly )?$|\b(?:if|once|until|unless|whether) (?:(?!then)[a-z]+ ){0,5}$"
    r"|(?:才[能可会算]?|[即方]可|将[会被]|如果|若|是否|正在|等待)[^已 ]{0,4}$"
)
_IN_PART = re.compile(
    r"(?:\b(?:almost|nearly|hardly|barely|partly|partially|half|previously|formerly)[ -]"
    r"|\b(?:pre|semi)-|部分|差一?点就?|几乎|即将|(?<![招接对期款])待)$"
)
_GROUPED = re.compile(r"(?<![\d.,:/#-])\d{1,3}(?: \d{3})+(?![\d:/-])")
_ONLY_THEN = re.compile(r"[之以]?[后前]|时(?!间)|才|与否|[吗么]")

_HOLDS_NEGATION = re.compile(rf"(?<![a-z-])(?:{_NOT}|{_NONE})(?![a-z])|无法|未能|没有|不能|失败")
_HAN_NEGATION = re.compile("[不没]|未(?![来知])|暂无")
_NONE_AT_ALL = re.compile(
    r"(?:(?<![a-z-])(?:no|zero|without(?: any)?) "
    r"|(?<![\d.,:/-])0 ?[个条项]? ?|(?:没有|无)(?:任何)?)$"
)
_ONLY_NOT = re.compile(r" ?(?:not (?:yet )?|尚?未|不)")
_PLURAL = re.compile(r"e?s\b")


def states(text: str, phrase: str) -> bool:
    """Whether the text holds the phrase whole, somewhere that it does not deny it."""
    return times_stated(text, phrase) > 0


def times_stated(text: str, phrase: str) -> int:
    folded = fold_lines(text)
    spans = phrase_spans(folded, phrase)
    doubts = (is_denied, is_yet_to_be, _may_cut_a_number)
    return sum(not any(doubt(folded, *span) for doubt in doubts) for span in spans)


def may_state(text: str, phrase: str) -> bool:
    """Whether the phrase cannot be called absent. It errs towards yes.

    A plural counts, and so does "Could not delete Fern" for "Fern". Only a count of none
    ("0 errors") and a bare opposite ("Not saved") do not.
    """
    folded, wanted = fold_lines(text), fold_lines(phrase).replace("\n", " ")
    if not wanted or wanted not in (flat := folded.replace("\n", " ")):
        return False
    for found in re.finditer(f"(?={re.escape(wanted)})", flat):
        start, end = found.start(), found.start() + len(wanted)
        if wanted[-1].isalpha() and (plural := _PLURAL.match(folded, end)):
            end = plural.end()
        if is_whole(folded, start, end) and not is_ruled_out(folded, start, end):
            return True
    return False


def is_a_bare_no(text: str) -> bool:
    return bool(re.fullmatch(_NO, fold_lines(text)))


def is_an_answer_of_no(text: str) -> bool:
    """As a cell says No, or shows a cross."""
    return bool(re.fullmatch(rf"(?:[✗✘❌]\ufe0f? ?)?(?:{_NO}|未通过)?", fold_lines(text)) and text)


def is_negated(text: str) -> bool:
    """Whether it holds a negation anywhere."""
    folded = fold_lines(text)
    return bool(_HOLDS_NEGATION.search(folded) or _HAN_NEGATION.search(folded))


def is_denied(folded: str, start: int, end: int) -> bool:
    """Whether the clause around a part of a folded text says that it is not so."""
    part = folded[start:end]
    if _HOLDS_NEGATION.search(part):
        return False
    if _ANSWERED_NO.match(folded, end) or _MISSING.match(folded, end):
        return True
    if part[-1].isalpha() and (_FAILED.match(folded, end) or _is_answered_no(folded, part, end)):
        return True
    if _DONE.search(part) and (_NONE_OF.match(folded, end) or _COUNTED_ZERO.match(folded, end)):
        return True
    before = clause_before(folded, start)
    if _PREFIX.search(before) or _HAN_NEXT_TO.search(before) or _HAN_CLAUSE.search(before):
        return not part.startswith("已") or bool(_HAN_NEXT_TO.search(before))
    if _HAN_RESULT.search(part) and _HAN_BEFORE_RESULT.search(before) and "已" not in part:
        return True
    return any(_reaches_the_end(before, negator) for negator in _NEGATOR.finditer(before))


def _is_answered_no(folded: str, part: str, end: int) -> bool:
    """In a longer row, or beside a cross that may delete it, a name is not what is answered."""
    if not (answer := _NO_IN_NEXT_CELL.match(folded, end)):
        return False
    return bool((answer["word"] and folded.count("\n") == 1) or _DONE.search(part) or "已" in part)


def is_yet_to_be(folded: str, start: int, end: int) -> bool:
    """Whether an outcome is only a condition, a promise or a part: "will be saved", 部分成功."""
    if _IN_PART.search(folded, max(0, start - _REACH), start) and not folded[start].isdigit():
        return True
    if not _DONE.search(folded[start:end]):
        return False
    before = _SENTENCE_END.split(folded[max(0, start - _REACH) : start])[-1]
    return bool(_UNREAL.search(before) or _ONLY_THEN.match(folded, end))


def _may_cut_a_number(folded: str, start: int, end: int) -> bool:
    """A space may group thousands, so "250 miles" may be the end of "7 250 miles"."""
    offset = max(0, start - _REACH)
    grouped = (each.span() for each in _GROUPED.finditer(folded, offset, end + _REACH))
    return any(first < edge < last for first, last in grouped for edge in (start, end))


def is_ruled_out(folded: str, start: int, end: int) -> bool:
    """Whether the text says that there are none of a part, or says nothing but "not" of it."""
    before = clause_before(folded, start)
    if _HOLDS_NEGATION.search(folded[start:end]) and not before.strip()[-1:].isdigit():
        return False
    if _NONE_AT_ALL.search(before):
        return True
    if folded[end - 1].isalpha() and folded[end : end + 1] != " ":
        counted = _COUNTED_ZERO.match(folded, end) or _ANSWERED_NO.match(folded, end)
        if counted and folded[end - 1] in "s误败常":
            return True
    alone = folded[end : end + 1] in ("", "\n", ".", "。", "!")
    return alone and bool(_ONLY_NOT.fullmatch(before))


def clause_before(folded: str, start: int) -> str:
    """The clause up to this place, without any quotation that ends in it."""
    before = folded[max(0, start - _REACH) : start]
    before = _UNFINISHED.sub(lambda found: found[0][:-1] + " ", before).rpartition("\n")[2]
    before = re.sub(r'(?<![a-z])"[^"]*"(?![a-z])', "_", before)
    ends = [found.end() for found in _CLAUSE_END.finditer(before)]
    return before[ends[-1] if ends else 0 :]


def _reaches_the_end(clause: str, negator: re.Match[str]) -> bool:
    between = clause[negator.end() :]
    if _AUXILIARIES.fullmatch(between):
        return True
    # "Do not share the code 4821" gives the code.
    if (command := _COMMAND.match(clause)) and command.end() == negator.end():
        return False
    if negator["verbal"] and _REPORTED.search(between):
        return True
    if negator["verbal"]:
        return not (_NEW_PREDICATE.search(between) or _PLACE.search(between))
    # "No files in the folder were saved" has come back to its verb.
    return not _PLACE.search(between) or bool(_NEW_PREDICATE.search(between))
