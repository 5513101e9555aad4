"""Plans a step's next action: skips the tasks that its history has done, and asks the next one."""

from collections.abc import Sequence
from dataclasses import replace

from planner_svc.rules.acting import task_list
from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, abstain, done
from planner_svc.rules.acting.filling import ConfirmTask, FillTask
from planner_svc.rules.acting.tapping import TapTask
from planner_svc.rules.acting.task_list import Task, Unplannable
from planner_svc.rules.parsing.masked_text import MAX_LENGTH
from trodden_core.collector import collector_paused
from trodden_core.identity import Clause
from trodden_core.identity.implied import is_a_picker
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.action_pb2 import Action

_ANSWERS = frozenset({"confirm", "done", "cancel"})


@collector_paused()
def plan_next(request: pb.PlanNextRequest) -> pb.PlanNextResponse:
    try:
        if len(request.intent) > MAX_LENGTH:
            raise Unplannable(f"an intent may have at most {MAX_LENGTH:,} characters")
        decision = _plan(StepContext(request))
    except Unplannable as problem:
        decision = abstain(str(problem), ambiguous=True)
    decision.rung = pb.RUNG_RULES
    return decision


def progress(step: StepContext) -> tuple[Sequence[Task], list[pb.Move]]:
    """The tasks that are left, and the moves that belong to none. Raises `Unplannable`."""
    tasks: Sequence[Task] = task_list.tasks(step)
    unexplained = []
    for move in (move for move in step.history if not move.reveals):
        left = _after(tasks, move)
        if left is None:
            unexplained.append(move)
        else:
            tasks = left
    return tasks, unexplained


def _plan(step: StepContext) -> Decision:
    tasks, unexplained = progress(step)
    decision = _decide(step, tasks)
    if any(_repeats(step, decision.proposal, move) for move in unexplained):
        return abstain("the only action that fits has already been performed", ambiguous=True)
    return decision


def _after(tasks: Sequence[Task], move: pb.Move) -> Sequence[Task] | None:
    """The tasks that are left once the move is made, or None if it belongs to none of them."""
    for at, task in enumerate(tasks):
        later = list(tasks[at + 1 :])
        if isinstance(task, FillTask):
            left = task.after(move)
            if left is None:
                return None
            if left.entries:
                later.insert(0, left)
            elif later and isinstance(later[0], TapTask) and later[0].sends:
                later[0] = replace(later[0], after=move.element)
            # The tester may answer the picker in the next clause, or in the next step.
            if later:
                unanswered = bool(left.entries) or not _confirms(later[0])
            else:
                following = Clause.of(task.step.request.next_intent)
                unanswered = is_a_picker(move.element) and not following.means(_ANSWERS)
            if unanswered and task.picks(move):
                later.insert(0, ConfirmTask(task.step, task.words, move.element))
            return later
        if task.is_done_by(move):
            return later
        if not task.may_need_no_action:
            break
    return None


def _confirms(task: Task) -> bool:
    return isinstance(task, TapTask) and task.confirms


def _decide(step: StepContext, tasks: Sequence[Task]) -> Decision:
    decision = done("the intent is carried out" if step.history else "the intent needs no action")
    for at, task in enumerate(tasks):
        decision = task.decide()
        if decision.HasField("proposal"):
            decision.proposal.last &= at == len(tasks) - 1
        if not decision.HasField("done"):
            break
    return decision


def _repeats(step: StepContext, proposal: pb.Proposal, move: pb.Move) -> bool:
    if not proposal.HasField("element") or proposal.reveals:
        return False
    action = Action()
    action.CopyFrom(move.action)
    action.ClearField("target")
    return (
        action == proposal.action and step.screen.elements[proposal.element].id == move.element.id
    )
