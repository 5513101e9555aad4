"""Reads a case file into the contract's Case."""

from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import Problems
from trodden.files import checks
from trodden.files.data import Data, Tree, leaves, read_tree
from trodden.files.document import read_document
from trodden.files.nodes import Fields, Map, Node, Scalar, check_version
from trodden_core.enums import PLATFORMS
from trodden_core.text import tidy
from trodden_core.v1.case_pb2 import Assertion, Case, Datum, Step
from trodden_core.v1.device_pb2 import App

VERSION = 1
MAX_STEPS = 1000

_KEYS = (
    *("case", "version", "draft", "priority", "tags"),
    *("app", "start", "labels", "restartable", "data", "steps", "goal"),
)
_START_KEYS = ("activity", "restart", "clear_data", "reset_permissions", "grant", "install")
_PRIORITIES = {"p0": "P0", "p1": "P1", "p2": "P2"}


@dataclass
class CaseFile:
    path: Path | None
    """None for a goal given on the command line."""
    case: Case
    data: Data
    apps: dict[str, Node] = field(default_factory=dict)
    """By platform, or under "" for whichever device is used."""
    start: App = field(default_factory=App)
    install: dict[str, Node] = field(default_factory=dict)
    """By platform, like `apps`."""


def read_case(path: Path, overrides: Tree | None = None) -> CaseFile:
    root = read_document(path).root
    if root.missing:
        raise root.error('the file is empty; a case needs "case" and "steps" or "goal"')
    check_version(root, VERSION)
    fields = root.fields("a case", _KEYS)
    data = Data(read_tree(fields["data"]) if "data" in fields else {}, overrides or {})
    file = CaseFile(path, Case(), data)
    problems = Problems()
    with problems.caught():
        _read_heading(fields, file)
    if ("steps" in fields) == ("goal" in fields):
        problems.add([fields.get("goal", root).error('a case has either "steps" or one "goal"')])
    elif "goal" in fields:
        with problems.caught():
            file.case.goal = _sentence(fields["goal"], '"goal"', data)
            file.case.goal_line = fields["goal"].line
    else:
        with problems.caught():
            for node in _step_nodes(fields["steps"]):
                with problems.caught():
                    file.case.steps.append(_read_step(node, data))
    problems.raise_any()
    return file


def case_of_goal(goal: str, overrides: Tree | None = None) -> CaseFile:
    data = Data({}, overrides or {})
    template = _sentence(Scalar(None, value=goal, quoted=True), "the goal", data)
    return CaseFile(None, Case(goal=template), data)


def _read_heading(fields: Fields, file: CaseFile) -> None:
    file.case.name = tidy(fields["case"].words('"case"'))
    file.case.tags.extend(node.words("a tag") for node in fields.many("tags"))
    file.case.draft, file.case.restartable = fields.flag("draft"), fields.flag("restartable")
    if "labels" in fields:
        file.case.labels.extend(read_labels(fields["labels"]))
    if "priority" in fields:
        file.case.priority = fields["priority"].choice('"priority"', _PRIORITIES)
    if "app" in fields:
        file.apps = _by_platform(fields["app"], '"app"')
    if "start" in fields:
        start = fields["start"].fields('"start"', _START_KEYS)
        file.start = App(
            activity=start.text("activity"),
            keep_running=not start.flag("restart", True),
            keep_data=not start.flag("clear_data", True),
            keep_permissions=not start.flag("reset_permissions", True),
            grant=start.texts("grant"),
        )
        if "install" in start:
            file.install = _by_platform(start["install"], '"install"')


def read_labels(node: Node) -> list[str]:
    """`[tablet, os=14]`, or a map such as `{os: 14}`."""
    if isinstance(node, Map):
        return [f"{key.words('a label')}={value.words('a label')}" for key, value in node.entries]
    return [label.words("a label") for label in node.one_or_many()]


def _by_platform(node: Node, what: str) -> dict[str, Node]:
    found = dict(node.fields(what, PLATFORMS.values)) if isinstance(node, Map) else {"": node}
    for value in found.values():
        value.words(what)
    return found


def _step_nodes(node: Node) -> list[Node]:
    steps = [] if node.missing else node.items('"steps"')
    if not steps:
        raise node.error('"steps" is empty; add a line such as "- intent: Log in"')
    if len(steps) > MAX_STEPS:
        raise node.error(f"more steps than the limit of {MAX_STEPS:,}; split the case")
    return steps


def _read_step(node: Node, data: Data) -> Step:
    fields = node.fields('a step ("- intent: …")', ("intent", "data", "assert"))
    step = Step(line=node.line)
    if "intent" in fields or "data" in fields or "assert" not in fields:
        step.intent = _sentence(fields["intent"], '"intent"', data)
    if "data" in fields:
        step.data.extend(_read_data(fields["data"], data))
    if "assert" in fields:
        step.assertions.extend(_read_assertion(entry, data) for entry in fields.many("assert"))
        if not step.assertions:
            raise fields["assert"].error('"assert" is empty; say what must be true, or remove it')
    return step


def _read_data(node: Node, data: Data) -> list[Datum]:
    if isinstance(node, Map):
        entries = [
            (" ".join(keys), data.template(value, f'"{keys[-1]}"'))
            for keys, value in leaves(read_tree(node))
        ]
    elif not isinstance(node, Scalar):
        raise node.error('a step\'s "data" is one value or a map of field: value, not a list')
    elif (named := data.entries(node)) is not None:
        entries = named
    else:
        entries = [("", data.template(node, '"data"'))]
    if not entries:
        raise node.error('"data" is an empty map; give it values, or remove it')
    return [Datum(key=key, value=value) for key, value in entries]


def _read_assertion(node: Node, data: Data) -> Assertion:
    if not isinstance(node, Map):
        return Assertion(sentence=_sentence(node, "an assertion", data), line=node.line)
    fields = node.fields("an assertion", (*checks.KEYS, "sentence", *checks.VISUAL_KEYS))
    assertion = Assertion(soft=fields.flag("soft"), line=node.line)
    if "sentence" in fields:
        fields.allow_only(("sentence", "soft"), "a sentence")
        assertion.sentence = _sentence(fields["sentence"], '"sentence"', data)
    else:
        assertion.check.CopyFrom(checks.read_check(fields, data.template))
    return assertion


def _sentence(node: Node, what: str, data: Data) -> str:
    node.words(what)
    return data.template(node, what).strip()
