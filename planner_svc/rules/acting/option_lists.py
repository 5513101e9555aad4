"""Splits a clause that chooses several options of one select into a clause for each."""

from dataclasses import replace

from planner_svc.rules.acting.context import StepContext
from planner_svc.rules.acting.field_matching import offers_choices
from planner_svc.rules.locating.special_controls import option
from planner_svc.rules.parsing.clauses import ParsedClause
from planner_svc.rules.parsing.field_values import AND
from planner_svc.rules.parsing.masked_text import is_mask
from planner_svc.rules.parsing.patterns import fullmatch, pattern, trim


def split_options(step: StepContext, clause: ParsedClause) -> list[ParsedClause]:
    """Each must be quoted or be a known option: Trinidad and Tobago is one."""
    said = fullmatch(r"(.+?)( (?:in|from|for|as|under) .+)?", clause.rest)
    if clause.verb != "choose" or not said or not (said[2] or clause.context):
        return [clause]
    names, place = [trim(name) for name in pattern(AND).split(said[1])], said[2] or ""
    if len(names) < 2:
        return [clause]
    naming = step.naming(f"type {place or clause.context}", step.seen)
    select = step.search(naming, offers_choices, for_a_value=True).one
    if select is None or option(select.element, step.masked.value(said[1])):
        return [clause]
    if not all(is_mask(name) or option(select.element, name) for name in names):
        return [clause]
    verb = clause.text.removesuffix(clause.rest)
    return [replace(clause, text=f"{verb}{name}{place}", rest=name + place) for name in names]
