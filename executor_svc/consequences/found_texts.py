"""Tells whether passing checks saw new text, an error, or the app's answer to a failed request."""

from collections.abc import Iterator

from executor_svc.checks.tones import is_error, is_success
from executor_svc.consequences.episode import LAST, Episode, Line
from trodden_core.cases.check_base import names_a_region
from trodden_core.cases.checks import kind_of, with_alternatives
from trodden_core.language.phrases import complaints
from trodden_core.text import has_phrase
from trodden_core.v1 import check_pb2
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.result_pb2 import CheckResult

_SAME_MOMENT_MS = 100
"""An exception is reported a little after what its own handler has drawn."""


def expected_text(episode: Episode, check: Check) -> str:
    named = not names_a_region(check.target) or check.HasField("state")
    words = kind_of(check).expected_text or check.target.selector.name * named
    return episode.run.values.shown(words)


def finds_something_new(episode: Episode) -> bool:
    """A check of looks or of a change cannot be shown to have held before."""
    return any(
        not result.weak
        or kind_of(result.check).compares_pixels
        or result.check.reaction == check_pb2.REACTION_CHANGE
        for result in episode.results
    )


def new_findings(episode: Episode) -> Iterator[Line]:
    """The texts that its positive checks found, and that had not been there."""
    for result in _positive(episode):
        if not result.weak:
            yield from _found(episode, result)


def finds_text_since(episode: Episode, since: float) -> bool:
    """A control's state does not tell when it came about, unless its label came with it.

    A handler may announce its work before it throws, so its message proves nothing.
    """

    def earliest(check: Check, line: Line) -> float:
        announces = check.HasField("toast") or check.HasField("message")
        late = announces or is_success(line.text, episode.end.screen)
        return since + (_SAME_MOMENT_MS if late else -_SAME_MOMENT_MS)

    return any(
        line.time >= earliest(result.check, line)
        and not (result.check.HasField("state") and line.time == LAST)
        for result in _positive(episode)
        if not result.weak or kind_of(result.check).compares_pixels
        for line in _found(episode, result)
    )


def checks_an_error(episode: Episode, since: float = 0) -> bool:
    """Whether a check has found an error message that came at that time or later."""
    errors, screen = episode.errors(), episode.end.screen
    for result in _positive(episode):
        if all(map(_expects_an_error, with_alternatives([result.check]))) and not (
            result.weak and result.check.HasField("error")
        ):
            return True
        value = expected_text(episode, result.check)
        if value and any(each.time >= since and has_phrase(each.text, value) for each in errors):
            return True
        # "Saved" may stand in one line with an error, or the same error may have stayed.
        texts = [line.text for line in _found(episode, result) if line.time >= since]
        if any(complaints([t]) or is_error(t, screen) for t in texts) and not is_success(
            value, screen
        ):
            return True
    return False


def _expects_an_error(check: Check) -> bool:
    return check.message.tone == check_pb2.TONE_ERROR or check.HasField("error")


def checks_the_answer(episode: Episode, failure: Incident) -> bool:
    """An app that never looked at the answer, or that reports a success, has not answered it."""
    since = failure.origin.time_ms
    return checks_an_error(episode, since) or (
        failure.heeded and checks_what_followed(episode, since)
    )


def checks_what_followed(episode: Episode, since: float, strictly: bool = False) -> bool:
    screen = episode.end.screen
    for result in _positive(episode):
        value = expected_text(episode, result.check)
        found = [] if result.weak or not value or episode.echoes(value) else _found(episode, result)
        later = [
            each for each in found if each.time > since or (each.time == since and not strictly)
        ]
        if later and later == found and not any(is_success(e.text, screen) for e in found):
            return True
    return False


def _positive(episode: Episode) -> Iterator[CheckResult]:
    """A switch or a field shows what it was given, whether or not that was saved."""
    own = [done.move.action.target.selector for done in episode.head.performed]
    for result in episode.results:
        check = result.check
        about_own = check.HasField("target") and check.target.selector in own
        if not (kind_of(check).negative or about_own or check.HasField("reaction")):
            yield result


def _found(episode: Episode, result: CheckResult) -> list[Line]:
    """`actual` quotes the line, which also serves for a pattern or a message of any wording."""
    value = expected_text(episode, result.check)
    seen = [line for line in episode.lines if value and has_phrase(line.text, value)]
    if not seen:
        parts = [line for line in episode.lines if has_phrase(result.actual, line.text)]
        quoted = result.actual.partition('"')[2].rpartition('"')[0] or value
        time = max((line.time for line in parts if line.text in quoted), default=LAST)
        seen = [Line(quoted, time, episode.end.action)]
    return seen
