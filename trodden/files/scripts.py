"""Reads and writes NAME.script.yaml: a list of recorded steps for each platform."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import Problems
from trodden.files import checks
from trodden.files.actions import read_action, read_target, write_action, write_fingerprint
from trodden.files.document import Document, read_document
from trodden.files.emit import Inline, Plain
from trodden.files.limits import MAX_STEPS
from trodden.files.nodes import Node, Scalar, check_version
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.datamodel.selectors import format_selector
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.script_pb2 import ScriptStep

VERSION = 3
"""Version 1 did not record errors, and a script stays at it while any step is from then.

Only one that leaves a sub-flow to that sub-flow's script needs version 3.
"""
SUFFIX = ".script.yaml"
FLOW_SUFFIX = ".flow" + SUFFIX

_STEP_KEYS = ("intent", "digest", "untried", "pixels", "actions", "errors", "assert", "suggestions")
_CHECK_KEYS = (*checks.KEYS, "selector", "was", "synonyms")


@dataclass
class Script:
    case: str = ""
    sections: dict[str, list[ScriptStep]] = field(default_factory=dict)
    """By platform."""
    of_a_flow: bool = False
    """`case` is then the sub-flow's name."""


def read_script(path: Path) -> Script:
    """A script that does not exist is an empty one."""
    return script_of(read_document(path)) if path.exists() else Script()


def script_of(document: Document) -> Script:
    if document.root.missing:
        return Script()
    check_version(document.root, VERSION)
    fields = document.root.fields("a script", ("version", "case", "flow", *PLATFORMS.values))
    script = Script(fields.text("case") or fields.text("flow"), of_a_flow="flow" in fields)
    problems, knows_errors = Problems(), fields.text("version").startswith(("2", "3"))
    for platform in filter(PLATFORMS.values.__contains__, fields):
        nodes = [] if fields[platform].missing else fields[platform].items(f'"{platform}"')
        if len(nodes) > 2 * MAX_STEPS:
            raise fields[platform].error(f"more steps than the limit of {2 * MAX_STEPS:,}")
        script.sections[platform] = []
        for node in nodes:
            with problems.caught():
                script.sections[platform].append(_read_step(node, knows_errors))
    problems.raise_any()
    return script


def _read_step(node: Node, knows_errors: bool) -> ScriptStep:
    fields = node.fields("a script step", (*_STEP_KEYS, "use"))
    if "use" in fields:
        fields.allow_only(("use",), 'a step with "use"')
        return ScriptStep(use=fields["use"].words('"use"'), line=node.line)
    step = ScriptStep(
        intent=fields.text("intent"),
        digest=fields.text("digest"),
        pixels=fields.flag("pixels"),
        untried=fields.flag("untried"),
        checks=map(_read_check, fields.many("assert")),
        suggestions=map(_read_check, fields.many("suggestions")),
        errors=fields.texts("errors"),
        line=node.line,
    )
    for action in fields.many("actions"):
        read_action(action, step.actions.add())
    step.errors_recorded = knows_errors and _is_a_recording(step)
    if not (step.digest or step.actions or step.checks):
        raise node.error(
            'an added step needs "actions" or "assert"; a bare intent goes in the case'
        )
    return step


def _is_a_recording(step: ScriptStep) -> bool:
    return bool(step.digest and step.actions)


def _read_check(node: Node) -> Check:
    if isinstance(node, Scalar):
        raise node.error(
            "a script holds checks as mappings, such as {type: text, value: Saved}; "
            "a sentence goes in the case"
        )
    fields = node.fields("a check", _CHECK_KEYS)
    check = checks.read_check(fields, lambda value, what: value.text(what), _read_check)
    check.sentence = fields.text("sentence")
    check.synonyms.extend(fields.texts("synonyms"))
    read_target(fields, "selector", "was", check.target)
    return check


def write_script(script: Script) -> dict[str, Plain]:
    steps = [step for section in script.sections.values() for step in section]
    old = any(_is_a_recording(step) and not step.errors_recorded for step in steps)
    version = 1 if old else 3 if any(step.use for step in steps) else 2
    written: dict[str, Plain] = {"version": str(version)}
    if script.case:
        written["flow" if script.of_a_flow else "case"] = script.case
    return written | {platform: write_steps(steps) for platform, steps in script.sections.items()}


def write_steps(steps: Iterable[ScriptStep]) -> list[Plain]:
    """Two lists of steps mean the same exactly when these are equal."""
    return [write_step(step) for step in steps]


def write_step(step: ScriptStep) -> dict[str, Plain]:
    written: dict[str, Plain] = {
        "use": step.use,
        "intent": step.intent,
        "digest": step.digest,
        "pixels": "true" if step.pixels else "",
        "untried": "true" if step.untried else "",
        "actions": [write_action(action) for action in step.actions],
        "errors": list(step.errors),
        "assert": [_write_check(check) for check in step.checks],
        "suggestions": [_write_check(check) for check in step.suggestions],
    }
    return {key: value for key, value in written.items() if value}


def _write_check(check: Check) -> dict[str, Plain]:
    written: dict[str, Plain] = {"sentence": check.sentence} if check.sentence else {}
    written |= checks.write_check(check, _write_check)
    if check.synonyms:
        written["synonyms"] = list(check.synonyms)
    if check.HasField("target"):
        written["selector"] = format_selector(check.target.selector)
        written |= write_fingerprint(check.target, "was")
    return written if check.sentence or check.HasField("target") else Inline(written)
