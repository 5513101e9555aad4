"""The task of a clause such as "wait for the list to update", which takes no action."""

from dataclasses import dataclass

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, done, unsure
from planner_svc.rules.parsing.masked_text import masks
from planner_svc.rules.parsing.patterns import fullmatch, pattern
from trodden_core.v1.planner_pb2 import Move

_AWAITED = r"(?:until |till )?(.*?)(?: to(?: be)?| is| has)? ?(?:<appears|visible>|(<hidden>))?"


@dataclass(frozen=True)
class WaitTask:
    """Waits for a named thing to come or go. Any other wait is for the screen to settle."""

    step: StepContext
    words: str
    awaited: str
    may_need_no_action = True

    def is_done_by(self, move: Move) -> bool:
        return False

    def decide(self) -> Decision:
        said = fullmatch(_AWAITED, self.awaited)
        if self.step.screen.loading:
            return abstain("it is still loading")
        if not said or not (names := masks(said[1]) or pattern("(?-i:[A-Z]).*").findall(said[1])):
            return done("it has loaded")
        result = self.step.find(pattern(" (?:<page>|to |has |is ).*").sub("", names[0]))
        if said[2]:
            return abstain("it is still there", result.best) if result.best else done("it is gone")
        return done("it is on the screen") if result.best else unsure(self.words, result)
