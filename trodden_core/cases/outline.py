"""Builds a case's empty result, with every step listed as not run and no password shown."""

from trodden_core.cases.flow import walk
from trodden_core.cases.step_titles import heading
from trodden_core.cases.values import Values
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.secrecy.passwords import may_type, veiled
from trodden_core.v1.case_pb2 import Case, Step
from trodden_core.v1.result_pb2 import STATUS_SKIPPED, CaseResult


def outline_of(case: Case, platform: str, values: Values) -> CaseResult:
    """Leaves `values` knowing every password that the case spells out."""
    outline = CaseResult(name=case.name, platform=PLATFORMS.values[platform], draft=case.draft)
    for words in (case.name, case.goal):
        values.enter(Step(intent=words), words)
    for step in walk(case):
        words = values.enter(step, step.intent).intent or heading(step)
        intent = veiled(words) if may_type(words) else values.shown(words)
        outline.steps.add(
            intent=intent, file=step.file, line=step.line, within=step.within, status=STATUS_SKIPPED
        )
    values.redactor.message(outline)
    return outline
