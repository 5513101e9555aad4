"""Writes a recording as steps in plain words, each with the very actions that the person took."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from trodden.files.actions import write_action
from trodden.files.emit import Plain
from trodden.hosting.in_process import InProcess
from trodden.intents import intent_to
from trodden.recorder.forms import form_at, form_step
from trodden.recorder.recording import Act, Recording
from trodden_core.datamodel.actions import Trait, fill_text, has_trait
from trodden_core.datamodel.selectors import rewrite_sources, targets_in
from trodden_core.text import templates
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.perception_pb2 import DescribeRequest
from trodden_core.v1.screen_pb2 import Screen, Target
from trodden_core.v1.script_pb2 import ScriptAction


@dataclass
class RecordedStep:
    written: dict[str, Plain]
    actions: list[Action] = field(default_factory=list)
    """Those that carry out its intent. With none, the step is taken as a run would take it."""


class StepWriter:
    """An intent is written only if the rules would do by it just what the person did."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._known: dict[tuple[Act, ...], RecordedStep | None] = {}
        self.unnamed = 0
        """How many acts were left out, since their targets cannot be named."""

    def steps(self) -> list[RecordedStep]:
        kept = self._recording.kept()
        for act in (act for act in kept if act.is_secret):
            self._recording.secret_for(act)
        acts = [act for act in kept if not (act.lacks_a_target or self._may_spell_a_secret(act))]
        self.unnamed = len(kept) - len(acts)
        steps: list[RecordedStep] = []
        for step in map(deepcopy, self._each(acts)):
            if "assert" in step.written and steps:
                earlier = steps[-1].written.get("assert", [])
                checks = [*(earlier if isinstance(earlier, list) else [earlier])]
                checks.append(step.written["assert"])
                steps[-1].written["assert"] = checks if len(checks) > 1 else checks[0]
            else:
                steps.append(step)
        for step in steps:
            step.written = {k: _mapped(v, self._recording.hidden) for k, v in step.written.items()}
            for target in (target for action in step.actions for target in targets_in(action)):
                rewrite_sources(target.selector, self._recording.hidden)
        return steps

    def _may_spell_a_secret(self, act: Act) -> bool:
        """A check's selector has "#" for numbers, so a password in it would not be recognised."""
        texts = templates.escape(" ".join([act.element.label, *act.element.row]))
        return isinstance(act.check, dict) and self._recording.hidden(texts) != texts

    def _each(self, acts: Sequence[Act]) -> Iterator[RecordedStep]:
        while acts:
            group = tuple(form_at(acts))
            if len(group) < 2 or self._step(group) is None:
                group = (acts[0],)
            step = self._step(group) or _exact(self.action(acts[0]))
            # Its row may have yet to be drawn, and only a planned step scrolls to look for it.
            may_be_undrawn = len(group) == 1 and acts[0].element.state.in_partial_list
            yield RecordedStep(step.written) if may_be_undrawn else step
            acts = acts[len(group) :]

    def action(self, act: Act) -> Action:
        """With its targets, and a template for its text."""
        action = deepcopy(act.action)
        fill_text(action, lambda text: self._recording.hidden(templates.escape(text)))
        if act.is_secret:
            action.input_text.text = self._recording.secret_for(act)
        if act.index is not None and has_trait(action, Trait.NEEDS_TARGET):
            action.target.CopyFrom(named(act.screen, act.index))
        if act.to is not None:
            action.drag.to.CopyFrom(named(act.screen, act.to))
        return action

    def _step(self, group: tuple[Act, ...]) -> RecordedStep | None:
        if group not in self._known:
            self._known[group] = self._worded(group)
        return self._known[group]

    def _worded(self, group: tuple[Act, ...]) -> RecordedStep | None:
        first = group[0]
        if first.check:
            return RecordedStep({"assert": first.check})
        actions = list(map(self.action, group))
        if len(group) > 1:
            written = form_step(group, actions)
            return RecordedStep(written, actions) if written else None
        screen = deepcopy(first.screen)
        if first.index is not None and first.kind == "select":
            screen.elements[first.index].value = ""  # A browser tells of a choice once it is made.
        if not (intent := intent_to(screen, first.index, actions[0])):
            return None
        data: dict[str, Plain] = {"data": text} if (text := actions[0].input_text.text) else {}
        return RecordedStep({"intent": intent, **data}, actions)


def named(screen: Screen, index: int | None) -> Target:
    """As a run would record it."""
    with InProcess() as services:
        described = services.perception.Describe(DescribeRequest(screen=screen, element=index or 0))
    target = Target(selector=described.target.selector)
    rewrite_sources(target.selector, templates.escape)
    return target


def _exact(action: Action) -> RecordedStep:
    return RecordedStep(write_action(ScriptAction(action=action)))


def _mapped(value: Plain, change: Callable[[str], str]) -> Plain:
    if isinstance(value, dict):
        return type(value)({key: _mapped(each, change) for key, each in value.items()})
    if isinstance(value, list):
        return [_mapped(each, change) for each in value]
    return value and change(value)
