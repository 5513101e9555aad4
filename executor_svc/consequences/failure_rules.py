"""The rules that fail a step although its checks held, such as a failed write."""

from collections.abc import Iterator

from executor_svc.checks.tones import is_error, is_success
from executor_svc.checks.verifying import read_again
from executor_svc.consequences import found_texts
from executor_svc.consequences.episode import Episode, Line, is_a_tap, is_committing
from executor_svc.context import Performed
from executor_svc.dialogs.answers import answers_an_action
from executor_svc.errors import Cause, StepFailure
from executor_svc.scripts.effects import fits, same_place
from trodden_core.cases.check_base import names_a_region
from trodden_core.cases.checks import kind_of
from trodden_core.datamodel.describe import describe_action
from trodden_core.screens.state import signature
from trodden_core.text import has_phrase, shorten
from trodden_core.v1 import action_pb2, check_pb2
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.result_pb2 import CheckResult
from trodden_core.v1.screen_pb2 import Gap, Screen

_IF_EXPECTED = "if that is expected, assert the app's message about it in this step"
_OF_DATA = ("number", "count", "order", "sorted", "row", "any")
_KEPT_STATES = (check_pb2.CONDITION_CHECKED, check_pb2.CONDITION_UNCHECKED)


def failed_write(episode: Episode) -> StepFailure | None:
    for incident in episode.incidents():
        if incident.write and not found_texts.checks_the_answer(episode, incident):
            message = f"a write failed ({shorten(incident.detail, 200)}); {_IF_EXPECTED}"
            return StepFailure(Cause.OTHER_EFFECT, message)
    return None


def unloaded_page(episode: Episode) -> StepFailure | None:
    """The browser then shows a page of its own, whose words are not the app's."""
    if episode.end.screen.location != episode.head.start.screen.location:
        for incident in episode.incidents():
            if incident.page and incident.kind == Incident.KIND_REQUEST_FAILED:
                message = f"a page could not be loaded ({shorten(incident.detail, 200)})"
                return StepFailure(Cause.OTHER_EFFECT, message)
    return None


def unanswered_write(episode: Episode) -> StepFailure | None:
    if names := [name for each in episode.activities for name in each.open_writes]:
        message = (
            f"a write got no answer in time ({names[0]}); if it is only slow, raise the timeout"
        )
        return StepFailure(Cause.OTHER_EFFECT, message)
    return None


def unexpected_error(episode: Episode) -> StepFailure | None:
    known, values = episode.head.known_errors, episode.run.values
    errors = [
        error
        for error in episode.errors()
        if not any(fits(each, values.wildcards(error.text)) for each in known or ())
    ]
    if not errors or found_texts.checks_an_error(episode):
        return None
    for error in errors:
        what = "the page threw" if error.thrown else "the app said"
        what += f' "{shorten(error.text, 160)}"'
        if known is not None and not found_texts.checks_what_followed(episode, error.time, True):
            remedy = f"{_IF_EXPECTED}, or record it again with --mode agent"
            return StepFailure(
                Cause.OTHER_EFFECT, f"{what}, which it did not when recorded; {remedy}"
            )
        if known is None and _spoils(episode, error):
            return StepFailure(Cause.OTHER_EFFECT, f"{what}; {_IF_EXPECTED}")
    return None


def _spoils(episode: Episode, error: Line) -> bool:
    """With no recording to compare. What showed before an error is no proof, nor is an absence."""
    if error.thrown and not episode.commits:
        dead = any(is_a_tap(d) and _did_nothing(episode, d) for d in episode.head.performed)
        return dead and not found_texts.finds_something_new(episode)
    if error.thrown:
        stays = same_place(episode.head.start.screen, episode.end.screen)
        if stays and not any(each.wrote or each.open_writes for each in episode.activities):
            return not found_texts.finds_text_since(episode, error.time)
        return not found_texts.finds_something_new(episode)
    found = list(found_texts.new_findings(episode))
    if found and all(each.time < error.time for each in found):
        return episode.may_write
    return not found and (episode.commits or bool(episode.denials))


def unread_dialog(episode: Episode) -> StepFailure | None:
    """What the last step found before the app opened a dialog does not say how it ended."""
    screen, last = episode.run.app.screen, episode.attempts[-1]
    goes_on = any(task.step.intent and task.stage == last.task.stage for task in last.ahead)
    if goes_on or not (episode.is_latest and episode.commits and screen.HasField("dialog")):
        return None
    if episode.head.start.screen.dialog.title == screen.dialog.title != "":
        return None
    lines = [screen.dialog.title, *screen.dialog.lines]
    said, checks = " ".join(dict.fromkeys(lines)), [result.check for result in episode.results]
    flashed = all(
        check.HasField("toast") and not has_phrase(said, found_texts.expected_text(episode, check))
        for check in checks
    )
    if not checks or (episode.checked.screen.HasField("dialog") and not flashed):
        return None
    if not answers_an_action(episode.run) or any(is_success(line, screen) for line in lines):
        return None
    message = f'the app answered with the dialog "{shorten(said, 160)}"; add a step that checks it'
    return StepFailure(Cause.OTHER_EFFECT, message)


def dead_action(episode: Episode) -> StepFailure | None:
    if found_texts.finds_something_new(episode):
        return None
    for done in episode.head.performed:
        if is_a_tap(done) and is_committing(done) and _did_nothing(episode, done):
            message = (
                f"{describe_action(done.move.action)} did nothing that could be observed;"
                " if it works unseen, assert in this step something that it changes"
            )
            return StepFailure(Cause.NO_EFFECT, message)
    return None


def _did_nothing(episode: Episode, done: Performed) -> bool:
    activity = episode.run.app.history.activity(done.before.action + 1)
    before, element = done.before.screen, done.move.element
    unread = not before.seen and any(gap.kind == Gap.KIND_SURFACE for gap in before.gaps)
    if (
        activity.changed
        or activity.worked
        or unread
        or element.state.selected
        or element.state.checked
    ):
        return False
    if done.move.effect.change == action_pb2.CHANGE_NONE:
        return True
    after = episode.end.screen  # A link to "#" changes the address, and nothing else.
    return after.location == f"{before.location}#" and signature(before)[1:] == signature(after)[1:]


def unread_list(episode: Episode) -> StepFailure | None:
    """What could not be fetched is absent for that reason alone."""
    denied = (
        found_texts.expected_text(episode, each.check) or each.check.HasField("count")
        for each in episode.denials
        if not each.weak
    )
    if not any(denied) or any(found_texts.new_findings(episode)):
        return None
    for incident in episode.incidents():
        if not incident.write and incident.kind != Incident.KIND_SCRIPT_ERROR:
            message = (
                f"a request failed ({shorten(incident.detail, 200)}), so an absence proves nothing"
            )
            return StepFailure(Cause.OTHER_EFFECT, message)
    return None


def denied_text(episode: Episode) -> StepFailure | None:
    """Text that a check denied has come since, by the step's doing or as an error there."""
    app, since = episode.run.app, episode.checked
    history, actions = app.history, episode.actions
    for result in _standing(episode):
        check = result.check
        absent = check.text.mode == check_pb2.TEXT_MODE_ABSENT and not check.text.title
        if not absent or kind_of(check).has_subject:
            continue
        value = found_texts.expected_text(episode, check)
        for at in range(since.appeared, len(app.appeared)):
            text, origin = app.appeared[at], history.origins[at]
            here = (
                history.locations[at].partition("?")[0] == since.screen.location.partition("?")[0]
            )
            if not here and origin.action not in actions:
                break
            if origin.action <= episode.end.action and has_phrase(text, value):
                stays = origin.action in actions and any(text in each for each in app.screen.lines)
                if (stays and here) or is_error(text, app.screen):
                    return _no_longer(result, f'"{shorten(text, 160)}" came afterwards')
    return None


async def undone_check(episode: Episode) -> StepFailure | None:
    """A check that held before the step's work had ended, and holds no longer."""
    run, checked = episode.run, episode.checked.screen
    if not episode.is_latest or checked is run.app.screen or _has_left(checked, run.app.screen):
        return None
    for result in _standing(episode):
        if _must_last(episode, result):
            reading = await read_again(run, episode.attempts[-1], result.check)
            if reading is not None and not reading.held:
                return _no_longer(result, reading.actual)
    return None


def _has_left(before: Screen, now: Screen) -> bool:
    return now.HasField("dialog") != before.HasField("dialog") or not same_place(before, now)


def _must_last(episode: Episode, result: CheckResult) -> bool:
    """A toast may fade, and "Copied" may turn back into "Copy"."""
    check = result.check
    if kind_of(check).negative:
        return not result.weak or check.HasField("message")
    if check.WhichOneof("kind") in _OF_DATA or names_a_region(check.target):
        return not result.weak and any(each.wrote for each in episode.activities)
    if check.state.condition in _KEPT_STATES:
        return True
    if not (check.HasField("text") or check.state.condition == check_pb2.CONDITION_VISIBLE):
        return False
    value = found_texts.expected_text(episode, check)
    if kind_of(check).has_subject and episode.echoes(value):
        return any(each.wrote for each in episode.activities)
    return any(
        (each.wrote or episode.echoes(value))
        and (has_phrase(text, value) or has_phrase(value, text))
        for each in episode.activities
        for text in each.withdrawn
    )


def _standing(episode: Episode) -> Iterator[CheckResult]:
    """Its checks, without those about a state that a later one has seen pass."""
    later: list[CheckResult] = []
    for attempt in reversed(episode.attempts):
        own = [each for each in attempt.result.checks if each.held and not each.check.soft]
        awaited = [
            found_texts.expected_text(episode, e.check)
            for e in later
            if not kind_of(e.check).negative
        ]
        for result in own:
            value = found_texts.expected_text(episode, result.check)
            denies = kind_of(result.check).negative and not any(
                has_phrase(e, value) for e in awaited
            )
            if not later or denies:
                yield result
        later += own


def _no_longer(result: CheckResult, why: str) -> StepFailure:
    message = f"expected that {result.expected}, which held only until the app had finished: {why}"
    return StepFailure(Cause.CHECK, message)
