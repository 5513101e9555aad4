"""Reads the steps of a case, expanding sub-flows and counted repeats."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from trodden.errors import Problems
from trodden.files import checks
from trodden.files.actions import ACTION_KEYS, VERBS, as_a_map, read_exact_action
from trodden.files.actors import Actors
from trodden.files.beside import read_beside
from trodden.files.beside_keys import KINDS as BESIDE
from trodden.files.data import leaves, read_tree
from trodden.files.flows import Flow, Flows, Use
from trodden.files.limits import (
    MAX_ASSERTIONS,
    MAX_NESTING,
    MAX_ROUNDS,
    MAX_SENTENCE_LENGTH,
    Budget,
)
from trodden.files.nodes import Extent, Fields, List, Map, Node, Scalar
from trodden.files.schemas import NEEDS, STEP
from trodden.files.variables import Data
from trodden_core.cases.flow import descend
from trodden_core.datamodel.enums import PLATFORMS
from trodden_core.text.spelling import did_you_mean
from trodden_core.v1 import check_pb2
from trodden_core.v1.case_pb2 import Assertion, Branch, Datum, Session, Step
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.script_pb2 import ScriptAction

_LISTS = ("steps", "then", "else")
_BODIES = ("intent", "use", "session", "read", "set", "steps", "then", *BESIDE)
_HINTS = {"until": ", the most rounds that are allowed"}
_WAITS = ("if", "until", "optional")
_THE_PAGE = re.compile(r"(the )?(page|screen)|页面|屏幕", re.I)


class StepReader:
    """Reads one case's steps, notes the variables they use in `data`, and applies the limits."""

    def __init__(self, data: Data, flows: Flows, actors: Actors | None = None) -> None:
        """With no `actors`, a step may name any, and any session."""
        self._data, self._flows, self._actors = data, flows, actors
        self._actor = actors.first if actors else ""
        self._logging_in = False
        self.uses: list[Use] = []
        self._outermost = 0
        self._open_flows: list[Flow] = []
        self._depth = 0
        self.budget = Budget()

    def steps(self, node: Node, what: str) -> list[Step]:
        nodes = [] if node.missing else node.items(what)
        if not nodes:
            raise node.error(f'{what} is empty; add a line such as "- intent: Log in"')
        if self._depth > MAX_NESTING:
            raise node.error(f"steps and sub-flows nest deeper than the limit of {MAX_NESTING}")
        steps, problems = [], Problems()
        self._depth += 1
        for entry in nodes:
            with problems.caught():
                steps += self._step(entry)
        self._depth -= 1
        problems.raise_any()
        return steps

    def flow(self, flow: Flow, arguments: dict[str, str], *, own: bool = False) -> list[Step]:
        defaults: dict[str, str] = {}
        with self._data.parameters("", {}):
            for keys, value in leaves(flow.defaults):
                if keys[0] not in arguments and (full := ".".join(keys)) not in arguments:
                    self.budget.spend(value, values=1, size=len(value.value))
                    defaults |= self._values(full, value)
        arguments = defaults | arguments
        stem = re.sub(r"\W+", "_", flow.path.name.partition(".")[0])
        self._open_flows.append(flow)
        try:
            with self._data.parameters(stem, arguments) as bound:
                number = len(self.uses) + 1
                if len(self._open_flows) == 1:
                    self._outermost = number
                self.uses.append(Use.of(flow, self._outermost, bound, own=own))
                steps = _label_with(self.steps(flow.steps, '"steps"'), flow.name)
        finally:
            self._open_flows.pop()
        for step in descend(steps):
            step.use = step.use or number
        return steps

    def opening_sessions(self) -> list[Step]:
        """The steps by which the actors start logged in."""
        steps = []
        for actor, node in self._actors.opening_sessions() if self._actors else ():
            with self._taken_by(actor):
                steps += self._session(node)
        return steps

    @contextmanager
    def _taken_by(self, actor: str) -> Iterator[None]:
        outer, self._actor = self._actor, actor
        try:
            yield
        finally:
            self._actor = outer

    def _session(self, node: Node) -> list[Step]:
        if self._logging_in:
            raise node.error("the steps that log in for a session cannot start another")
        if self._actors is None:
            return [Step(line=node.line, session=Session(name=node.words('"session"')))]
        name = self._actors.session_named(node)
        fields, self._logging_in = self._actors.sessions[name], True
        self.budget.spend(node, steps=1)
        step = Step(file=str(fields.node.path or ""), line=fields.node.line, actor=self._actor)
        try:
            with self._data.parameters("", {}), self._data.reading_apart():
                step.session.steps.extend(self._use(fields))
            with self._data.parameters("", {}):
                step.assertions.extend(map(self._condition, _one_or_more(fields, "valid")))
        finally:
            self._logging_in = False
        step.session.name = name
        return [step]

    def _step(self, node: Node) -> list[Step]:
        self.budget.spend(node, steps=1)
        node = as_a_map(node) if isinstance(node, Scalar) and node.value in VERBS else node
        fields = node.fields('a step ("- intent: …")', STEP["properties"])
        own = Extent.around([value for key, value in fields.items() if key not in _LISTS])
        self.budget.spend(node, values=own.values, size=own.size)
        if "todo" in fields:
            what = fields["todo"].words('"todo"')
            raise fields["todo"].error(f"this step has yet to be written: {what}")
        _check_keys(fields)
        if "actor" not in fields:
            return self._conditional(fields)
        if self._logging_in:
            raise fields["actor"].error("the steps that log in for a session have one actor")
        with self._taken_by(self._actors.actor(fields["actor"]) if self._actors else ""):
            return self._conditional(fields)

    def _conditional(self, fields: Fields) -> list[Step]:
        if "if" not in fields:
            return self._retried(fields)
        step = self._new(fields)
        for condition in _one_or_more(fields, "if"):
            self._add_condition(condition, step)
        step.branch.then.extend(self._retried(fields))
        if "else" in fields:
            step.branch.otherwise.extend(self.steps(fields["else"], '"else"'))
        return [step]

    def _new(self, fields: Fields) -> Step:
        step = Step(line=fields.node.line, actor=self._actor)
        if self._open_flows:
            step.file = str(self._open_flows[-1].path)
        if "wait" in fields and not _pauses(fields):
            step.wait_ms = round(fields["wait"].number('"wait", in seconds,', 0, 3600) * 1000)
        if "timeout" in fields:
            seconds = fields["timeout"].number('"timeout", in seconds,', 0.001, 3600)
            step.timeout_ms = round(seconds * 1000)
        return step

    def _retried(self, fields: Fields) -> list[Step]:
        if "retry" not in fields:
            return self._repeated(fields)
        step = self._new(fields)
        step.loop.retries = True
        step.loop.most = 1 + fields["retry"].whole_number('"retry"', 1, MAX_ROUNDS)
        step.loop.steps.extend(self._repeated(fields))
        return [step]

    def _repeated(self, fields: Fields) -> list[Step]:
        if "repeat" not in fields:
            return self._body(fields)
        node = fields["repeat"]
        written = Scalar(node.path, node.line, value=self._data.constant(node, '"repeat"'))
        times = written.whole_number('"repeat"', 1, MAX_ROUNDS)
        before = self.budget.values
        body = self._body(fields)
        if "until" in fields:
            step = self._new(fields)
            step.loop.most = times
            step.loop.steps.extend(body)
            step.assertions.extend(map(self._condition, _one_or_more(fields, "until")))
            return [step]
        more = times - 1
        steps, values = more * len(list(descend(body))), more * (self.budget.values - before)
        self.budget.spend(node, steps, values, more * sum(step.ByteSize() for step in body))
        return [
            step
            for number in range(1, times + 1)
            for step in _label_with(list(Branch(then=body).then), f"round {number} of {times}")
        ]

    def _body(self, fields: Fields) -> list[Step]:
        if "use" in fields:
            steps = self._use(fields)
        elif "session" in fields:
            steps = self._session(fields["session"])
        elif "read" in fields:
            steps = [self._read(fields)]
        elif "set" in fields:
            steps = [self._set(fields)]
        elif block := next((key for key in ("steps", "then") if key in fields), None):
            steps = self.steps(fields[block], f'"{block}"')
        else:
            return [self._plain(fields)]
        for step in descend(steps) if "timeout" in fields else ():
            step.timeout_ms = step.timeout_ms or self._new(fields).timeout_ms
            if step.HasField("beside"):
                step.beside.timeout_ms = step.timeout_ms
        return [*steps, self._plain(fields)] if "assert" in fields else steps

    def _plain(self, fields: Fields) -> Step:
        step = self._new(fields)
        step.actions.extend(self._actions(fields))
        if fields.keys() & BESIDE:
            read_beside(fields, self._data, step)
        if "intent" in fields or not (
            "assert" in fields or step.actions or step.HasField("beside")
        ):
            step.intent = sentence(fields["intent"], '"intent"', self._data)
        if "data" in fields:
            step.data.extend(self._step_data(fields["data"]))
        if "assert" in fields:
            hint = "; say what must be true, or remove it"
            step.assertions.extend(map(self._assertion, _one_or_more(fields, "assert", hint)))
        step.optional = fields.flag("optional")
        return step

    def _actions(self, fields: Fields) -> Iterator[ScriptAction]:
        if "actions" in fields:
            for node in _one_or_more(fields, "actions"):
                own = as_a_map(node).fields("an action of a case", ACTION_KEYS)
                yield read_exact_action(own, self._data.template)
        elif _verbs(fields):
            own = Fields(fields.node, fields.what)
            own.update({k: node for k, node in fields.items() if k != "wait" or _pauses(fields)})
            yield read_exact_action(own, self._data.template)

    def _step_data(self, node: Node) -> list[Datum]:
        if not isinstance(node, Map | Scalar):
            raise node.error('a step\'s "data" is one value or a map of field: value, not a list')
        if not (entries := self._entries(node, '"data"')):
            raise node.error('"data" is an empty map; give it values, or remove it')
        return [Datum(key=" ".join(keys), value=value) for keys, value in entries]

    def _entries(self, node: Node, what: str) -> list[tuple[tuple[str, ...], str]]:
        """One value, with no keys, or the values of a map that is written out or named."""
        if isinstance(node, Map):
            found = leaves(read_tree(node, what))
            return [(keys, self._data.template(value, f'"{keys[-1]}"')) for keys, value in found]
        named = self._data.entries(node) if isinstance(node, Scalar) else None
        if named is None:
            return [((), self._data.template(node, what))]
        self.budget.spend(node, values=len(named))
        return named

    def _values(self, name: str, node: Node) -> dict[str, str]:
        return {".".join((name, *keys)): value for keys, value in self._entries(node, f'"{name}"')}

    def _use(self, fields: Fields) -> list[Step]:
        flow = self._flows.named_by(fields["use"])
        if flow in self._open_flows:
            circle = [
                each.path.name for each in (*self._open_flows[self._open_flows.index(flow) :], flow)
            ]
            raise fields["use"].error(f"the sub-flow uses itself: {' → '.join(circle)}")
        known = {name.casefold(): name for name in (*flow.required, *flow.defaults)}
        arguments: dict[str, str] = {}
        given = set()
        for key, value in fields["with"].pairs('"with"') if "with" in fields else []:
            if (name := known.get(key.words("a parameter").casefold())) is None:
                has = f"; it has {', '.join(known.values()) or 'none'}"
                hint = did_you_mean(key.value, known.values()) or has
                raise key.error(f'{flow.path.name} has no parameter "{key.value}"{hint}')
            given.add(name)
            arguments |= self._values(name, value)
        if lacking := [name for name in flow.required if name not in given]:
            raise fields["use"].error(
                f'{flow.path.name} needs "{lacking[0]}"; give it under "with"'
            )
        return self.flow(flow, arguments, own=fields.flag("own_recording"))

    def _read(self, fields: Fields) -> Step:
        subject = sentence(fields["read"], '"read"', self._data)
        check = Check(text=Check.Text(value=r"\S", mode=check_pb2.TEXT_MODE_REGEX))
        if not _THE_PAGE.fullmatch(subject):
            check.subject = subject
        elif "pattern" not in fields:
            raise fields["read"].error('reading from the whole page needs a "pattern"')
        if "pattern" in fields:
            check.text.value = sentence(fields["pattern"], '"pattern"', self._data)
        step = self._new(fields)
        step.assertions.add(check=check, line=fields.get("pattern", fields["read"]).line)
        step.read.name = self._data.declare_read(fields["as"])
        step.read.whole = "pattern" not in fields
        return step

    def _set(self, fields: Fields) -> Step:
        step = self._new(fields)
        step.data.add(value=self._data.template(fields["set"], '"set"'))
        step.read.name = self._data.declare_read(fields["as"])
        return step

    def _add_condition(self, node: Node, step: Step) -> None:
        keys = node.by_key("a condition") if isinstance(node, Map) else {}
        if "platform" in keys:
            fields = node.fields("a condition on the platform", ("platform",))
            if step.branch.platforms:
                raise node.error("list the platforms together, as in {platform: [android, ios]}")
            platforms = _one_or_more(fields, "platform")
            step.branch.platforms.extend(
                p.choice('"platform"', PLATFORMS.values) for p in platforms
            )
        elif "data" in keys:
            fields = node.fields("a condition on data", ("data", "equals", "not"))
            comparison = step.branch.comparisons.add(
                value=self._data.template(fields["data"], '"data"')
            )
            if "${" not in comparison.value:
                raise fields["data"].error('name the datum as a placeholder, such as "${coupon}"')
            if isinstance(fields.get("equals"), List):
                wanted = _one_or_more(fields, "equals")
                comparison.any_of.extend(self._data.template(each, '"equals"') for each in wanted)
            elif "equals" in fields:
                comparison.equals = self._data.template(fields["equals"], '"equals"')
            if "equals" in fields and "not" in fields:
                raise fields["not"].error('a condition has "equals" or "not", not both')
            if "not" in fields:
                unwanted = _one_or_more(fields, "not")
                comparison.none_of.extend(self._data.template(each, '"not"') for each in unwanted)
        else:
            step.assertions.append(self._condition(node))

    def _condition(self, node: Node) -> Assertion:
        condition = self._assertion(node)
        if condition.soft:
            raise node.error('a condition cannot be "soft"; remove that')
        if condition.check.HasField("visual"):
            raise node.error("a condition cannot be a visual check; use a text or a state")
        return condition

    def _assertion(self, node: Node) -> Assertion:
        if not isinstance(node, Map):
            return Assertion(sentence=sentence(node, "an assertion", self._data), line=node.line)
        fields = node.fields("an assertion", checks.KEYS)
        assertion = Assertion(soft=fields.flag("soft"), line=node.line)
        if "sentence" in fields:
            fields.allow_only(("sentence", "soft"), "a sentence")
            assertion.sentence = sentence(fields["sentence"], '"sentence"', self._data)
        else:
            assertion.check.CopyFrom(checks.read_check(fields, self._data.template))
        return assertion


def sentence(node: Node, what: str, data: Data) -> str:
    if len(node.words(what)) > MAX_SENTENCE_LENGTH:
        raise node.error(f"{what} is longer than the limit of {MAX_SENTENCE_LENGTH:,} characters")
    return data.template(node, what).strip()


def _check_keys(fields: Fields) -> None:
    acting = [key for key in fields if key in ("actions", *BESIDE) or key in _verbs(fields)]
    bodies = [key for key in fields if key in acting or key in _BODIES]
    if len(bodies := [key for key in bodies if not (acting and key == "intent")]) > 1:
        raise fields[bodies[1]].error(
            f'a step has "{bodies[0]}" or "{bodies[1]}", not both; start a new one with "- "'
        )
    if acting and "data" in fields and acting[0] not in BESIDE:
        raise fields["data"].error('an exact step has no "data"; what it types is its "text"')
    if "wait" in fields and not (_pauses(fields) or fields.keys() & _WAITS):
        needed = " or ".join(f'"{key}"' for key in _WAITS)
        raise fields["wait"].error(
            f'a step with "wait" needs {needed}; to pause, write a step "- wait: 2 s"'
        )
    for key, node in fields.items():
        if key == "optional" and fields.keys() & BESIDE:
            raise node.error('this step has no target, so it cannot be "optional"; use "if"')
        if key == "optional" and not (acting or "intent" in fields):
            hint = 'an assertion that may fail is "soft: true"'
            raise node.error(f'a step with "optional" needs "intent" or an action; {hint}')
        if key in NEEDS and not any(other in fields for other in NEEDS[key]):
            needed = " or ".join(f'"{other}"' for other in NEEDS[key])
            raise node.error(f'a step with "{key}" needs {needed}{_HINTS.get(key, "")}')


def _verbs(fields: Fields) -> list[str]:
    return [key for key in fields if key in VERBS and (key != "wait" or _pauses(fields))]


def _pauses(fields: Fields) -> bool:
    """Whether its "wait" is the action, and not how long to wait for a condition or a target."""
    node = fields["wait"]
    has_a_unit = isinstance(node, Scalar) and node.value.strip().lower().endswith("s")
    others = fields.keys() & {*VERBS, "actions", *_BODIES} - {"wait"}
    if fields.keys() & _WAITS:
        return has_a_unit and not others
    return not others or (has_a_unit and others == {"intent"})


def _one_or_more(fields: Fields, key: str, hint: str = "") -> list[Node]:
    if not (nodes := fields.many(key)):
        raise fields[key].error(f'"{key}" is empty{hint}')
    if len(nodes) > MAX_ASSERTIONS:
        raise fields[key].error(f'"{key}" has more entries than the limit of {MAX_ASSERTIONS}')
    return nodes


def _label_with(steps: list[Step], name: str) -> list[Step]:
    for step in descend(steps):
        step.within.insert(0, name)
    return steps
