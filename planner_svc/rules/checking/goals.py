"""Splits a goal that lists its steps into steps and their assertions."""

import re
from collections.abc import Iterator

from planner_svc.rules.checking.grammar import words as w
from planner_svc.rules.checking.grammar.compounds import VERIFY, Sentence
from planner_svc.rules.checking.grammar.rewording import FRAME
from planner_svc.rules.checking.sentences import refusal
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText, is_mask, masks
from planner_svc.rules.parsing.patterns import pattern, trim
from trodden_core.text import shorten
from trodden_core.v1.case_pb2 import Assertion, Step
from trodden_core.v1.planner_pb2 import SplitGoalRequest, SplitGoalResponse

_EXAMPLE = 'search for "lamp", open the first result, check that "Add to cart" is visible'
_MAX_PIECES = 8
"""Of one expectation. A longer one becomes several."""
_OUGHT = w.lower(
    w.any_of(
        "should, shouldn['’]t, must, ought to",
        "应该, 应当, 不应, 应(?=[能可有为是显出提跳看弹包不被已])",
    )
)
_EXPECTS = w.lower(
    w.any_of(
        "verify, assert, ensure, expect(?:s|ed|ing)?, make sure, (?:check|confirm|see) that",
        "预期, 期望, 断言, 确保",
    )
)
_STATES_A_FACT = w.lower(
    w.any_of(
        "is, are, was, were, gets, appears?, disappears?, shows, contains, says, opens, closes",
        "has, succeeds, fails, works, updates, changes(?= to), loads, becomes, remains, stays",
        "goes, drops, rises",
        "(?:成功|失败|消失|不再)(?!漢), 看到, 出现, 跳转到, 提示(?!框)",
        "(?:列表|页面|数据|弹窗)已?(?:刷新|更新|关闭)$",
    )
)
_JOINT = (
    r"\s?(?:[;，；。]|,(?!\d{3})|\.(?=\s)|->|→)+\s?(?:(?:<then>|but\b|但是?|so\sthat\b)[\s,]*)?"
    r"|(?<!must)(?<!should)\s(?-i:and\sthen|and|then|but|so\sthat|AND|THEN|And|Then)\s"
    r"|(?<!expect)(?<!able)\sto\s(?=verify|check|confirm|make\ssure|ensure|see\s(?:that|§))"
    r"|\s(?=(?:I|you|we)\sshould)|并且|而且|然后|并|且|但是?"
    r"|之?后(?=(?:(?!的)[^ -~]){0,6}?(?:应|能看|可以看|提示|显示|出现|弹出|跳转|验证|检查))"
)
_NUMBERED = r"(?<![^\s;])\d{1,2}(?:[.)]\s|[、）])(?=\D)"
_MARKER = r"(?:given|when|and|then|but|[-*•]|step\s\d{1,2}[.:]?)(?=\s)"
_AFTERWARDS = pattern(
    r"[,;]?\s(?:and\s)?after\s(?:which|that),?(?=\s)"
    r"|[,;.]\s(?:and\s)?(?:after|once)\s(?P<done>[a-z]+?)(?:ing|ed),"
    r"|[，；。](?P<did>[^ -~，；。]{1,4}?)(?:成功|完成?)?之?后[，]?"
)
_A_PAIR = "(?:(?!显示|应|的)漢){2,5}[为是].+"
_NAVIGATES = "(?:返回|回到|进入|打开|跳转).+[页面]"


class _UnclearError(Exception):
    """Its message says which part of the goal, and why."""


def split_goal(request: SplitGoalRequest) -> SplitGoalResponse:
    if len(request.goal) > MAX_LENGTH:
        return SplitGoalResponse(problem=f"a goal may have at most {MAX_LENGTH:,} characters")
    try:
        steps = _Goal(MaskedText(request.goal.replace("\n", "; "), request.variables)).steps()
    except _UnclearError as unclear:
        return SplitGoalResponse(problem=str(unclear))
    if not any(step.assertions for step in steps):
        problem = f"the goal checks nothing, so it could never fail; end it as in: {_EXAMPLE}"
        return SplitGoalResponse(problem=problem)
    return SplitGoalResponse(steps=steps)


class _Goal:
    """A goal cut into pieces at every joint. A step or an expectation is a run of them."""

    def __init__(self, masked: MaskedText) -> None:
        self._masked, self._text = masked, masked.text
        if w.starts("1[.)、）]", self._text):
            self._text = re.sub(_NUMBERED, "; ", self._text)
        self._text = re.sub(_AFTERWARDS, _unless_new, self._text)
        joints = pattern(_JOINT).finditer(w.plain(self._text))
        edges = [0, *(edge for joint in joints for edge in joint.span()), len(self._text)]
        self._spans = [
            (end - len(piece), end)
            for start, end in zip(edges[::2], edges[1::2], strict=True)
            if trim(piece := w.after(_MARKER, self._text[start:end].lstrip()))
        ]

    def steps(self) -> list[Step]:
        steps: list[Step] = []
        at = done = 0
        while at < len(self._spans):
            claim, length = self._expectation(at)
            if claim:
                steps = [*steps, *self._actions(done, at)] or [Step()]
                steps[-1].assertions.append(Assertion(sentence=claim))
                done = at + length
            elif self._was_meant_as_one(at, after_a_claim=0 < at == done):
                claim = self._claim(at, at + 1)
                raise _UnclearError(refusal(claim, Sentence(claim).unread))
            at += length
        return [*steps, *self._actions(done, at)]

    def _run(self, start: int, stop: int) -> str:
        return trim(self._text[self._spans[start][0] : self._spans[stop - 1][1]])

    def _piece(self, at: int) -> str:
        return self._run(at, at + 1)

    def _actions(self, start: int, stop: int) -> Iterator[Step]:
        for part in filter(None, clauses.split(self._run(start, stop)) if start < stop else ()):
            intent = self._masked.written(part)
            if len(part) > clauses.MAX_CLAUSE or not clauses.is_command(part):
                problem = f'cannot tell what to do for "{shorten(intent)}"'
                raise _UnclearError(f"{problem}; list the steps, as in: {_EXAMPLE}")
            yield Step(intent=intent)

    def _expectation(self, at: int) -> tuple[str, int]:
        """The longest run from there that compiles, and its length."""
        # A quotation or a name alone is one more value of an action.
        if self._acts(at) or (w.is_value(self._piece(at)) and not self._compiles(at, at + 1)):
            return "", 1
        if is_mask(self._piece(at)) or self._describes_a_new_record(at):
            return "", 1
        later = range(at + 1, min(at + _MAX_PIECES, len(self._spans)))
        end = next(filter(self._begins_anew, later), later.stop)
        stop = next((stop for stop in range(end, at, -1) if self._compiles(at, stop)), None)
        return (self._claim(at, stop), stop - at) if stop else ("", 1)

    def _describes_a_new_record(self, at: int) -> bool:
        """In 新建用户，姓名为甲，然后… the name is to be entered, and is not yet to be checked."""
        pieces = [self._piece(each) for each in range(len(self._spans))]
        others = [each for each, piece in enumerate(pieces) if not w.says(_A_PAIR, piece)]
        before = [pieces[each] for each in others if each < at][-1:]
        if at in others or not before or others[-1] < at:
            return False
        return bool(
            w.says("(?:(?!点击).)*(?:新[建增]|创建|[添增]加)一?(?:(?!保存|提交).)+", before[0])
        )

    def _compiles(self, start: int, stop: int) -> bool:
        # "After clicking Save," is a step that nothing else would take.
        claim = self._claim(start, stop)
        if w.starts(FRAME, MaskedText(claim).text) or not (sentence := Sentence(claim)).checks:
            return False
        # An unknown verb may be an action's.
        words = self._run(start, stop)
        return not sentence.guessed or bool(
            _unannounced(words) != words or w.mentions(f"{_OUGHT}|{_STATES_A_FACT}", words)
        )

    def _claim(self, start: int, stop: int) -> str:
        """Without the words that announce it, and with "it" as what was last named."""
        claim = _unannounced(self._run(start, stop))
        named = (masks(self._piece(at)) for at in range(start - 1, -1, -1))
        last = next(filter(None, named), [])
        if len(last) == 1 and (
            pronoun := w.starts(
                r"it(?=\s(?:is|has|no|dis|does|should|must|shows\sup|appears))|它", claim
            )
        ):
            claim = last[0] + claim[len(pronoun[0].strip()) :]
        return self._masked.written(claim)

    def _begins_anew(self, at: int) -> bool:
        piece, before = self._piece(at), self._text[: self._spans[at][0]]
        # One capitalised word may be the last of a list of values.
        listed = w.says(r"(?-i:[A-Z])\w+", piece) and not re.search("(?i)(then|[.;]) ?$", before)
        return (self._acts(at) and not listed) or _unannounced(piece) != piece

    def _acts(self, at: int) -> bool:
        piece = self._piece(at)
        words = w.plain(piece)
        if _unannounced(piece) != piece:
            return _ticks_or_confirms(words) and not self._compiles(at, at + 1)
        if w.starts(r"wait|等|[把将](?![会显跳])|(?:设置|修改|更改)(?![页按时人])", piece):
            return True
        if w.mentions(_OUGHT, words):
            return False
        if w.says(_NAVIGATES, piece):
            # 点击退出，返回登录页 ends in what the app does.
            return at == 0 or (at < len(self._spans) - 1 and not piece.startswith("跳转"))
        if w.is_chinese(piece):
            gesture = w.starts("(?:<lead_in>)?<tap|type|choose|visit|check|uncheck|clear>", piece)
            if gesture and not w.starts("漢漢(?:框|按钮|结果)|按.+排[序列]$", piece):
                return not (piece.startswith("跳转") and at)
            return clauses.is_command(piece) and not self._compiles(at, at + 1)
        sees = w.starts(r"(?:(?:i|you|we|(?:the\s)?user)\s)?(?:sees?|gets?|receives?)|in|on", piece)
        return not sees and not w.mentions(_STATES_A_FACT, words) and clauses.starts_clause(piece)

    def _was_meant_as_one(self, at: int, *, after_a_claim: bool) -> bool:
        """Whether a piece that is no check expects something, so that no action may take it in."""
        piece = self._piece(at)
        words = w.plain(piece)
        if w.mentions(f"{_OUGHT}|{_EXPECTS}", words):
            return True
        if _unannounced(piece) != piece:
            return not self._acts(at)
        if w.starts("wait|等", piece):
            return False
        # What a relative clause states only picks out the target.
        parts = re.split(r"\b(?:that|which|whose|where|until|if|when)\b|的", words)
        main = parts[-1] if w.is_chinese(piece) else parts[0]
        gesture = w.starts("<tap|type|choose>", piece)
        stated = w.mentions(_STATES_A_FACT, main) and not gesture
        return bool(stated) or (after_a_claim and not clauses.is_command(piece))


def _unless_new(when: re.Match[str]) -> str:
    """A joint in place of "after saving", if saving has been asked for."""
    verb = when["done"] or when["did"] or ""
    return "; " if verb.lower() in when.string[: when.start()].lower() else when[0]


def _unannounced(words: str) -> str:
    claim = w.after("(?:<lead_in>[,，]? ){1,3}(?=<verify>)", words)
    if not w.starts(VERIFY, claim) or w.starts(r"(?:\w+\s)?see(?!\sthat)", claim):
        return words
    return trim(w.after(r"to(?=\ssee)", w.after(VERIFY, claim))) or words


def _ticks_or_confirms(words: str) -> bool:
    """Whether "check" is said of a box, or "confirm" of a question, and no claim follows."""
    box = r"check\s(?:the\s)?(?:(?-i:[A-Z]).*|.*(?:§|box|option|out|in)(?:\s.*)?)"
    claims = f"that|whether|if|<contains|appears|visible|hidden|equals>|{_STATES_A_FACT}|{_OUGHT}"
    said = w.says(rf"(?:<lead_in> )*(?:{box}|(?:confirm|确认).*)", words)
    return bool(said) and not w.mentions(claims, words)
