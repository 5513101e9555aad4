"""Carries out a clause that touches one control: a tap, a choice, a toggle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from planner_svc.rules import answers, layout
from planner_svc.rules.clauses import Clause
from planner_svc.rules.finding import Finding, Match, Search
from planner_svc.rules.matching import INPUTS, NEAR, TOGGLES, grade, is_verb, meaning
from planner_svc.rules.references import Reference, commands, readings, without_purpose
from planner_svc.rules.seeking import seek
from planner_svc.rules.turn import Decision, Turn, done, propose, tap, unsure
from planner_svc.rules.wording import atoms, whole, without_atoms
from trodden_core.describe import describe_element
from trodden_core.lexicon import lexicon
from trodden_core.templates import escape
from trodden_core.text import same
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.planner_pb2 import Move
from trodden_core.v1.screen_pb2 import Element

_POINTING = ("tap", "visit", "choose", "expand", "long_press")
_SWITCHING = ("check", "uncheck", "flip")


@dataclass(frozen=True)
class Touch:
    turn: Turn
    clause: Clause
    after: Element | None = None
    """The field that was just filled, whose form this touch sends."""

    @property
    def words(self) -> str:
        return self.turn.wording.value(without_purpose(self.clause.text))

    def is_done_by(self, move: Move) -> bool:
        kind = move.action.WhichOneof("kind")
        if kind not in ("tap", "long_press", "toggle", "select", "press_key"):
            return False
        if not self.turn.request.takeover or kind != "tap":
            return True
        # A replayed tap may have been on the way to the target, such as on a menu.
        return any(
            not r.name or r.ordinal or grade(r, move.element, ()) > NEAR for r in self.readings
        )

    @cached_property
    def readings(self) -> list[Reference]:
        wording, clause = self.turn.wording, self.clause
        as_command = commands(wording, clause.text, context=clause.context)
        if clause.verb in (*_POINTING, *_SWITCHING) and clause.rest:
            as_object = readings(wording, clause.rest, context=clause.context)
            return [*as_object, *(as_command if clause.verb != "long_press" else ())]
        terms = lexicon().terms(without_atoms(clause.text))
        means = whole(
            r".+? (?:with|using|via|by (?:tapping|clicking|pressing|choosing)) (.+)", clause.text
        )
        tool = readings(wording, means[1], context=clause.context) if means else []
        tool = [r for r in tool if r.quoted or r.kind or any(map(is_verb, lexicon().terms(r.name)))]
        described = readings(wording, clause.text, context=clause.context)
        if (
            clause.verb
            or any(map(is_verb, terms[:1]))
            or clause.text.startswith(tuple("把将用使给"))
        ):
            described = [replace(r, command=not r.quoted) for r in described if r.kind and r.name]
            return [*as_command, *tool, *described]
        return [*described, *as_command]

    def decide(self) -> Decision:
        turn, finding = self.turn, self.find()
        if self.clause.verb in _SWITCHING or (
            self.clause.verb == "visit" and self.words.startswith("打开")
        ):
            if decision := self._switch(finding):
                return decision
        if decision := self._choose_option(finding) or self._already_there(finding):
            return decision
        if target := finding.one:
            return self._touch(target)
        if finding.best:
            return unsure(self.words, finding)
        if target := answers.implied(turn, self.words, self.after):
            return tap(target, f'the {describe_element(target.element)} answers "{self.words}"')
        return seek(turn, self.readings) or unsure(self.words, finding)

    def find(self) -> Finding:
        finding = self.turn.search(self._allowed, self._bias).find(self.readings)
        if answers.confirms(self.words) and self.clause.verb not in _POINTING:
            # "Confirm the deletion" never means the button that asked for it.
            sure = [m for m in finding.best if m.element.interactive]
            return Finding(sure, finding.near)
        return finding

    def _allowed(self, element: Element) -> bool:
        if any(element.id == opener.id for opener in self.turn.opened):
            return False
        if self.after and element.role in INPUTS:
            return False
        is_title = not element.interactive and element.label in self.turn.screen.titles[:1]
        if is_title and not any(same(r.name, element.label) for r in self.readings):
            return False
        return element.role in TOGGLES or not lexicon().opposed(self.words, meaning(element))

    def _bias(self, element: Element) -> float:
        sends = element.input_type == "submit" or (
            element.role == tree_pb2.ROLE_BUTTON and not element.navigation
        )
        if self.after:
            beside = element.form == self.after.form and element.y >= self.after.y - 0.03
            return 0.08 * sends + 0.08 * beside - 0.3 * (not element.interactive)
        if self.clause.verb == "visit":
            return -0.08 * (element.input_type == "submit" or element.role in (*INPUTS, *TOGGLES))
        if self.clause.verb == "expand":
            says_so = lexicon().concepts(f"{element.label} {element.icon_hint}") & {
                "expand",
                "collapse",
            }
            return 0.12 * bool(says_so or element.state.HasField("expanded"))
        if self.clause.verb in _SWITCHING:
            return 0.1 * (element.role in TOGGLES)
        filled = any(
            e.form == element.form and e.value
            for e in self.turn.screen.elements
            if e.role == tree_pb2.ROLE_FIELD
        )
        return 0.05 * (
            sends and filled and lexicon().has_trait(element.label, "submits")
        ) - 0.04 * (element.role == tree_pb2.ROLE_FIELD)

    def _touch(self, target: Match) -> Decision:
        element = target.element
        reason = f'the {describe_element(element)} fits "{self.words}"'
        if self.clause.verb == "long_press":
            return propose(Action(long_press=Action.LongPress()), target, reason)
        if (
            element.role in TOGGLES
            and self.clause.verb in ("choose", "")
            and not element.state.checked
        ):
            return propose(Action(toggle=Action.Toggle(checked=True)), target, reason)
        if element.role in TOGGLES and self.clause.verb == "choose":
            return propose(Action(toggle=Action.Toggle(checked=True)), target, reason)
        return tap(target, reason)

    def _switch(self, finding: Finding) -> Decision | None:
        """A toggle that is named, or that stands beside what is named."""
        verb, turn = self.clause.verb, self.turn
        objects = [reference for reference in self.readings if not reference.command]
        toggles = turn.search(lambda e: e.role in TOGGLES).find(objects)
        if verb == "visit" and (not toggles.best or toggles.score < finding.score):
            return None
        if (
            toggles.best
            and toggles.best[0].grade >= max((m.grade for m in finding.best), default=0) - 0.15
        ):
            target = toggles.one
            if not target:
                return unsure(self.words, toggles)
        else:
            named = finding.one
            target = _toggle_beside(turn, named) if named else None
            if not target:
                return self._without_toggle(finding)
        if verb == "flip":
            return tap(target, f'the {describe_element(target.element)} fits "{self.words}"')
        action = Action(toggle=Action.Toggle(checked=verb != "uncheck"))
        return propose(
            action, target, f'the {describe_element(target.element)} fits "{self.words}"'
        )

    def _without_toggle(self, finding: Finding) -> Decision | None:
        """With no state to read, only a control that itself says "disable" surely turns off."""
        if self.clause.verb != "uncheck" or not finding.best:
            return None
        said = Search(self.turn.screen, self.turn.usable).find(
            [r for r in self.readings if r.command]
        )
        if said.one:
            return self._touch(said.one)
        if target := answers.implied(self.turn, self.words, None):
            return self._touch(target)
        return unsure(self.words, Finding((), finding.best))

    def _choose_option(self, finding: Finding) -> Decision | None:
        """An option of a native select, which is no element of the screen."""
        for reference in self.readings:
            if reference.command or not reference.name:
                continue
            if not reference.anchors and any(
                m.grade > 0.9 and m.element.role != tree_pb2.ROLE_SELECT and m.element.interactive
                for m in finding.best
            ):
                continue
            selects = self.turn.controls(lambda e, name=reference.name: option(e, name))  # type: ignore[misc]
            if len(selects) > 1:
                ids = {select.element.id for select in selects}
                named = [Reference(anchor.text) for anchor in reference.anchors]
                selects = (
                    list(self.turn.search(lambda e, ids=ids: e.id in ids).find(named).best)
                    or selects
                )  # type: ignore[misc]
            if len(selects) > 1:
                return unsure(self.words, Finding(selects))
            if selects:
                chosen = option(selects[0].element, reference.name)
                action = Action(select=Action.Select(option=self._as_written(chosen)))
                return propose(action, selects[0], f'"{chosen}" is one of its options')
        return None

    def _as_written(self, text: str) -> str:
        wording = self.turn.wording
        quoted = (
            wording.template(a) for a in atoms(self.clause.text) if same(wording.value(a), text)
        )
        return next(quoted, escape(text))

    def _already_there(self, finding: Finding) -> Decision | None:
        """On the log-in page, "go to the log-in page" must not send its empty form."""
        titles = self.turn.screen.titles
        if self.clause.verb != "visit" or not titles or self.turn.screen.HasField("dialog"):
            return None
        if any(
            m.element.interactive and not _sends_form(self.turn, m.element) for m in finding.best
        ):
            return None
        title = Element(label=titles[0])
        plain = [r for r in self.readings if not (r.command or r.kind or r.anchors or r.ordinal)]
        if any(grade(reference, title, ()) > 0.8 for reference in plain):
            return done(f'the screen is already "{titles[0]}"')
        return None


def option(element: Element, wanted: str) -> str:
    """The one option of a native select that says what is wanted, else ""."""
    options: Sequence[str] = element.options
    fitting = [text for text in options if same(text, wanted)] or [
        text for text in options if lexicon().same_meaning(text, wanted)
    ]
    return fitting[0] if len(set(fitting)) == 1 else ""


def _sends_form(turn: Turn, element: Element) -> bool:
    under_a_field = any(e.role in INPUTS and e.y < element.y for e in turn.screen.elements)
    button = element.role == tree_pb2.ROLE_BUTTON and not element.navigation
    return button and under_a_field and lexicon().commits(element.label)


def _toggle_beside(turn: Turn, named: Match) -> Match | None:
    if named.element.role in TOGGLES:
        return named
    beside = turn.controls(
        lambda e: (
            e.role in TOGGLES
            and (layout.same_row(e, named.element) or layout.level(e, named.element))
        )
    )
    return beside[0] if len(beside) == 1 else None
