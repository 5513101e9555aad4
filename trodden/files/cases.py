"""Reads a case file into a `Case` message, with its data, app and rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from trodden.errors import InputError, Problems
from trodden.files.actors import Actors, read_actors
from trodden.files.data import Tree, leaves, overlay, read_tree
from trodden.files.document import read_document
from trodden.files.flows import Flows, Use
from trodden.files.limits import ALL_ROWS, MAX_FILE_BYTES, MAX_VALUES
from trodden.files.nodes import Fields, Map, Node, Scalar, check_version
from trodden.files.rows import Row, read_rows, rows_file
from trodden.files.schemas import CASE, CASE_VERSION, START_KEYS
from trodden.files.steps import StepReader, sentence
from trodden.files.text import UTF_8
from trodden.files.variables import Data
from trodden_core.cases.priorities import PRIORITIES
from trodden_core.datamodel.device_state import locale_in
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.text import tidy
from trodden_core.text.templates import placeholder
from trodden_core.v1.case_pb2 import Case, Step, Variable
from trodden_core.v1.device_pb2 import App

KEYS = list(CASE["properties"])
_MENTION = re.compile(r"\$\{\s*([^{}]+?)\s*\}|\$(\w+)")


@dataclass
class Hooks:
    """A project's `before_all` and `after_all`."""

    path: Path
    environment: str
    data: Data
    app: str
    """A template."""
    steps: dict[str, list[Step]] = field(default_factory=dict)
    saved: list[Variable] = field(default_factory=list)
    """What `before_all` saves. The cases' data has these very objects."""


@dataclass
class Shared:
    """What the cases of a run have in common."""

    overrides: Tree = field(default_factory=dict)
    data: Tree = field(default_factory=dict)
    """The project's. This, `apps` and `start` give way to a case's own."""
    apps: dict[str, Node] = field(default_factory=dict)
    start: dict[str, Node] = field(default_factory=dict)
    flows: Flows = field(default_factory=Flows)
    allow_secret: Callable[[str], None] | None = None
    """Raises `InputError` for a secret that the steps given to a tool may not read."""
    hooks: Hooks | None = None
    sessions: dict[str, Fields] = field(default_factory=dict)


@dataclass(eq=False)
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
    row: Row | None = None
    source: "CaseSource | None" = None
    actors: Actors = field(default_factory=Actors)
    uses: list[Use] = field(default_factory=list)
    """Of sub-flows. A step's `use` counts them from 1."""


class CaseSource:
    """A case file, read as far as choosing cases needs: no data, secrets or sub-flows yet."""

    def __init__(self, path: Path, encoding: str = UTF_8) -> None:
        document = read_document(path, encoding)
        self.path, self.text = path, document.text
        if (root := document.root).missing:
            raise root.error('the file is empty; a case needs "case" and "steps" or "goal"')
        check_version(root, CASE_VERSION)
        if "flow" in root.by_key("a case"):
            raise root.error('this is a sub-flow, which runs only where a case says "use"')
        self._fields = fields = root.fields("a case", KEYS)
        self._own = read_tree(fields["data"]) if "data" in fields else {}
        self._heading = _read_heading(fields)
        self.rows: list[Row | None] = [None]
        self.rows_path: Path | None = None
        self._refusal: InputError | None = None
        if "rows" in fields:
            if isinstance(fields["rows"], Scalar):
                self.rows_path = rows_file(fields["rows"])[0].resolve()
            names = ["".join(groups) for groups in _MENTION.findall(self.text)]
            names += [".".join(keys) for keys, _ in leaves(self._own)]
            self.rows = [*read_rows(fields["rows"], [*names, *self._own], self._own, encoding)]

    def outline(self, row: Row | None) -> CaseFile:
        case = Case()
        case.CopyFrom(self._heading)
        case.name += f" [{row.label}]" if row else ""
        return CaseFile(self.path, case, _NO_DATA, row=row, source=self)

    def read(self, row: Row | None, shared: Shared) -> CaseFile:
        if self._refusal:
            raise self._refusal.with_traceback(None)
        fields, file, problems = self._fields, self.outline(row), Problems()
        file.data = Data(
            self._own, overlay(shared.overrides, row.values if row else {}), shared.data
        )
        with problems.caught():
            _read_start(file, fields, shared)
        file.actors = read_actors(fields, shared.sessions)
        reader = StepReader(file.data, shared.flows, file.actors)
        file.uses = reader.uses
        with problems.caught():
            file.case.setup.extend(reader.opening_sessions())
        if ("steps" in fields) == ("goal" in fields):
            cause = 'a case has either "steps" or one "goal"'
            problems.add([fields.get("goal", fields.node).error(cause)])
        for key in filter(fields.__contains__, ("setup", "steps", "goal", "teardown")):
            with problems.caught():
                if key == "goal":
                    file.case.goal = sentence(fields[key], '"goal"', file.data)
                    file.case.goal_line = fields[key].line
                else:
                    getattr(file.case, key).extend(reader.steps(fields[key], f'"{key}"'))
        reader.budget.values += file.data.count()
        if row and not reader.budget.fits(len(self.rows)):
            limit = f"{ALL_ROWS * MAX_VALUES:,} values or {ALL_ROWS * MAX_FILE_BYTES >> 20} MB"
            cause = f"past the limit of {limit}, written out for each row; split the case"
            self._refusal = reader.budget.refusal or fields["rows"].error(cause)
            problems.add([self._refusal])
        problems.raise_any()
        return file

    def unused_columns(self, file: CaseFile) -> list[str]:
        """Raises InputError if it is all of them, since every row would then be the same test."""
        columns = [".".join(keys) for keys, _ in leaves(file.row.values)] if file.row else []
        unused = [column for column in columns if not file.data.is_mentioned(column)]
        if columns and unused == columns:
            cause = f"no step uses a value of the rows, such as {placeholder(columns[0])}"
            raise self._fields["rows"].error(cause)
        return unused


_NO_DATA = Data({}, {})


def blank_case(shared: Shared, own: Tree | None = None, actors: Fields | None = None) -> CaseFile:
    """One with no file and, as yet, no steps. `actors` has those keys of a case."""
    data = Data(own or {}, shared.overrides, shared.data, shared.allow_secret)
    file = CaseFile(None, Case(), data)
    _read_start(file, none := Fields(Node(None), "a case"), shared)
    file.actors = read_actors(actors or none, shared.sessions)
    return file


def case_of_goal(goal: str, shared: Shared | None = None) -> CaseFile:
    file = blank_case(shared or Shared())
    file.case.goal = sentence(Scalar(None, value=goal, quoted=True), "the goal", file.data)
    return file


def _read_heading(fields: Fields) -> Case:
    case = Case(name=tidy(fields["case"].words('"case"')))
    case.tags.extend(node.words("a tag") for node in fields.many("tags"))
    case.draft, case.restartable = fields.flag("draft"), fields.flag("restartable")
    if "labels" in fields:
        case.labels.extend(read_labels(fields["labels"]))
    if "priority" in fields:
        case.priority = read_priority(fields["priority"], '"priority"')
    return case


def _read_start(file: CaseFile, fields: Fields, shared: Shared) -> None:
    file.apps = by_platform(fields["app"], '"app"') if "app" in fields else shared.apps
    start = Fields(fields.node, '"start"')
    start.update(shared.start)
    if "start" in fields:
        start.update(fields["start"].fields('"start"', START_KEYS))
    file.start = App(
        activity=start.text("activity"),
        keep_running=not start.flag("restart", True),
        keep_data=not start.flag("clear_data", True),
        keep_permissions=not start.flag("reset_permissions", True),
        grant=start.texts("grant"),
    )
    if "locale" in start:
        try:
            file.start.locale = locale_in(file.data.constant(start["locale"], '"locale"'))
        except ValueError as error:
            raise start["locale"].error(str(error)) from None
    if "install" in start:
        file.install = by_platform(start["install"], '"install"')


def read_priority(node: Node, what: str) -> str:
    return node.choice(what, {priority.lower(): priority for priority in PRIORITIES})


def read_labels(node: Node) -> list[str]:
    """`[tablet, os=14]`, or a map such as `{os: 14}`."""
    if isinstance(node, Map):
        return [f"{key.words('a label')}={value.words('a label')}" for key, value in node.entries]
    return [label.words("a label") for label in node.one_or_many()]


def by_platform(node: Node, what: str) -> dict[str, Node]:
    found = dict(node.fields(what, PLATFORMS.values)) if isinstance(node, Map) else {"": node}
    for value in found.values():
        value.words(what)
    return found
