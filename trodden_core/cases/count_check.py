"""The check on how many rows, options or elements there are."""

import re

from trodden_core.cases.check_base import CheckKind, Observer, Reading, Subject, Variables, judged
from trodden_core.cases.operands import RELATION, RELATION_WORDS, Operand, some_of
from trodden_core.cases.rows import Rows, is_a_column, rows_of, texts_of
from trodden_core.cases.value_checks import holds, read_number
from trodden_core.datamodel.selectors import is_selector
from trodden_core.language.part_finder import says_empty
from trodden_core.language.phrases import speaks_of
from trodden_core.screens.contents import VALUES
from trodden_core.text import fold_lines, has_phrase
from trodden_core.text.negation import states, times_stated
from trodden_core.text.quantities import quantity
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1 import planner_pb2
from trodden_core.v1.screen_pb2 import Region

_PAGE_OF = re.compile(
    r"(?P<first>\d+) ?(?:-|to|至|到) ?(?:第 ?)?(?P<last>\d+)"
    r"\D{0,12}?(?:of|/|共) ?(?P<total>\d[\d,]*)"
)
_ON_THIS_PAGE = re.compile(r"\b(?:rows?|lines?|shown|displayed|visible|page)\b|[行页]|显示|\[")
_COUNTED = re.compile(r"[a-z]+(?= (?:in|of|on|for|under) )|[a-z]+$|(?<=的)[^的]+$|^[^的 -~]+$")
"""The noun of a subject, which stands before its place in English and after it in Chinese."""
_OF_THE_PAGE = re.compile(
    r"[a-z]+(?: (?:in|of|on|for) the [a-z]+)?|(?:[该这此]\w{1,3}的)?[^的 -~]{2,3}"
)
_ANY_ROWS = re.compile(r"(?:row|item|entrie|entry|record|result|line)s?|记录|结果|数据")
_CONTROLS = ("button", "link", "toggle", "tab", "image")


class CountCheck(CheckKind):
    """How many rows, options or elements there are, or how often a text is shown."""

    name = "count"
    seeks = planner_pb2.SOUGHT_MANY
    operands = (
        Operand("containing", "containing", "text", "Count only what has this text.", default=""),
        Operand("value", "value", "words", "The number."),
        RELATION,
    )

    def claim(self) -> str:
        count = self.check.count
        amount = f"{RELATION_WORDS.get(count.mode, '')}{count.value}"
        if not self.subject_words:
            return f'the page shows "{count.containing}" {amount} times'
        having = f' with "{count.containing}"' if count.containing else ""
        return f"the count of {self.subject_words}{having} is {amount}"

    async def read(self, app: Observer) -> Reading:
        count, text = self.check.count, app.values.shown(self.check.count.containing)
        if (wanted := _whole_number(app.values.shown(count.value))) is None:
            return Reading(False, "what is expected is no whole number")
        if not self.has_subject:
            if any(has_phrase(line, text) for line in app.screen.covered_lines):
                return Reading(False, "the text also lies behind a dialog or another element")
            times = sum(times_stated(line, text) for line in app.screen.lines)
            page = Rows(partial=app.screen.scrollable and not app.screen.whole_page)
            return self._judge(times, wanted, page, f"it is shown {times} times")
        subject = await app.subject()
        if not text and (value := self._captioned_count(subject)):
            if says_empty(value.text):
                return self._judge(0, wanted, Rows(), f'it reads "{value.text}"')
            return read_number(app, self.check.subject, value, count.value, count.mode)
        if (
            len(subject.parts) == 1
            and subject.elements
            and (options := subject.elements[0].options)
        ):
            own = [option for option in options if not text or states(option, text)]
            return self._judge(len(own), wanted, Rows(), f"it has {len(own)}: {some_of(own)}")
        gone = self.wants_it_gone and not (subject.parts or subject.doubt)
        rows = Rows() if gone else rows_of(self, app, subject)
        found = [texts_of(app, part) or [""] for part in rows.parts]
        unlisted = not (
            subject.parts or subject.none or gone or text or self.check.HasField("target")
        )
        if unlisted and self._names_no_owner(app):
            told = self._stated(app, [list(app.screen.lines)], of_rows=False)
            if len({each[1] for each in told}) == 1:
                return judged(holds(int(told[0][1]), count.mode, wanted), f'it says "{told[0][0]}"')
        one_text = len(found) == len(subject.elements) == 1 and not is_selector(self.check.subject)
        if one_text and not text and found[0][0].isdecimal():
            return read_number(app, self.check.subject, rows.parts[0], count.value, count.mode)
        if stated := self._stated(app, found, of_rows=bool(subject.regions)):
            if text or len(found) > 1 or len(stated) > 1:
                return Reading(False, f'what was found only tells of them: "{stated[0][0]}"')
            return judged(holds(int(stated[0][1]), count.mode, wanted), f'it says "{stated[0][0]}"')
        names = [texts[0] for texts in found if not text or any(states(t, text) for t in texts)]
        actual = f"there are {len(names)}: {some_of(names)}" if names else "there are none"
        reading = self._judge(len(names), wanted, rows, actual)
        total = self._total(app, len(found))
        if total and (text or holds(total, count.mode, wanted) != reading.held):
            pages = f'this page has {len(found)} of {total}; count its "rows", or check that text'
            return Reading(False, pages)
        return rows.failure or reading

    def _judge(self, found: int, wanted: int, rows: Rows, actual: str) -> Reading:
        """More rows cannot change the outcome once there are more than expected."""
        reading = judged(holds(found, self.check.count.mode, wanted), actual)
        enough = found > wanted or (
            found == wanted and self.check.count.mode == pb.RELATION_AT_LEAST
        )
        return reading if enough else rows.whole(reading)

    def _names_no_owner(self, app: Observer) -> bool:
        """As "comments" and "the comments of the post" do, which may be any that a page counts."""
        return bool(_OF_THE_PAGE.fullmatch(app.values.shown(self.check.subject)))

    def _stated(
        self, app: Observer, found: list[list[str]], *, of_rows: bool
    ) -> list[re.Match[str]]:
        """A row that says "4 comments" is not itself a comment."""
        words = fold_lines(app.values.shown(self.check.subject))
        noun = _COUNTED.search(words)
        if not noun or is_selector(words) or (of_rows and _ANY_ROWS.fullmatch(noun[0])):
            return []
        own = re.escape(re.sub("(?:ies|es|s|y|e)$", "", noun[0]))
        told = re.compile(rf"(?<![a-z\d.,])(\d{{1,9}}) ?[条个篇]?{own}(?:ies|es|s|y|e)?(?![a-z])")
        texts = dict.fromkeys(fold_lines(text) for each in found for text in each)
        return list({each[0]: each for text in texts for each in told.finditer(text)}.values())

    def _captioned_count(self, subject: Subject) -> Region | None:
        """As in "Topics: 5", or one row's cell under Topics."""
        only = subject.regions[0] if len(subject.regions) == 1 else Region()
        return only if only.kind in VALUES and not is_a_column(self, subject) else None

    def _total(self, app: Observer, shown: int) -> int:
        """Of a list that says it is one of several pages, unless only that page is counted."""
        if not _ON_THIS_PAGE.search(fold_lines(self.subject_words)):
            for found in filter(None, (_PAGE_OF.search(fold_lines(x)) for x in app.screen.lines)):
                total = int(found["total"].replace(",", "")[:12])
                if int(found["last"][:12]) - int(found["first"][:12]) + 1 == shown < total:
                    return total
        return 0

    def operand_problem(self, values: Variables) -> str | None:
        count = self.check.count
        if not (self.has_subject or count.containing):
            return 'a count assertion needs a "target" or "containing"'
        wanted = _whole_number(count.value)
        if wanted is None and "${" not in count.value:
            return f'a count is a whole number, not "{count.value}"'
        if wanted == 0 and count.mode in (pb.RELATION_AT_LEAST, pb.RELATION_LESS_THAN):
            return "no count is less than 0, so the assertion would test nothing"
        return None

    @property
    def negative(self) -> bool:
        count = self.check.count
        wanted = _whole_number(count.value)
        return holds(0, count.mode, 1 if wanted is None else wanted) != self.check.negated

    @property
    def wants_it_gone(self) -> bool:
        """No Delete button is a count of 0, though no list may be the wrong page."""
        of_controls = speaks_of(self.check.subject, *_CONTROLS, fixed=True)
        return self.negative and of_controls and not is_selector(self.check.subject)


def _whole_number(text: str) -> int | None:
    found = quantity(text)
    return (
        int(found.amount) if found and 0 <= found.amount < 10**12 and not found.amount % 1 else None
    )
