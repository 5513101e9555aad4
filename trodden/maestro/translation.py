"""Turns one Maestro flow into steps: its hooks, sub-flows, conditions, repeats and retries."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from trodden.errors import InputError
from trodden.files.emit import Inline, Plain
from trodden.files.limits import MAX_NESTING, MAX_ROUNDS, MAX_STEPS
from trodden.files.nodes import Fields, Node, Scalar
from trodden.maestro import conditions, scripts
from trodden.maestro.commands import COMMANDS, OPTIONAL_SECONDS, Command
from trodden.maestro.flows import Flow, items_of, options_of
from trodden.maestro.javascript import Unsupported
from trodden.maestro.selectors import presence, selector_in
from trodden.maestro.variables import Computed, Needs, Scope, Step, Value
from trodden_core.text import shorten, templates

COMMENT = "#"
"""The key of a step under which its comment is kept until it is written."""
_HEADING = ("appId", "url", "name", "tags", "env", "onFlowStart", "onFlowComplete")
_ACTIONS = ("back", "hideKeyboard", "scroll", "pasteText", "clearKeychain")
_MOST_RETRIES = 3


class Place(NamedTuple):
    """Where commands stand."""

    flow: Flow
    scope: Scope
    app: str


@dataclass(eq=False)
class Translation:
    flow: Flow
    is_case: bool
    sub_flow: Callable[[Node, Path], "Translation"]
    """Gives that of the file which a command names. Raises `InputError`."""
    out: Path
    """The folder that it is written into."""
    needs: Needs = field(default_factory=Needs)
    own: dict[str, str] = field(default_factory=dict)
    """The variables that it sets itself."""
    stages: dict[str, list[Step]] = field(default_factory=dict)
    app: str = ""
    launches: bool = False
    """It has a command for the app that its own heading names."""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    uses: list["Translation"] = field(default_factory=list)
    _commands: int = 0
    _inlined: int = 0

    def run(self) -> None:
        heading, first = self.flow.heading, list[Step]()
        prefix = re.sub(r"\W+", "_", self.flow.path.stem)
        scope = Scope(self.needs, computed := Computed(f"js_{prefix}"))
        if self.is_case:
            scope = scope.with_values({"MAESTRO_FILENAME": Value.of(self.flow.path.stem)})
        for key in (key for key in heading if key not in _HEADING):
            self._note(heading[key], f"{key} in a heading is left out")
        with self._obstacle(first):
            scope = scope.with_values(self._declared(scope.environment(heading.get("env"))))
        first += computed.take()
        with self._obstacle(first):
            self.app = _app_of(self.flow, scope)
        place = Place(self.flow, scope, self.app)
        if self.is_case:
            self._as_a_case(first, place)
        else:
            self.stages["steps"] = [*first, *self._hooked(place)]
        computed.require_texts(self.needs.in_selectors)

    def _as_a_case(self, first: list[Step], place: Place) -> None:
        heading = self.flow.heading
        self.stages["setup"] = [*first, *self._steps(heading.get("onFlowStart"), place)]
        self.stages["steps"] = self._steps(self.flow.commands, place)
        self.stages["teardown"] = self._steps(heading.get("onFlowComplete"), place)
        flows = [self, *self.all_used()]
        if not any(each.problems for each in flows):
            with self._obstacle(self.stages["setup"]):
                needs = [each.needs for each in flows]
                self.stages["setup"][:0] = scripts.first_copy(needs, self.flow.commands)

    def all_used(self) -> list["Translation"]:
        """Its sub-flows, and theirs."""
        found = list(self.uses)
        for each in found:
            found += [inner for inner in dict.fromkeys(each.uses) if inner not in found]
        return list(dict.fromkeys(found))

    def _declared(self, values: dict[str, Value]) -> dict[str, Value]:
        """Those that are plain texts become data, or parameters with a default."""
        plain = {
            name: value
            for name, value in values.items()
            if value.known is not None and name not in self.needs.defaults and name.isidentifier()
        }
        self.own |= {name: value.template for name, value in plain.items()}
        return values | {n: Value(templates.placeholder(n), v.known) for n, v in plain.items()}

    def _hooked(self, place: Place) -> list[Step]:
        heading = place.flow.heading
        if end := heading.get("onFlowComplete"):
            self._note(end, "a sub-flow's onFlowComplete is not reached after a failure")
        parts = (heading.get("onFlowStart"), place.flow.commands, end)
        return [step for part in parts for step in self._steps(part, place)]

    @contextmanager
    def _obstacle(self, steps: list[Step]) -> Iterator[None]:
        """What cannot be carried over becomes a step that keeps the case from running."""
        try:
            yield
        except InputError as error:
            self.problems += error.problems
            steps.extend({"todo": problem} for problem in error.problems)

    def _note(self, node: Node, text: str) -> None:
        self.notes += node.error(text).problems

    def _steps(self, commands: Node | None, place: Place) -> list[Step]:
        steps: list[Step] = []
        with self._obstacle(steps):
            for node in items_of(commands, "commands"):
                self._commands += 1
                if self._commands > 10 * MAX_STEPS:
                    raise node.error(f"far more steps than the limit of {MAX_STEPS:,}")
                with self._obstacle(steps):
                    steps += self._command(node, place)
        return steps

    def _command(self, node: Node, place: Place) -> list[Step]:
        name, value = _name_and_value(node)
        command = Command(name, value, place.scope, place.app, self._note, self._drawn)
        self.launches |= name in ("launchApp", "stopApp", "killApp", "clearState")
        blocks = {"runFlow": self._run_flow, "repeat": self._repeat, "retry": self._retry}
        if name in blocks:
            steps = blocks[name](command, place)
        elif name in COMMANDS:
            steps = COMMANDS[name](command)
            steps[:0] = place.scope.computed.take()
        elif name == "evalScript":
            steps = scripts.eval_script(command)
        elif name == "runScript":
            steps = self._run_script(command, place)
        else:
            raise node.error(f"{shorten(name, 40)} has no counterpart")
        if command.optional and name in blocks:
            raise node.error(f"an optional {name}, which may fail half-way, has no counterpart")
        if command.optional:
            self._note(node, f"{name} is no longer optional")
        if command.label and steps:
            steps[0] = {COMMENT: command.label, **steps[0]}
        return steps

    def _drawn(self, node: Node, generator: str) -> str:
        if not self.is_case:
            self._note(node, "in a sub-flow, each kind of random text is drawn once for a run")
            return templates.placeholder(generator)
        name = f"random_{len(self.own) + 1}"
        self.own[name] = templates.placeholder(generator)
        return templates.placeholder(name)

    def _run_flow(self, command: Command, place: Place) -> list[Step]:
        fields = command.options("commands", "env", "when", alone="file")
        return self._guarded(fields.get("when"), place, lambda: self._body(fields, place))

    def _run_script(self, command: Command, place: Place) -> list[Step]:
        fields = command.options("env", "when", alone="file")

        def body() -> list[Step]:
            steps = scripts.run_script(command, fields, self.out)
            return [*place.scope.computed.take(), *steps]

        return self._guarded(fields.get("when"), place, body)

    def _retry(self, command: Command, place: Place) -> list[Step]:
        fields = command.options("commands", "env", "file", "maxRetries")
        retries = min(command.number(fields, "maxRetries", 1), _MOST_RETRIES)
        body = self._body(fields, place)
        return [{"retry": str(retries), "steps": [*body]}] if retries and body else body

    def _repeat(self, command: Command, place: Place) -> list[Step]:
        fields = command.options("commands", "times", "while")
        body = self._steps(fields["commands"], place)
        if "times" in fields:
            if "while" in fields:
                body = self._guarded(fields["while"], place, lambda: body)
            times = command.rounds(fields, "times", 1)
            return [{"repeat": str(times), "steps": [*body]}] if times and body else []
        when = _condition_in(fields["while"])
        if len(when.keys() & {"visible", "notVisible", "true"}) != 1:
            raise when.node.error('"while" needs just one of "visible", "notVisible" and "true"')
        if "true" in when:
            end, again = (
                conditions.replies("false"),
                [conditions.script_test(when["true"], place.scope)],
            )
        else:
            [end], again = _presences(when, place.scope, negated=True), place.scope.computed.take()
        loop: Step = {"repeat": str(MAX_ROUNDS), "until": end, "steps": [*body, *again]}
        return self._guarded(fields["while"], place, lambda: [loop] if body else [])

    def _guarded(
        self, node: Node | None, place: Place, body: Callable[[], list[Step]]
    ) -> list[Step]:
        """The body is looked at even if the condition is an obstacle, so that all are listed."""
        if node is None:
            return body()
        steps: list[Step] = []
        holds, on_screen = conditions.constant(True), list[Inline]()
        with self._obstacle(steps):
            when = _condition_in(node)
            on_screen = _presences(when, place.scope, negated=False)
            if "platform" in when:
                holds = conditions.on_platform(when["platform"])
            if "true" in when:
                holds = conditions.both(
                    holds, conditions.script_condition(when["true"], place.scope)
                )
        steps += place.scope.computed.take()
        if not holds:
            self._note(node, "the commands under this condition are left out: it never holds")
            return steps
        then, otherwise = body(), list[Step]()
        for clause in reversed(holds) if then else ():
            if not (tests := [*clause.written(), *on_screen]):
                otherwise = then
                continue
            step: Step = {"if": tests[0] if len(tests) == 1 else tests}
            step |= {"wait": OPTIONAL_SECONDS} if on_screen else {}
            step["then"] = [*then]
            if otherwise:
                step["else"] = [*otherwise]
            otherwise = [step]
        return [*steps, *otherwise]

    def _body(self, fields: Fields, place: Place) -> list[Step]:
        if ("file" in fields) == ("commands" in fields):
            raise fields.node.error(f'{fields.what} has either "file" or "commands"')
        if "file" in fields:  # First, so that it counts as a sub-flow whatever else is wrong.
            self.uses.append(called := self.sub_flow(fields["file"], place.flow.path))
        place = place._replace(
            scope=place.scope.with_values(place.scope.environment(fields.get("env")))
        )
        first = place.scope.computed.take()
        if "commands" in fields:
            return [*first, *self._steps(fields["commands"], place)]
        apps = {called.app, place.app}
        if called.launches and len(apps) > 1 and not templates.names("".join(apps)):
            raise fields["file"].error("a sub-flow that starts another app has no counterpart")
        if called.launches and len(apps) > 1:
            self._note(fields["file"], f"the sub-flow starts the case's app, not {called.app}")
        given = place.scope.values
        takes_a_pattern = any(given[n].is_a_pattern for n in called.needs.in_selectors & set(given))
        if takes_a_pattern and not called.problems:
            return [*first, *self._written_out(called.flow, fields["file"], place)]
        return [*first, self._use(called, fields["file"], place.scope)]

    def _written_out(self, flow: Flow, node: Node, place: Place) -> list[Step]:
        """A parameter is only ever a text, so a pattern has to be put in its place."""
        if self._inlined > MAX_NESTING:
            raise node.error(f"sub-flows nest deeper than the limit of {MAX_NESTING}")
        scope = place.scope.with_values(place.scope.environment(flow.heading.get("env")))
        steps = scope.computed.take()
        self._inlined += 1
        try:
            steps += self._hooked(place._replace(flow=flow, scope=scope, app=_app_of(flow, scope)))
        finally:
            self._inlined -= 1
        return [{COMMENT: f"from {node.text('a file')}", **step} for step in steps[:1]] + steps[1:]

    def _use(self, called: "Translation", node: Node, scope: Scope) -> Step:
        """A Maestro sub-flow sees all of its caller's variables, so each is handed on."""
        arguments: dict[str, Plain] = {}
        for name, default in called.needs.defaults.items():
            if name in called.needs.tested and name not in scope.values:
                self.needs.tested.add(name)
            try:
                value = scope.named(name, default)
            except Unsupported:
                raise node.error(f"{name} has more than one default, or one and a test") from None
            if value.known != "" or default is None:
                arguments[name] = value.template
            if name in called.needs.in_selectors:
                self.needs.in_selectors.update(templates.names(value.template))
        path = os.path.relpath(called.flow.path.with_suffix(""), self.flow.path.parent)
        return {"use": Path(path).as_posix(), **({"with": arguments} if arguments else {})}


def _app_of(flow: Flow, scope: Scope) -> str:
    """Naming the app makes no variable a parameter, so it is read in a scope of its own."""
    node = flow.heading.get("url") or flow.heading["appId"]
    scope = replace(scope, needs=Needs(), computed=Computed())
    value = scope.value(node, '"appId"')
    if scope.computed.steps:
        raise node.error("an app that JavaScript works out has no counterpart")
    return value.template if value.known is None else Value.of(value.known).template


def _name_and_value(node: Node) -> tuple[str, Node]:
    nothing = Scalar(node.path, node.line)
    if isinstance(node, Scalar):
        return node.words("a command"), nothing
    if len(pairs := node.pairs("a command")) != 1:
        raise node.error("a command has one name; indent its options under it")
    name, value = pairs[0][0].value, pairs[0][1]
    if name == "action" and isinstance(value, Scalar) and value.value in _ACTIONS:
        return value.value, nothing
    return name, value


def _condition_in(node: Node) -> Fields:
    return options_of(node, "a condition", ("visible", "notVisible", "platform", "true", "label"))


def _presences(when: Fields, scope: Scope, *, negated: bool) -> list[Inline]:
    return [
        presence(selector_in(when[key], key), scope, visible=(key == "visible") != negated)
        for key in ("visible", "notVisible")
        if key in when
    ]
