"""Computes the digests that tie a script's step to the case text it was recorded from.

A digest reads TEXT[/STEPS][/idle][-DATA][+EXPECTATIONS]. Scripts store them, so the same step must
give the same digest in every release.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence

from google.protobuf.json_format import MessageToDict

from trodden_core.beside.steps import title_of
from trodden_core.cases.checks import kind_of
from trodden_core.cases.flow import DIGEST_LENGTH, IDLE
from trodden_core.cases.values import Values
from trodden_core.text import templates
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.case_pb2 import Assertion, Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.script_pb2 import ScriptAction, ScriptStep

_SEAL_LENGTH = 4


def step_digest(step: Step) -> str:
    data = [[datum.key, datum.value] for datum in step.data]
    content: list[object] = [step.intent, data, [_assertion(each) for each in step.assertions]]
    if control := step.WhichOneof("control"):
        content.append(control)
    if step.actions:
        content.append([_action(entry.action) for entry in step.actions])
    if step.HasField("beside"):
        content.append(title_of(step.beside))  # No more, since nothing else of it is recorded.
    return _digest(content)


def goal_digest(goal: str) -> str:
    return _digest(["goal", goal])


def text_part(digest: str) -> str:
    return digest[:DIGEST_LENGTH]


def one_of(digest: str, steps: int) -> str:
    """For each step of a goal, since only the script can tell how many there should be."""
    return f"{text_part(digest)}/{steps}" if digest and steps else text_part(digest)


def steps_of_its_goal(digest: str) -> int:
    counted = re.match("/([0-9]{1,4})", digest[DIGEST_LENGTH:])
    return int(counted[1]) if counted else 0


def with_expectations(digest: str, checks: Iterable[Check]) -> str:
    """The digest, extended by a seal on each check that was compiled from the case's words."""
    seals = "".join(_seal(check) for check in checks)
    return f"{digest}+{seals}" if seals else digest


def expectations_hold(step: ScriptStep) -> bool:
    seals = step.digest.partition("+")[2]
    each = {seals[start : start + _SEAL_LENGTH] for start in range(0, len(seals), _SEAL_LENGTH)}
    return not each or each <= set(map(_seal, step.checks))


def carried_over(old: ScriptStep, new: ScriptStep, text: str) -> str:
    """The digest for a recording whose data have other names. A broken seal stays broken."""
    rest, plus, seals = old.digest[DIGEST_LENGTH:].partition("+")
    renewed = dict(zip(map(_seal, old.checks), map(_seal, new.checks), strict=True))
    each = (seals[start : start + _SEAL_LENGTH] for start in range(0, len(seals), _SEAL_LENGTH))
    return text + rest + plus + "".join(renewed.get(seal, "0" * _SEAL_LENGTH) for seal in each)


def rests_on_unseen_data(step: ScriptStep) -> bool:
    return "-" in step.digest


def sealed(digest: str, step: Step, actions: Sequence[ScriptAction], values: Values) -> str:
    """The digest, extended by what the step's actions cannot show."""
    idle = IDLE if step.intent and not _acts(actions) else ""
    unseen = "" if step.actions or step.HasField("beside") else _unseen_data(step, actions, values)
    return digest + idle + (f"-{unseen}" if unseen else "")


def lost_its_actions(recorded: ScriptStep, step: Step) -> bool:
    """Replaying what is left would pass without doing what the intent says."""
    expected = recorded.digest and step.intent and IDLE not in recorded.digest
    return bool(expected) and not _acts(recorded.actions)


def fits_the_data(recorded: ScriptStep, step: Step, values: Values) -> bool:
    """Whether the data that chose its targets unseen are still the same. `step` is entered."""
    seal = recorded.digest.partition("+")[0].partition("-")[2]
    return not seal or seal == _unseen_data(step, recorded.actions, values)


def _acts(actions: Iterable[ScriptAction]) -> bool:
    return any(not action.reveals for action in actions)


def _unseen_data(step: Step, actions: Iterable[ScriptAction], values: Values) -> str:
    """A seal on any data that chose a target without showing in its selector.

    "Open ${tab}" may be recorded as a tap on a synonym, which is wrong once `tab` changes.
    """
    recorded = b"".join(action.SerializeToString() for action in actions)
    mentioned = [step.intent, *(datum.value for datum in step.data)]
    unseen = [
        values.real(placeholder)
        for name in sorted({name for text in mentioned for name in templates.names(text)})
        if values.is_steady(name)
        and name.partition(".")[0] != "data"
        and (placeholder := templates.placeholder(name)).encode() not in recorded
    ]
    return _digest(unseen)[:_SEAL_LENGTH] if unseen else ""


def _seal(check: Check) -> str:
    return _digest([kind_of(check).expectation(), check.soft])[:_SEAL_LENGTH]


def _action(action: Action) -> str:
    return json.dumps(MessageToDict(action, preserving_proto_field_name=True), sort_keys=True)


def _assertion(assertion: Assertion) -> list[object]:
    soft = assertion.soft or assertion.check.soft
    return [assertion.sentence or kind_of(assertion.check).expectation(), soft]


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:DIGEST_LENGTH]
