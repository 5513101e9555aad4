"""The check on how many rows, options or elements there are."""

import re

from trodden_core.cases.check_base import CheckKind, Observer, Reading, Subject, Variables, judged
from trodden_core.cases.operands import RELATION, RELATION_WORDS, Operand, some_of
from trodden_core.cases.rows import Rows, content_lists, is_a_column, rows_of, texts_of
from trodden_core.cases.stated_counts import counts_any_rows, names_no_owner, stated_counts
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
            scrolls = app.screen.scrollable and not app.screen.whole_page
            page = Rows(partial=scrolls or any(each.partial for each in content_lists(app)))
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
        if stated := self._stated(app, subject, rows, found, wanted):
            return stated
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

    def _stated(
        self, app: Observer, subject: Subject, rows: Rows, found: list[list[str]], wanted: int
    ) -> Reading | None:
        """Where the page gives the number. A row that says "4 replies" is not itself a reply."""
        count, words = self.check.count, app.values.shown(self.check.subject)
        if is_selector(self.check.subject):
            return None
        of_controls = speaks_of(words, *_CONTROLS, fixed=True)
        one_text = len(found) == len(subject.elements) == 1 and not count.containing
        if one_text and found[0][0].isdecimal() and not of_controls:
            return read_number(app, self.check.subject, rows.parts[0], count.value, count.mode)
        known = subject.parts or subject.none or self.check.HasField("target")
        if not (known or count.containing or self.wants_it_gone) and names_no_owner(words):
            told = stated_counts(words, app.screen.lines)
            if len({each.number for each in told}) > 1:
                return None
            told = [each for each in told if each.plain][:1]
        elif subject.regions and counts_any_rows(words):
            return None
        else:
            told = stated_counts(words, (text for texts in found for text in texts))
        if not told:
            return None
        if count.containing or len(found) > 1 or len(told) > 1 or not told[0].plain:
            return Reading(False, f'what was found only tells of them: "{told[0].phrase}"')
        return judged(holds(told[0].number, count.mode, wanted), f'it says "{told[0].phrase}"')

    def _captioned_count(self, subject: Subject) -> Region | None:
        """As in "Topics: 5", or one row's cell under Topics."""
        only = subject.regions[0] if len(subject.regions) == 1 else Region()
        return only if only.kind in VALUES and not is_a_column(self, subject) else None

    @property
    def of_this_page(self) -> bool:
        """It counts the rows that have been loaded, however many there may be."""
        return bool(_ON_THIS_PAGE.search(fold_lines(self.subject_words)))

    def _total(self, app: Observer, shown: int) -> int:
        """Of a list that says it is one of several pages, unless only that page is counted."""
        if not self.of_this_page:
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
