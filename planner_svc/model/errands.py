"""Turns errands such as "put X in Y" into plain steps, each with checks that are fixed here.

A model chooses the errands and quotes the goal. It never writes a check, so a weak one cannot
write a check that is easy to pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from planner_svc.model.ranking import SUPERLATIVE
from planner_svc.rules.acting.variables import variable_for
from planner_svc.rules.reading.references import bare
from planner_svc.rules.reading.wording import Wording, atoms, is_atom, pattern, trim, whole
from trodden_core.lexicon import lexicon
from trodden_core.templates import WRONG_CREDENTIALS, placeholder
from trodden_core.v1 import check_pb2 as pb
from trodden_core.v1.case_pb2 import Assertion, Datum, Step, SubGoal, Variable
from trodden_core.v1.check_pb2 import Check

ERRANDS = {
    "log_in": "",
    "fail_log_in": "log in wrongly, expect an error",
    "log_out": "",
    "register": "",
    "search": "",
    "open": "",
    "put": "what into where, such as a list or favourites",
    "buy": "what, delivered to where",
    "create": "a new what, named where",
    "delete": "what from where",
    "set": "the field what to the value where",
    "turn_on": "",
    "turn_off": "",
    "tap": "any other control",
    "expect_text": "",
    "expect_no_text": "",
    "expect_error": "",
    "expect_success": "",
}
WRONG_USER, WRONG_PASSWORD = map(placeholder, WRONG_CREDENTIALS)
_ACCOUNT = ("log_in", "fail_log_in", "log_out", "register")
_NEED_NO_OBJECT = (*_ACCOUNT, "expect_error", "expect_success")
_MARKS = frozenset({"favorite", "like", "bookmark", "follow", "subscribe"})
_CHOSEN = rf"{SUPERLATIVE}|\b(?:first|second|third|last)\b|第.|最后"


class Unfit(Exception):
    """The errands cannot be carried out, or nothing would show that they were."""


@dataclass(frozen=True)
class Errand:
    """`what` and `where` are parts of the goal, in its wording's terms."""

    do: str
    what: str = ""
    where: str = ""

    @property
    def used(self) -> list[str]:
        """The parts that its steps and checks are made from."""
        if self.do in _NEED_NO_OBJECT:
            return [] if self.do in _ACCOUNT else atoms(self.what)
        one = self.do in ("search", "open", "expect_text", "expect_no_text")
        return [self.what] if one else [self.what, self.where]


class Itinerary:
    def __init__(
        self, wording: Wording, variables: Sequence[Variable], errands: Sequence[Errand]
    ) -> None:
        self.steps: list[Step] = []
        self._wording, self._variables = wording, variables
        self._password = variable_for("password", variables)
        users = (variable_for(key, variables) for key in ("username", "user", "email", "phone"))
        self._user = next(filter(None, users), "")
        self._needs: list[int] = []
        if (
            self._password
            and self._user
            and not {e.do for e in errands} & {*_ACCOUNT} - {"log_out"}
        ):
            errands = [Errand("log_in"), *errands]
        ends: list[tuple[Errand, int]] = []
        for errand in errands:
            if not errand.what and errand.do not in _NEED_NO_OBJECT:
                raise Unfit(f'"{errand.do}" needs "what"')
            self._needs = [end for earlier, end in ends if _depends(errand, earlier)]
            getattr(self, f"_{errand.do}")(_name(errand.what), _name(errand.where))
            ends.append((errand, len(self.steps) - 1))
        if not self.steps[-1].assertions:
            raise Unfit("nothing would show that the goal was reached")
        self.steps[-1].sub_goal.proves = True

    def _step(self, intent: str, *checks: Check, data: Sequence[Datum] = (), **role: bool) -> Step:
        sub_goal = SubGoal(needs=self._needs)
        for name, value in role.items():
            setattr(sub_goal, name, value)
        assertions = [Assertion(check=check) for check in checks]
        written = self._wording.written(intent)
        self.steps.append(Step(intent=written, data=data, assertions=assertions, sub_goal=sub_goal))
        self._needs = [len(self.steps) - 1]
        return self.steps[-1]

    def _text(self, part: str, mode: pb.TextMode.ValueType, title: bool = False) -> Check:
        return Check(text=Check.Text(value=self._wording.template(part), mode=mode, title=title))

    def _at(self, place: str) -> Check:
        return self._text(place, pb.TEXT_MODE_MEANS, title=True)

    def _state(self, subject: str, condition: pb.Condition.ValueType) -> Check:
        state = Check.InState(condition=condition)
        return Check(state=state, subject=self._wording.written(subject))

    def _log_in(self, what: str, where: str) -> None:
        if not (self._user and self._password):
            raise Unfit('to log in, the case needs a "username" and a "password" in its data')
        self._send_credentials(
            self._user,
            self._password,
            self._state("password field", pb.CONDITION_HIDDEN),
            self._state("log in button", pb.CONDITION_HIDDEN),
        )

    def _fail_log_in(self, what: str, where: str) -> None:
        still_out = self._state("password field", pb.CONDITION_VISIBLE)
        error = _message(pb.TONE_ERROR)
        self._send_credentials(self._user or WRONG_USER, WRONG_PASSWORD, error, still_out)

    def _send_credentials(self, user: str, password: str, *checks: Check) -> None:
        self._step("go to the login page", self._state("password field", pb.CONDITION_VISIBLE))
        self._step(f"log in as {user} with password {password}", *checks, proves=True)

    def _log_out(self, what: str, where: str) -> None:
        out = self._state("log in button", pb.CONDITION_VISIBLE)
        self._step("log out", out, proves=True, confirms=True)

    def _register(self, what: str, where: str) -> None:
        if not (data := self._data(with_account=True)):
            raise Unfit("to register, the case needs data for the form")
        self._step("register", _message(pb.TONE_SUCCESS), data=data, proves=True)

    def _search(self, what: str, where: str) -> None:
        found = self._text(what, pb.TEXT_MODE_MEANS)
        self._step(f"search for {_quoted(what)}", found, self._at("search"))

    def _open(self, what: str, where: str) -> None:
        picks = self._picks(what)
        if self.steps and self.steps[-1].intent == self._wording.written(f"open {what}"):
            return
        step = self._step(f"open {what}", self._at(what), visits=not picks)
        step.sub_goal.picks = picks

    def _picks(self, what: str) -> str:
        return self._wording.written(what) if pattern(_CHOSEN).search(what) else ""

    def _put(self, what: str, where: str) -> None:
        if not where:
            raise Unfit('"put" needs "where"')
        self._open(what, "")
        if lexicon().concepts(where) & _MARKS:
            marked = self._state(f"{where} button", pb.CONDITION_SELECTED)
            self._step(f"tap {where}", marked, proves=True)
            return
        self._step(f"add it to {where}")
        inside = self._text(what, pb.TEXT_MODE_MEANS)
        self._step(f"open {where}", self._at(where), inside, proves=True, visits=True)

    def _buy(self, what: str, where: str) -> None:
        if not any(step.intent.startswith("add it") for step in self.steps[-2:]):
            self._put(what, "cart")
        self._step("check out", self._text(what, pb.TEXT_MODE_MEANS))
        if where:
            self._step(f"choose {where}", self._state(f"{where} radio", pb.CONDITION_SELECTED))
        self._step("place the order", _message(pb.TONE_SUCCESS), proves=True, confirms=True)

    def _create(self, what: str, where: str) -> None:
        data = self._data(with_account=False)
        if where:
            data = [Datum(key="name", value=self._wording.template(where)), *data]
        if not data:
            raise Unfit('"create" needs a name in the goal, or data in the case')
        self._step(f"add {what}")
        self._step("fill in the form", data=data)
        made = Check(text=Check.Text(value=data[0].value))
        self._step("save", made, proves=True)

    def _delete(self, what: str, where: str) -> None:
        if not where:
            what, where = _name_and_kind(what)
        what = trim(what.replace(where, " ")) or what if where else what
        there = [self._at(where)] if where else []
        if where:
            self._step(f"open {where}", *there, visits=True)
        gone = self._text(what, pb.TEXT_MODE_ABSENT)
        step = self._step(f"delete {what}", gone, *there, proves=True, confirms=True)
        step.sub_goal.picks = self._picks(what)

    def _set(self, what: str, where: str) -> None:
        if not where:
            raise Unfit('"set" needs a value in "where"')
        self._step(f"set {what} to {_quoted(where)}")
        self._step("save", _message(pb.TONE_SUCCESS), proves=True)

    def _turn_on(self, what: str, where: str, on: bool = True) -> None:
        if where:
            self._open(where, "")
        state = self._state(what, pb.CONDITION_CHECKED if on else pb.CONDITION_UNCHECKED)
        self._step(f"turn {'on' if on else 'off'} {what}", state, proves=True)

    def _turn_off(self, what: str, where: str) -> None:
        self._turn_on(what, where, on=False)

    def _tap(self, what: str, where: str) -> None:
        if where:
            self._open(where, "")
        self._step(f"tap {what}")

    def _expect(self, check: Check) -> None:
        if not self.steps:
            raise Unfit("it expects something before it does anything")
        last = self.steps[-1]
        others = [a for a in last.assertions if a.check != check]
        if check.HasField("message"):
            others = [a for a in others if not a.check.HasField("message")]
        assertions = [Assertion(check=a.check) for a in (*others, Assertion(check=check))]
        del last.assertions[:]
        last.assertions.extend(assertions)
        last.sub_goal.proves = True

    def _expect_text(self, what: str, where: str) -> None:
        self._expect(self._text(what, pb.TEXT_MODE_CONTAIN if atoms(what) else pb.TEXT_MODE_MEANS))

    def _expect_no_text(self, what: str, where: str) -> None:
        self._expect(self._text(what, pb.TEXT_MODE_ABSENT))

    def _expect_error(self, what: str, where: str) -> None:
        self._expect_message(what, pb.TONE_ERROR)

    def _expect_success(self, what: str, where: str) -> None:
        self._expect_message(what, pb.TONE_SUCCESS)

    def _expect_message(self, what: str, tone: pb.Tone.ValueType) -> None:
        self._expect(_message(tone))
        for atom in atoms(what):
            self._expect_text(atom, "")

    def _data(self, with_account: bool) -> list[Datum]:
        own = (v.name for v in self._variables if ":" not in v.name)
        return [
            Datum(key=name.rpartition(".")[2], value=placeholder(name))
            for name in own
            if with_account or placeholder(name) not in (self._user, self._password)
        ]


def _depends(errand: Errand, earlier: Errand) -> bool:
    """Only errands that each find their own way to different things are independent."""
    own_way = ("put", "delete", "turn_on", "turn_off")
    apart = errand.do in own_way and earlier.do in own_way and errand.what != earlier.what
    return not apart


def _name(part: str) -> str:
    part = bare(part)
    return atoms(part)[0] if len(atoms(part)) == 1 else part


def _name_and_kind(what: str) -> tuple[str, str]:
    """ "Sunday playlist" is the one named Sunday among the playlists."""
    last = lexicon().terms(what)[-1:]
    parted = (
        last and last[0].concepts and whole(rf"(.+?) ?(?:这个|的)?({last[0].text}(?:e?s)?)", what)
    )
    return (parted[1], parted[2]) if parted else (what, "")


def _quoted(part: str) -> str:
    return part if is_atom(part) else f'"{part}"'


def _message(tone: pb.Tone.ValueType) -> Check:
    return Check(message=Check.Message(tone=tone))
