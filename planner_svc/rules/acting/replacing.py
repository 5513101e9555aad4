"""The task that replaces a piece of a field's text, as in 'Change "Fern" to "Moss"'."""

from dataclasses import dataclass

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.decisions import Decision, propose, unsure
from planner_svc.rules.locating.search import SearchResult
from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.patterns import first_of
from trodden_core.datamodel.describe import describe_element
from trodden_core.text import has_phrase, same
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element
from trodden_core.v1.tree_pb2 import ROLE_FIELD

_PIECE = r"(?:the (?:word|text|phrase) )?(?P<old>§)"
_REPLACING = (
    rf"(?:<set>|correct) {_PIECE} (?:to|with|by) (?P<new>§)(?: in (?P<field>.+))?",
    rf"(?:<set>|correct) {_PIECE} in (?P<field>.+?) (?:to|with|by) (?P<new>§)",
    r"[把将](?:(?P<field>.+?)[中里]的?)?(?P<old>§) ?(?:<becomes>|替换成) ?(?P<new>§)",
)


@dataclass(frozen=True)
class ReplaceTask:
    step: StepContext
    words: str
    change: Action.ReplaceText
    field: str
    """The description of the field, if the clause has one."""
    may_need_no_action = False

    def is_done_by(self, move: Move) -> bool:
        return move.action.replace_text == self.change

    def holds_the_piece(self, element: Element) -> bool:
        old, value = self.step.masked.fill(self.change.old), element.value
        among_more = old in value and has_phrase(value, old) and not same(value, old)
        return element.role == ROLE_FIELD and among_more

    def decide(self) -> Decision:
        step, holds = self.step, self.holds_the_piece
        found = step.find(self.field, holds) if self.field else SearchResult(step.controls(holds))
        if not found.one:
            return unsure(self.words, found)
        reason = f"the {describe_element(found.one.element)} holds that text among more"
        return propose(Action(replace_text=self.change), found.one, reason)


def replacement(step: StepContext, clause: ParsedClause) -> ReplaceTask | None:
    """None unless the first quotation is a piece of what a field holds, and no field's name."""
    if not (said := first_of(clause.text, *_REPLACING)):
        return None
    masked = step.masked
    change = Action.ReplaceText(old=masked.template(said["old"]), text=masked.template(said["new"]))
    task = ReplaceTask(step, masked.value(clause.text), change, said["field"] or clause.context)
    controls = [each for each in step.screen.elements if each.interactive]
    is_a_name = any(same(each.label, masked.fill(change.old)) for each in controls)
    is_held = not is_a_name and any(map(task.holds_the_piece, controls))
    return task if is_held or any(map(task.is_done_by, step.history)) else None
