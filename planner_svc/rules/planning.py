"""Turns a step into tasks, strikes out those that its history has done, and decides the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from planner_svc.rules import clauses
from planner_svc.rules.clauses import Clause
from planner_svc.rules.entries import Entry, carried, typed, variable_for
from planner_svc.rules.forms import Filling
from planner_svc.rules.gestures import Gesture, Sighting, gestures
from planner_svc.rules.matching import SURE
from planner_svc.rules.references import bare, readings
from planner_svc.rules.tapping import Touch
from planner_svc.rules.turn import Decision, Turn, abstain, done, propose
from planner_svc.rules.wording import MAX_LENGTH, pattern, whole, without_atoms
from trodden_core.lexicon import lexicon
from trodden_core.templates import names, placeholder
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

Task = Touch | Filling | Gesture | Sighting
_SENT_BY_ENTER = frozenset({"search", "add", "send", "submit"})


class Unplannable(Exception):
    """The step's own words and data do not say enough, whatever the screen shows."""


def plan_next(request: pb.PlanNextRequest) -> pb.PlanNextResponse:
    try:
        if len(request.intent) > MAX_LENGTH:
            raise Unplannable(f"an intent may have at most {MAX_LENGTH:,} characters")
        turn = Turn(request)
        decision = _decide(turn, _remaining(turn, _Step(turn).tasks()))
    except Unplannable as problem:
        decision = abstain(str(problem), ambiguous=True)
    decision.rung = pb.RUNG_RULES
    return decision


def _remaining(turn: Turn, tasks: list[Task]) -> list[Task]:
    field: Element | None = None
    for move in (move for move in turn.history if not move.reveals):
        # What needed no action left no move behind.
        for at, task in enumerate(tasks):
            if isinstance(task, Filling):
                if left := task.after(move):
                    tasks = [*([left] if left.entries else []), *tasks[at + 1 :]]
                    field = move.element
                break
            if task.is_done_by(move):
                tasks, field = tasks[at + 1 :], None
                break
            if not (
                isinstance(task, Sighting)
                or getattr(task, "to_the_end", False)
                or (isinstance(task, Touch) and task.clause.verb == "visit")
            ):
                break
    if tasks and field is not None and isinstance(tasks[0], Touch) and _submits(tasks[0].clause):
        tasks[0] = replace(tasks[0], after=field)
    return tasks


def _decide(turn: Turn, tasks: Sequence[Task]) -> Decision:
    decision = done(
        "every part of the intent is carried out" if turn.history else "it needs no action"
    )
    for at, task in enumerate(tasks):
        decision = _next_of(turn, task)
        if decision.HasField("proposal"):
            decision.proposal.clause = task.words
            decision.proposal.last &= at == len(tasks) - 1
        if not decision.HasField("done"):
            break
    return decision


def _next_of(turn: Turn, task: Task) -> Decision:
    if isinstance(task, Filling):
        opened = next(
            (
                e
                for e in reversed(turn.opened)
                if e.role == tree_pb2.ROLE_SELECT or e.state.read_only
            ),
            None,
        )
        if opened is not None:
            alone = replace(turn.search(), screen=type(turn.screen)(elements=[opened]))
            entry = max(
                task.entries, key=lambda e: alone.find(readings(turn.wording, e.field)).score
            )
            return task.pick(entry) or task.decide()
    decision = task.decide()
    if isinstance(task, Touch) and task.after and _enter_sends(turn, task, decision):
        fields = turn.controls(lambda element: task.after and element.id == task.after.id)
        action = Action(press_key=Action.PressKey(key="enter"))
        return propose(
            action, next(iter(fields), None), "the field has no button, so Enter sends it"
        )
    return decision


def _enter_sends(turn: Turn, task: Touch, decision: Decision) -> bool:
    """Only a lone field is sent by Enter: a larger form that has lost its button is broken."""
    found = decision.HasField("proposal") and not decision.proposal.reveals
    if found or task.clause.verb == "tap" or not task.after:
        return False
    asked = lexicon().concepts(task.words)
    fields = [
        e
        for e in turn.screen.elements
        if e.role == tree_pb2.ROLE_FIELD and e.form == task.after.form
    ]
    lone = len(fields) == 1 and task.after.input_type != "multiline"
    return "search" in asked or (lone and bool(asked & _SENT_BY_ENTER))


def _submits(clause: Clause) -> bool:
    return clause.verb not in ("visit", "type", "set") and lexicon().has_trait(
        without_atoms(clause.text), "submits"
    )


@dataclass(frozen=True)
class _Step:
    turn: Turn

    def tasks(self) -> list[Task]:
        turn, wording = self.turn, self.turn.wording
        if not wording.text:
            raise Unplannable("the intent is empty")
        seen = [*turn.screen.elements, *(move.element for move in turn.history)]
        parts = clauses.split(wording.text, [element.label for element in seen])
        parsed = [clauses.parse(part) for part in parts]
        data = [Entry(d.key and wording.quote(d.key), d.value) for d in turn.request.data]
        taker = self._taker(parsed) if data else None
        tasks: list[Task] = []
        for clause in parsed:
            if clause is taker:
                tasks += self._with_data(clause, data)
            elif not (
                len(data) > 1 and clause.verb == "type" and not typed(wording, clause)[0].said
            ):
                tasks += self._without_data(clause)
        return tasks

    def _taker(self, parsed: Sequence[Clause]) -> Clause:
        """The clause that the step's data belongs to."""
        wording = self.turn.wording
        typing = [c for c in parsed if typed(wording, c)]
        unsaid = [c for c in typing if not all(entry.said for entry in typed(wording, c))]
        return next(iter([*unsaid, *filter(_submits, parsed), *typing, parsed[-1]]))

    def _with_data(self, clause: Clause, data: list[Entry]) -> list[Task]:
        turn, wording = self.turn, self.turn.wording
        single = data[0].value if len(data) == 1 and not data[0].field else ""
        if single and (moves := gestures(turn, clause, single)):
            if any(
                isinstance(m, Gesture)
                and (m.action.upload.file or m.action.open_link.url) == single
                for m in moves
            ):
                return [*moves]
        said, rest = (
            (typed(wording, clause), "") if not _submits(clause) else carried(wording, clause)
        )
        if single:
            if clause.verb in ("tap", "visit", "choose", "check") and not self._names_a_field(
                clause
            ):
                return [
                    Touch(
                        turn,
                        replace(
                            clause,
                            rest=wording.quote(single),
                            text=f"{clause.text} {wording.quote(single)}",
                        ),
                    )
                ]
            data = [self._single(clause, said, single)]
        else:
            given = {wording.fill(entry.value) for entry in data}
            data = [
                *data,
                *(
                    e
                    for e in said
                    if e.said and e.field and wording.fill(e.value) not in given and names(e.value)
                ),
            ]
        if not _submits(clause):
            purpose = Touch(turn, clause) if clause.verb != "type" else None
            return [Filling(turn, wording.value(clause.text), data, purpose=purpose)]
        return self._submission(replace(clause, text=rest), data)

    def _names_a_field(self, clause: Clause) -> bool:
        turn = self.turn
        seen = type(turn.screen)(
            elements=[*turn.screen.elements, *(m.element for m in turn.history)]
        )
        search = replace(
            turn.search(lambda e: e.role in (tree_pb2.ROLE_FIELD, tree_pb2.ROLE_SELECT)),
            screen=seen,
        )
        return search.find(readings(turn.wording, clause.rest)).score >= SURE

    def _single(self, clause: Clause, said: Sequence[Entry], value: str) -> Entry:
        wording = self.turn.wording
        if lexicon().means(clause.text, "search") and _submits(clause):
            return Entry("search", value)
        if not said:
            terms = pattern(r"^[A-Za-z]+ ").sub("", clause.text)
            return Entry(clause.rest if clause.verb else terms, value, "name")
        entry = said[0]
        if entry.said and not entry.field and wording.fill(entry.value) != wording.fill(value):
            return Entry(clause.rest, value)
        return replace(entry, value=value, said=False)

    def _submission(self, clause: Clause, entries: Sequence[Entry]) -> list[Task]:
        touch = Touch(self.turn, clause)
        return [Filling(self.turn, touch.words, entries, purpose=touch), touch]

    def _without_data(self, clause: Clause) -> list[Task]:
        turn, wording = self.turn, self.turn.wording
        words = wording.value(clause.text)
        if (moves := gestures(turn, clause, "")) is not None:
            return [*moves]
        if clause.verb == "clear" and self._names_a_field(clause) and not self._is_label(clause):
            return [Filling(turn, words, [Entry(clause.rest)])]
        if chosen := whole(r"([^ -~]+?)(?![a-z])<choose>(.+)", clause.text * (not clause.verb)):
            return [
                Filling(turn, words, [Entry(chosen[1], wording.template(chosen[2]), said=True)])
            ]
        if self._is_label(clause):
            return [Touch(turn, clause)]
        if entries := typed(wording, clause):
            valued = [e if e.value else replace(e, value=self._variable(e)) for e in entries]
            if all(entry.value for entry in valued):
                return [Filling(turn, words, valued)]
            if (
                clause.verb == "type"
                and not whole("(?:enter|give|repeat|put|write|paste) .*", clause.text)
                or (
                    clause.verb == "type"
                    and self._names_a_field(replace(clause, rest=entries[0].field))
                )
            ):
                raise Unplannable(
                    f'"{words}" does not say what to type; give the step data, or quote the text'
                )
            if whole("enter .*", clause.text):
                return [Touch(turn, replace(clause, verb="visit"))]
        if not clause.verb:
            entries, rest = carried(wording, clause)
            entries = [*self._spread(entries), *self._credentials(clause, entries)]
            if entries:
                return self._submission(replace(clause, text=rest), entries)
        return [Touch(turn, clause)]

    def _is_label(self, clause: Clause) -> bool:
        """Whether a control says the whole clause, as "Search by image" or "Set as default" do."""
        said = self.turn.wording.value(clause.text)
        if len(lexicon().terms(said)) < 2:
            return False
        touched = [move.element for move in self.turn.history]
        return any(
            e.interactive
            and e.role != tree_pb2.ROLE_FIELD
            and lexicon().same_meaning(e.label, said)
            for e in (*self.turn.screen.elements, *touched)
        )

    def _variable(self, entry: Entry) -> str:
        wording = self.turn.wording
        said = [
            r.name
            for part in (entry.also, entry.field)
            if part
            for r in readings(wording, bare(part))
        ]
        return next(
            filter(
                None, (variable_for(name, self.turn.request.variables) for name in said if name)
            ),
            "",
        )

    def _spread(self, entries: Sequence[Entry]) -> list[Entry]:
        """An entry whose value is a whole map stands for each of the map's values."""
        spread = []
        for entry in entries:
            prefix = next(iter(names(entry.value)), "") + "."
            parts = [v.name for v in self.turn.request.variables if v.name.startswith(prefix)]
            spread += [
                Entry(self.turn.wording.quote(name.removeprefix(prefix)), placeholder(name))
                for name in parts
            ] or [entry]
        return spread

    def _credentials(self, clause: Clause, given: Sequence[Entry]) -> list[Entry]:
        """The case's own user name and password, for a "log in" that does not give them."""
        turn = self.turn
        if (
            not lexicon().means(without_atoms(clause.text), "log_in")
            or len(self._spread(given)) > 1
        ):
            return []
        if not given and (
            len(lexicon().terms(clause.text)) > 1
            and pattern(r"\b(?:with|using|via|as)\b|用|以").search(clause.text)
        ):
            return []
        begun = any(e.input_type == "password" and e.value for e in turn.screen.elements)
        password = variable_for("password", turn.request.variables)
        typed_by_us = any(move.action.input_text.text == password for move in turn.history)
        if not password or (begun and not typed_by_us) or any(e.value == password for e in given):
            return []
        if given:
            return [Entry("password", password)]
        for key in ("username", "user", "account", "email", "phone"):
            if value := variable_for(key, turn.request.variables):
                return [Entry(key, value), Entry("password", password)]
        return []
