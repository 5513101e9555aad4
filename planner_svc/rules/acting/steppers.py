"""Sets a number in a stepper (minus, value, plus), one tap at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, done, tap
from planner_svc.rules.locating import layout
from planner_svc.rules.locating.scoring import text_score
from planner_svc.rules.locating.search import Match
from trodden_core.identity.controls import meaning
from trodden_core.lexicon import lexicon
from trodden_core.lexicon.terms import significant
from trodden_core.v1 import action_pb2
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_SIGNS = {"+": 1, "＋": 1, "-": -1, "−": -1, "–": -1, "－": -1}


@dataclass(frozen=True)
class _Stepper:
    minus: Match
    number: int
    plus: Match

    def fits(self, field: str) -> bool:
        """Every word of the field is the stepper's own, its row's, or says "quantity"."""
        element = self.plus.element
        shown = " ".join([meaning(element), *element.row, element.section, "quantity number"])
        return all(text_score(shown, term.text) for term in significant(lexicon().terms(field)))


def is_step(move: Move) -> bool:
    return move.action.HasField("tap") and bool(_direction(move.element))


def step_towards(step: StepContext, field: str, value: str) -> Decision | None:
    """None if the value is no whole number, or the screen has no stepper for that field."""
    found = [s for s in _steppers(step) if s.fits(field)] if value.isdecimal() and field else []
    if not found:
        return None
    if len(found) > 1:
        reason = f'{len(found)} steppers fit "{field}"; say which row'
        return abstain(reason, [stepper.plus for stepper in found], ambiguous=True)
    stepper, wanted = found[0], int(value)
    if stepper.number == wanted:
        return done(f"it stands at {wanted}")
    last = step.history[-1] if step.history else None
    if last and is_step(last):
        overshot = (wanted - stepper.number) * _direction(last.element) < 0
        if overshot or last.effect.change == action_pb2.CHANGE_NONE:
            return abstain(f"the stepper does not come to {wanted}", ambiguous=True)
    button = stepper.plus if wanted > stepper.number else stepper.minus
    decision = tap(button, f"it stands at {stepper.number}, and should be {wanted}")
    decision.proposal.last = False
    return decision


def _steppers(step: StepContext) -> Iterator[_Stepper]:
    numbers = [e for e in step.screen.elements if (e.value or e.label).isdecimal()]
    pluses = step.controls(lambda element: _direction(element) > 0)
    side = -1 if step.screen.right_to_left else 1
    for minus in step.controls(lambda element: _direction(element) < 0):
        start = minus.element.x
        # A Latin caption turns its line round on a right-to-left page.
        level = [p for p in pluses if layout.level(minus.element, p.element)]
        ahead = [p for p in level if side * (p.element.x - start) > 0] or level
        if plus := min(ahead, key=lambda match: abs(match.element.x - start), default=None):
            left, right = sorted((start, plus.element.x))
            between = [e for e in numbers if layout.level(minus.element, e) and left < e.x < right]
            if len(between) == 1:
                yield _Stepper(minus, int(between[0].value or between[0].label), plus)


def _direction(element: Element) -> int:
    if element.label in _SIGNS:
        return _SIGNS[element.label]
    said = lexicon().concepts(meaning(element))
    more = "increase" in said or said == {"add"}
    return more - ("decrease" in said)
