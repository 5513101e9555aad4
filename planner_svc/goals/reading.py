"""Asks a model to split an open goal into errands, and refuses those that stray from it."""

from typing import Any

from planner_svc.goals.coverage import discrepancy, warranted
from planner_svc.goals.errands import ERRANDS, Errand, Unfit
from planner_svc.goals.mending import mended
from planner_svc.goals.recipes import steps_for
from planner_svc.model import schemas
from planner_svc.model.client import Model, Question
from planner_svc.model.excerpts import MAX_PIECES, excerpts
from planner_svc.rules.parsing.masked_text import MaskedText
from trodden_core.v1.case_pb2 import Step
from trodden_core.v1.planner_pb2 import SplitGoalRequest, SplitGoalResponse

_MOST_ERRANDS = 6
_INSTRUCTIONS = (
    "Rewrite a tester's goal as the fewest errands. Leave out navigation. "
    '"what" and "where" are copied from the goal, or empty. Errands:\n'
    + "\n".join(f"{name}{f': {use}' if use else ''}" for name, use in ERRANDS.items())
)


def _errands(*errands: tuple[str, str, str]) -> dict[str, Any]:
    return {"errands": [dict(zip(("do", "what", "where"), e, strict=True)) for e in errands]}


_EXAMPLES = (
    ("save the first podcast to my queue", _errands(("put", "the first podcast", "queue"))),
    ("移除周报这篇笔记", _errands(("delete", "周报", "笔记"))),
    ("bad credentials must be turned away", _errands(("fail_log_in", "", ""))),
    (
        "change the colour of the Work calendar to blue",
        _errands(("edit", "Work calendar", ""), ("set", "colour", "blue")),
    ),
    ("a read letter can be archived", _errands(("act", "archived", "letter"))),
    (
        "在设置里关掉铃声，确认显示“已静音”",
        _errands(("turn_off", "铃声", "设置"), ("expect_text", "已静音", "")),
    ),
)


async def split_goal(model: Model, request: SplitGoalRequest) -> SplitGoalResponse:
    response = SplitGoalResponse()
    masked = MaskedText(request.goal.replace("\n", "; "), request.variables)
    parts = excerpts(masked)
    if not parts:
        response.problem = f"an open goal may have at most {MAX_PIECES} words; list its steps"
        return response

    def plan(fields: dict[str, Any]) -> list[Step]:
        errands = [
            Errand(each["do"], parts.get(each["what"], ""), parts.get(each["where"], ""))
            for each in fields["errands"]
        ]
        errands = mended(masked, errands)
        if why := discrepancy(masked, errands):
            raise Unfit(why)
        return steps_for(masked, request.variables, errands)

    def objection(fields: dict[str, Any]) -> str | None:
        try:
            plan(fields)
        except Unfit as unfit:
            return str(unfit)
        return None

    quoted = schemas.one_of(["", *parts])
    errand = schemas.record(do=schemas.one_of(warranted(masked)), what=quoted, where=quoted)
    schema = schemas.record(errands=schemas.several(errand, _MOST_ERRANDS))
    question = Question(_INSTRUCTIONS, _EXAMPLES, request.goal, schema, max_tokens=500)
    answer = await model.ask(question, response.usage, objection)
    try:
        response.steps.extend(plan(answer.fields))
    except Unfit as unfit:
        response.problem = f"the model's plan for the goal was refused: {unfit}; list the steps"
    return response
