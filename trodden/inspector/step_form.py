"""The inspector's three text boxes, read as one step of a case file."""

import re
from dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.actions import VERBS, keys_of
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.emit import Plain
from trodden_core.datamodel.selectors import is_selector

_EXACT = re.compile(r"(?P<dash>- )?(?P<verb>[a-z_]+):\s*(?P<rest>.*)")
_KEY_AND_VALUE = re.compile(r"\{|[^\n:\"']+:\s")


@dataclass(frozen=True)
class StepForm:
    intent: str = ""
    """Words, or an exact step such as "tap: button[name=Save]"."""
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
        step = {key: value for key, value in step.items() if value}
        if action := _exact_action(intent, data):
            return action | {key: value for key, value in step.items() if key == "assert"}
        return step


def _exact_action(intent: str, data: str) -> dict[str, Plain]:
    """Empty for an intent in words. The data box holds what the action types or chooses."""
    written = _EXACT.match(intent)
    if not (written and written["verb"] in VERBS):
        return {}
    row = VERBS[written["verb"]]
    if not (written["dash"] or row.argument or is_selector(written["rest"].lstrip("'\""))):
        return {}
    steps = _parsed(intent if written["dash"] else "- " + intent.replace("\n", "\n  "))
    action = steps[0] if isinstance(steps, list) and len(steps) == 1 else None
    if not isinstance(action, dict):
        raise InputError('write one exact step, such as "tap: button[name=Save]"')
    if data and not keys_of(row):
        raise InputError(f'"{written["verb"]}" takes no data')
    return action | ({keys_of(row)[0]: data} if data else {})


def _parsed(text: str) -> Plain:
    return plain(parse_document(text).root)
