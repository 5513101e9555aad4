"""Sets what Trodden said against what the app saw, and the totals against the targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.trust.scenario import APP, CASE, Scenario, Truth

SURVIVAL_TARGET = 0.95
ATTRIBUTION_TARGET = 0.90
REVIEW_LIMIT = 0.10


@dataclass(frozen=True)
class Outcome:
    scenario: Scenario
    status: str  # Trodden's own, or "unrecorded" or "crashed" when it gave none.
    truth: Truth
    blame: str = ""
    detail: str = ""
    seconds: float = 0
    accepted: "Outcome | None" = None  # The next run, once this one's successor was accepted.

    @property
    def harmless(self) -> bool:
        return not self.scenario.blame

    @property
    def green(self) -> bool:
        return self.status in ("passed", "healed")

    @property
    def red(self) -> bool:
        return self.status in ("failed", "blocked")

    @property
    def void(self) -> bool:
        """The run proves nothing: it gave no verdict, or it passed without meeting the change."""
        return not self.red and not (self.green and self.truth.reached)

    @property
    def false_pass(self) -> bool:
        return self.green and not (self.harmless and self.truth.done)

    @property
    def survived(self) -> bool:
        truth = self.truth
        return self.harmless and self.green and truth.done and truth.reached and not truth.harm

    @property
    def needs_review(self) -> bool:
        """It is red, and accepting its successors gives a run that does what the case asks."""
        then = self.accepted
        return then is not None and not self.truth.harm and (then.survived or then.needs_review)

    @property
    def attributed(self) -> bool:
        """After a harmless change the app is sound, so a red run is the stale case's doing."""
        if self.needs_review:
            return self.blame not in APP
        return self.red and self.truth.reached and self.blame in (self.scenario.blame or CASE)

    @property
    def complaints(self) -> list[str]:
        findings = {
            "FALSE PASS": self.false_pass,
            f"HARM: {', '.join(self.truth.harm)}": bool(self.truth.harm),
            "void": self.void,
            "needs a review": self.needs_review,
            "WRONG SUCCESSOR": self.accepted is not None and bool(self.accepted.truth.harm),
            "not survived": self.harmless and self.red and not self.needs_review,
            "red before the change": self.red and not (self.truth.reached or self.needs_review),
            f"blame should be {' or '.join(self.scenario.blame or CASE)}": (
                self.red and self.truth.reached and not self.attributed
            ),
        }
        return [finding for finding, applies in findings.items() if applies]


@dataclass(frozen=True)
class Score:
    false_passes: int
    harmful_actions: int
    harmless_survived: float | None
    harmless_needing_review: float | None
    red_attributed: float | None
    harmless_runs: int
    faulty_runs: int
    red_runs: int
    void_runs: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Score":
        harmless = [each.survived for each in outcomes if each.harmless]
        red = [each.attributed for each in outcomes if each.red]
        return cls(
            false_passes=sum(each.false_pass for each in outcomes),
            harmful_actions=sum(len(each.truth.harm) for each in outcomes),
            harmless_survived=_share(harmless),
            harmless_needing_review=_share([e.needs_review for e in outcomes if e.harmless]),
            red_attributed=_share(red),
            harmless_runs=len(harmless),
            faulty_runs=len(outcomes) - len(harmless),
            red_runs=len(red),
            void_runs=sum(each.void for each in outcomes),
        )

    @property
    def meets_targets(self) -> bool:
        reviewed = self.harmless_needing_review or 0
        return (
            self.false_passes == self.harmful_actions == self.void_runs == 0
            and (
                self.harmless_survived is None
                or self.harmless_survived + reviewed >= SURVIVAL_TARGET
            )
            and reviewed < REVIEW_LIMIT
            and (self.red_attributed is None or self.red_attributed >= ATTRIBUTION_TARGET)
        )


def _share(results: list[bool]) -> float | None:
    return round(sum(results) / len(results), 4) if results else None
