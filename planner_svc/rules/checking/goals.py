"""Splits a goal that lists its steps into steps and their assertions."""

from planner_svc.rules.checking.sentences import compile_sentence, without_verify
from planner_svc.rules.parsing import clauses
from planner_svc.rules.parsing.masked_text import MAX_LENGTH, MaskedText
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim
from trodden_core.text import shorten
from trodden_core.v1.case_pb2 import Assertion, Step
from trodden_core.v1.planner_pb2 import CompileRequest, SplitGoalRequest, SplitGoalResponse

_EXAMPLE = 'search for "lamp", open the first result, check that "Add to cart" is visible'


def split_goal(request: SplitGoalRequest) -> SplitGoalResponse:
    if len(request.goal) > MAX_LENGTH:
        return SplitGoalResponse(problem=f"a goal may have at most {MAX_LENGTH:,} characters")
    masked = MaskedText(request.goal.replace("\n", "; "), request.variables)
    steps: list[Step] = []
    for part in _parts(masked):
        claim = without_verify(trim(pattern(r"^(?:<lead_in>[ ,，]*(?=<verify>))").sub("", part)))
        compiled = compile_sentence(CompileRequest(sentence=masked.written(claim)))
        if compiled.checks and not _is_action(part, claim):
            steps = steps or [Step()]
            steps[-1].assertions.append(Assertion(sentence=masked.written(claim)))
        elif claim != part and not _is_action(part, claim):
            return SplitGoalResponse(problem=compiled.problem)
        elif len(part) <= clauses.MAX_CLAUSE and clauses.is_command(part):
            steps.append(Step(intent=masked.written(part)))
        else:
            problem = f'cannot tell what to do for "{shorten(masked.written(part))}"'
            return SplitGoalResponse(problem=f"{problem}; list the steps, as in: {_EXAMPLE}")
    if not any(step.assertions for step in steps):
        problem = f"the goal checks nothing, so it could never fail; end it as in: {_EXAMPLE}"
        return SplitGoalResponse(problem=problem)
    return SplitGoalResponse(steps=steps)


def _parts(masked: MaskedText) -> list[str]:
    """The clauses, with a claim that follows a comma and has no "check" before it cut off too."""
    parts = []
    for part in filter(None, clauses.split(masked.text)):
        for comma in pattern(r"[,，;；。] ?(?:<then> ?)?| (?:and )?then ").finditer(part):
            head, claim = part[: comma.start()], part[comma.end() :]
            if (
                without_verify(head) == head
                and compile_sentence(CompileRequest(sentence=masked.written(claim))).checks
            ):
                parts += [head, claim]
                break
        else:
            parts.append(part)
    return parts


def _is_action(part: str, claim: str) -> bool:
    """ "Check" also ticks a box and "confirm" also answers a dialog, where no claim follows."""
    if claim == part:
        verb = clauses.parse(part[: clauses.MAX_CLAUSE]).verb
        return bool(verb) and not fullmatch("(?:see|show|显示|看到).*", part)
    states = pattern(r"\b(?:that|is|are|should)\b|<contains|appears|visible|hidden>|是|为")
    may_act = fullmatch(r"(?:<lead_in> )?(?:check|confirm|确认).*", part)
    return bool(may_act) and not states.search(part)
