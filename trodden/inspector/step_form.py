"""The inspector's three text boxes, read as one step of a case file."""

import re
from dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.emit import Plain

_KEY_AND_VALUE = re.compile(r"\{|[^\n:\"']+:\s")


@dataclass(frozen=True)
class StepForm:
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


def _parsed(text: str) -> Plain:
    return plain(parse_document(text).root)
