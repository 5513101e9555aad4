"""Waits for what the steps have still pending, and finds the first that must turn red."""

from collections.abc import Sequence

from executor_svc.consequences import failure_rules, found_texts
from executor_svc.consequences.episode import Episode
from executor_svc.context import Attempt, Mark, Run
from executor_svc.errors import StepFailure
from executor_svc.limits import Deadline
from executor_svc.scripts.effects import same_place
from executor_svc.steps.performing import note_effect
from trodden_core.language.phrases import complaints
from trodden_core.text import shorten

_RECENT = 20
"""How many episodes are looked at after each step. All are at the end."""
_MOST_ERRORS = 20

Objection = tuple[Attempt, StepFailure]


class Review:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._episodes: list[Episode] = []

    def note(self, attempt: Attempt, *, apart: bool = False) -> None:
        """Takes a step that has gone through. One that stands `apart` continues no other."""
        if self._episodes and not (attempt.step.intent or attempt.performed or apart):
            episode = self._episodes[-1]
            episode.attempts.append(attempt)
        else:
            self.close()
            self._episodes.append(episode := Episode(self._run, attempt))
        if episode.is_latest:
            episode.checked = Mark.now(self._run.app)
        episode.update()

    def close(self) -> None:
        """What happens from now on is no longer the last episode's."""
        if self._episodes:
            self._episodes[-1].is_latest = False

    def forget(self) -> None:
        self._episodes = []

    def drop(self, attempt: Attempt) -> None:
        """Forgets one step, with those that continue it."""
        self._episodes = [each for each in self._episodes if each.head is not attempt]
        for episode in self._episodes[-1:]:
            episode.attempts = [each for each in episode.attempts if each is not attempt]

    async def objection(self, final: bool = False) -> Objection | None:
        """`final` is for the end of the case, after which nothing more would be seen."""
        run, deadline = self._run, Deadline(self._run.limits.timeout)
        episodes = self._episodes if final else self._episodes[-_RECENT:]
        while True:
            for episode in episodes:
                self._update(episode)
                if failure := _sure_objection(episode):
                    return episode.head, failure
            if deadline.passed or not self._has_pending(episodes, final, deadline.left):
                break
            await run.app.look(max(0.001, min(deadline.left, run.limits.quiet_period)))
        for episode in episodes:
            if failure := (
                failure_rules.failed_write(episode)
                or failure_rules.unanswered_write(episode)
                or await failure_rules.undone_check(episode)
                or failure_rules.unread_list(episode)
                or failure_rules.dead_action(episode)
            ):
                return episode.head, failure
            self._record_errors(episode)
        return None

    def _update(self, episode: Episode) -> None:
        moved = episode.is_latest and episode.end.screen is not self._run.app.screen
        if moved and episode.head.performed:
            note_effect(self._run, episode.head.performed[-1])
        episode.update()

    def _has_pending(self, episodes: Sequence[Episode], final: bool, seconds: float) -> bool:
        saved_since = False
        for episode in reversed(episodes):
            activities = episode.activities
            saved_since |= any(each.wrote for each in activities)
            if any(each.open_writes for each in activities):
                return True
            soon = any(each.debouncing or each.reading for each in activities)
            later = any(0 < each.due_ms <= seconds * 1000 for each in activities)
            polling = any(each.polling for each in activities)
            if not (soon or later or polling):
                continue
            # A failed write may be tried again, and an action that seems dead may be slow.
            if failure_rules.failed_write(episode) or failure_rules.dead_action(episode):
                return True
            if final and self._denies_an_error(episode):
                if soon or later or not episode.only_visits:
                    return True
            elif episode.may_write or episode.denials:
                checked = episode.is_latest and bool(episode.results)
                if (soon and (final or checked)) or (later and final and not saved_since):
                    return True
        return False

    def _denies_an_error(self, episode: Episode) -> bool:
        """Or any other text that has never been there, on the screen that still shows."""
        screen = self._run.app.screen
        return same_place(episode.checked.screen, screen) and any(
            result.weak or complaints([found_texts.expected_text(episode, result.check)])
            for result in episode.denials
        )

    def _record_errors(self, episode: Episode) -> None:
        if (script := episode.head.recording) is not None:
            texts = (self._run.values.wildcards(error.text) for error in episode.errors())
            patterns = {shorten(text, 200).replace("…", "*") for text in texts}
            script.errors[:] = sorted({*script.errors, *patterns})[:_MOST_ERRORS]


def _sure_objection(episode: Episode) -> StepFailure | None:
    """One that nothing pending can remove. A failed write or page load explains it best."""
    failure = (
        failure_rules.denied_text(episode)
        or failure_rules.unexpected_error(episode)
        or failure_rules.unread_dialog(episode)
    )
    return failure and (
        failure_rules.failed_write(episode) or failure_rules.unloaded_page(episode) or failure
    )
