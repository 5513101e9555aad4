"""The rule-based planner, which needs no model. Pure functions of their requests."""

from planner_svc.rules.acting.planning import plan_next
from planner_svc.rules.checking.goals import split_goal
from planner_svc.rules.checking.sentences import compile_sentence
from planner_svc.rules.checking.subjects import locate

__all__ = ["compile_sentence", "locate", "plan_next", "split_goal"]
