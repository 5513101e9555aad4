"""A step as a tester types it, read by the same code as a case file."""

import re
from dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.emit import Plain
from trodden.files.nodes import node_of
from trodden.files.steps import StepReader
from trodden.suites.visit import Visit
from trodden_core.v1.case_pb2 import Case
from trodden_core.v1.executor_pb2 import Job

_KEY_AND_VALUE = re.compile(r"\{|[^\n:\"']+:\s")


@dataclass(frozen=True)
class Draft:
    intent: str = ""
    data: str = ""
    """One value, or a map in YAML."""
    assertion: str = ""
    """A sentence, or a mapping in braces."""

    def step(self) -> dict[str, Plain]:
        intent, data, assertion = self.intent.strip(), self.data.strip(), self.assertion.strip()
        if not (intent or assertion):
            raise InputError("write an intent, an assertion or both")
        step: dict[str, Plain] = {
            "intent": intent,
            "data": _parsed(data) if _KEY_AND_VALUE.match(data) else data,
            "assert": _parsed(assertion) if assertion.startswith("{") else assertion,
        }
        return {key: value for key, value in step.items() if value}

    def job(self, visit: Visit) -> Job:
        """Raises `InputError` for whatever a case file could not hold."""
        file = visit.blank_case()
        steps = StepReader(file.data, visit.shared.flows).steps(node_of([self.step()]), "a step")
        return Job(
            case=Case(steps=steps),
            variables=file.data.draw(str(visit.options.seed)),
            options=visit.options.for_executor(),
        )


def _parsed(text: str) -> Plain:
    return plain(parse_document(text).root)
