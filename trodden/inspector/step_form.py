"""The inspector's three text boxes, read as one step of a case file."""

import re
from dataclasses import dataclass

from trodden.errors import InputError
from trodden.files.actions import VERBS, keys_of
from trodden.files.case_edits import plain
from trodden.files.document import parse_document
from trodden.files.emit import Plain, entry_lines
from trodden_core.datamodel.selectors import is_selector

_EXACT = re.compile(r"(?P<dash>- )?(?P<verb>[a-z_]+):\s*(?P<rest>.*)")
_KEY_AND_VALUE = re.compile(r"[^\n:：\"']+(:\s|：)")
_FULL_WIDTH = re.compile(r"^([^\n:：\"']+?) *：[^\S\n]*(.*)", re.MULTILINE)


@dataclass(frozen=True)
class StepForm:
    intent: str = ""
    """Words, or an exact step such as "tap: button[name=Save]"."""
    data: str = ""
    """One value, or "key: value" lines. Double quotes keep one value that looks like those."""
    assertion: str = ""
    """A sentence, or a mapping in braces."""

    def step(self) -> dict[str, Plain]:
        intent, data, assertion = self.intent.strip(), self.data.strip(), self.assertion.strip()
        if not (intent or assertion):
            raise InputError("write an intent, an assertion or both")
        step: dict[str, Plain] = {
            "intent": intent,
            "data": _data(data),
            "assert": _parsed(assertion) if assertion.startswith("{") else assertion,
        }
        step = {key: value for key, value in step.items() if value}
        if action := _exact_action(intent, data):
            return action | {key: value for key, value in step.items() if key == "assert"}
        return step


def _data(text: str) -> Plain:
    """After a full-width colon, as a Chinese keyboard types it, the rest of a line is the value."""
    if text.startswith("{"):
        return _parsed(text)
    if _KEY_AND_VALUE.match(text):
        return _parsed(_FULL_WIDTH.sub(lambda pair: entry_lines(pair[1], pair[2])[0], text))
    quoted = len(text) > 1 and text[0] == text[-1] == '"' and _KEY_AND_VALUE.match(text[1:])
    return text[1:-1] if quoted else text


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
