"""Uses one control at a time through a session, and records the outcome in the map."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from trodden.authoring.session import Session
from trodden.errors import Unreachable
from trodden.explorer.app_map import (
    BACK,
    LAUNCH,
    AppMap,
    MappedScreen,
    RouteStep,
    ScreenState,
    Transition,
    Writes,
)
from trodden.explorer.controls import Control, Use, controls_of, place_of, shape_of
from trodden.explorer.faults import Fault, detect_dead_control, detect_fault
from trodden.explorer.forms import FormFiller, logs_in
from trodden.explorer.log_in import LogIn, refusal_on
from trodden.explorer.safety import SafetyRules
from trodden.intents import intent_for
from trodden.pages.pictures import thumbnail
from trodden_core.language.phrases import complaints
from trodden_core.lexicon import lexicon
from trodden_core.v1 import result_pb2
from trodden_core.v1.result_pb2 import StepResult
from trodden_core.v1.screen_pb2 import Screen

_CLAUSES_A_STEP = 6
_PICTURE_HEIGHT = 420
_OUTSIDE = "outside"


class BudgetSpent(Exception):
    """The budget does not allow the next step."""


@dataclass(frozen=True)
class FoundFault:
    fault: Fault
    place: MappedScreen
    """Where it showed."""
    found_at: int
    steps_taken: list[str]
    """Every intent since the launch."""


class Navigator:
    state: ScreenState

    def __init__(
        self,
        launch: Callable[[], Session],
        safety: SafetyRules,
        filler: FormFiller,
        budget: int | None,
    ) -> None:
        self.app_map = AppMap()
        self.budget = budget
        self.actions = 0
        """All of them: also launches, going back and dismissing interruptions."""
        self.writes: Writes = frozenset()
        self.steps_taken: list[str] = []
        self.faults: dict[str, FoundFault] = {}
        self.fault: Fault | None = None
        """Of the last move."""
        self.avoided: dict[str, tuple[Control, MappedScreen, str]] = {}
        self.log_in = LogIn(filler.has_an_account)
        self._launch, self._safety, self._filler = launch, safety, filler
        self._app: Session | None = None
        self._history: list[ScreenState] = []
        self._intents: dict[str, str] = {}
        self._changed_a_choice = False
        self._error = ""
        """Of the last step."""

    @property
    def screen(self) -> Screen:
        return self._app.state.screen if self._app else Screen()

    def origins(self) -> list[RouteStep]:
        """The present state, and those that going back would lead to."""
        reachable = [RouteStep(self.state, self.writes)]
        for state in reversed(self._history[-3:]):
            reachable.append(
                RouteStep(state, self.writes, reachable[-1].cost + 1.1, BACK, reachable[-1])
            )
        return reachable

    def follow(self, route: list[RouteStep]) -> bool:
        """False as soon as the app does not do what the route predicts."""
        for step in route:
            if step.move == LAUNCH:
                self.launch()
            elif step.move == BACK:
                self._go_back()
            elif step.move not in self.state.controls or not self.use(
                self.state.controls[step.move]
            ):
                return False
            if self.state is not step.state:
                return False
        return True

    def launch(self) -> None:
        self._require_budget(1)
        self.close()
        self._app, self.actions = self._launch().__enter__(), self.actions + 1
        self.writes, self.steps_taken, self._history = frozenset(), [], []
        self._changed_a_choice, incidents = False, list(self._app.state.incidents)
        if self.screen.HasField("dialog") or self.screen.loading or self.screen.blank:
            # Waits for the page and clears interruptions, as the first step of a case would.
            self._count(self._app.check({"type": "reaction", "value": "no_error"}).message)
            incidents += self._app.state.incidents
        elif self.screen.gaps:
            self._app.look()  # Reads them from pixels, as every step will.
            incidents += self._app.state.incidents
        self.fault = detect_fault(Screen(), self.screen, incidents)
        self.app_map.start = self._identify_screen()

    def close(self) -> None:
        app, self._app = self._app, None
        if app:
            app.close()

    def use(self, control: Control, given: Mapping[str, str] | None = None) -> bool:
        """Fill in its form and use it. False if that could not be done."""
        start, before, acted = self.state, self.screen, self.actions
        control = controls_of(before).get(control.id, control)
        self.fault = None
        if self._safety.why_avoid(control, before) or self._would_save_a_choice(control):
            return False
        with_account = self._filler.knows_an_account(control)
        if with_account and self.log_in.given_up:
            return False
        clauses = self._filler.clauses(control, before, given or {})
        self._require_budget(len(clauses) + 1)
        done = self._fill(clauses, despite_faults=with_account) and self._activate(
            control, filled=bool(clauses)
        )
        if with_account:
            self._note_log_in(before, sent=done)
        self._identify_screen()
        if not (done or self.fault):
            return False
        stayed = self.state is start and not control.link_pattern
        fault = self.fault.key if self.fault else ""
        origin = start if control.has_password else None
        transition = Transition(self.writes, None if stayed else self.state, fault, origin)
        self.app_map.note(control, transition)
        if self.state.place is not start.place:
            self.app_map.links.setdefault((start.place, self.state.place), control.name)
            self._remember(start, before)
        elif control.form:
            self._history = []  # A browser does not go back to a form's answer.
        elif control.edits:
            self._changed_a_choice = True
        if not self.fault and self._changed_data(control, start, before, bool(clauses)):
            self.app_map.writes[control.id] = self.actions - acted
            self.writes |= {control.id}
        return True

    def _note_log_in(self, before: Screen, *, sent: bool) -> None:
        assert self._app is not None
        state = self._app.state
        if self.fault and self.fault.unusable:
            refusal = f"logging in met a fault: {self.fault.detail}"
        elif state.foreign_app:
            refusal = f"logging in led out of the app, to {state.foreign_app}"
        elif sent:
            refusal = refusal_on(self.screen, before, list(state.appeared))
        else:
            why = self._error or "no intent names its button"
            refusal = refusal_on(self.screen, before, list(state.appeared))
            refusal = refusal and f"the form to log in with could not be sent: {why}"
        self.log_in.note_attempt(self.actions, refusal)

    def _would_save_a_choice(self, control: Control) -> bool:
        """A box that was ticked to see what happens must not be saved, or select what to act on."""
        commits = lexicon().commits(control.element.label) and not (
            control.link_pattern or control.edits
        )
        saves = control.form or commits or control.element.input_type == "submit"
        harmless = control.searches or control.has_password
        return self._changed_a_choice and bool(saves) and not harmless

    def _fill(self, clauses: list[str], *, despite_faults: bool) -> bool:
        for start in range(0, len(clauses), _CLAUSES_A_STEP):
            first, *rest = clauses[start : start + _CLAUSES_A_STEP]
            intent = ", ".join([first, *(clause[0].lower() + clause[1:] for clause in rest)])
            if self._step(intent).error or (self.fault and not despite_faults):
                return False
        return True

    def _activate(self, control: Control, *, filled: bool) -> bool:
        if control.use is not Use.ENTER:
            self._hide_keyboard()
        elif not filled:
            return False  # The key would go to whatever has the focus.
        before = self.screen
        # The same search or filter, sent again, rightly shows the same, after a long wait.
        repeats = control.form and not filled and (control.searches or "?" in before.location)
        answered = repeats and control.searches and "?" in before.location
        if answered or (intent := self._intent(control)) is None:
            return False
        result = self._step(intent)
        if result.actions and not (self.fault or repeats) and control.use in (Use.TAP, Use.TICK):
            self.fault = detect_dead_control(control, result.actions[-1], before, self.screen)
        return not result.error

    def _intent(self, control: Control) -> str | None:
        if control.use in (Use.SCROLL, Use.ENTER):
            return "Scroll down" if control.use is Use.SCROLL else "Press Enter"
        screen, shown = self.screen, controls_of(self.screen).get(control.id)
        if shown is None:
            # A run scrolls to its target by itself.
            return None if screen.whole_page else self._intents.get(control.id)
        verb = self._filler.choice(shown.element) if control.use is Use.CHOOSE else "Tap"
        if verb is None or self._safety.why_avoid(shown, screen):
            return None
        if control.use is Use.TICK:
            verb = "Untick" if shown.element.state.checked else "Tick"
        index = [element.id for element in screen.elements].index(shown.element.id)
        if intent := intent_for(screen, index, verb):
            self._intents[control.id] = intent
        return intent

    def _step(self, intent: str) -> StepResult:
        assert self._app is not None
        self._require_budget(1)
        before = self.screen
        result = self._count(self._app.perform({"intent": intent}).message)
        self.steps_taken.append(intent)
        self._error = result.error
        incidents = list(self._app.state.incidents)
        fault = detect_fault(before, self.screen, incidents)
        self.fault = fault if not self._app.state.foreign_app or (fault and fault.fatal) else None
        return result

    def _count(self, result: StepResult) -> StepResult:
        self.actions += len(result.actions) + len(result.interruptions)
        if result.status == result_pb2.STATUS_BLOCKED:
            raise Unreachable(result.error)
        return result

    def _require_budget(self, actions: int) -> None:
        if self.budget is not None and self.actions + actions > self.budget:
            raise BudgetSpent

    def _hide_keyboard(self) -> None:
        if self._app and self.screen.keyboard:
            self._require_budget(1)
            self._count(self._app.perform({"intent": "Hide the keyboard"}).message)

    def _go_back(self) -> None:
        left, history = self.state, self._history[:-1]
        self._step("Go back")
        # A page that the browser no longer has is no fault of the app.
        self._identify_screen(judged=False)
        self._history = history if self.state is not left and self.state.controls else []

    def _remember(self, start: ScreenState, before: Screen) -> None:
        """Back passes over a dialog, and in a browser does not close one."""
        in_dialog = before.HasField("dialog") or self.screen.HasField("dialog")
        self._changed_a_choice &= in_dialog
        if in_dialog or (self.fault and self.fault.fatal):
            self._history = []
        elif self._history and self._history[-1].place is self.state.place:
            self._history = [start] if before.whole_page else self._history[:-1]
        else:
            self._history.append(start)

    def _changed_data(
        self, control: Control, start: ScreenState, before: Screen, filled: bool
    ) -> bool:
        if control.use is not Use.TAP or control.link_pattern or control.searches:
            return False
        stayed = self.state.place is start.place
        if stayed and complaints(set(self.screen.lines) - set(before.lines)):
            return False
        sent = filled or control.element.input_type == "submit"
        return sent or (stayed and lexicon().commits(control.element.label))

    def _identify_screen(self, *, judged: bool = True) -> ScreenState:
        assert self._app is not None
        fault, app = self.fault, self._app
        if not fault:
            self._hide_keyboard()
        screen, foreign = self.screen, app.state.foreign_app
        unusable = bool(foreign or (fault and fault.unusable))
        if fault and fault.fatal:
            self._history = []
        name = _OUTSIDE if foreign else place_of(screen) + "|unusable" * unusable
        if name not in self.app_map.places:
            title = foreign or screen.dialog.title or next(iter(screen.titles), "")
            picture = None if foreign else thumbnail(app.picture() or b"", _PICTURE_HEIGHT)
            number = len(self.app_map.places) + 1
            location = screen.location.partition("?")[0]
            self.app_map.places[name] = MappedScreen(
                number, title, location, self.actions, picture, unusable
            )
        place = self.app_map.places[name]
        controls = {} if unusable else self._allowed(screen, place)
        onward = screen.location if any(c.has_password for c in controls.values()) else ""
        offered = frozenset(control.list_group or control.id for control in controls.values())
        key = name, onward, offered
        self.state = self.app_map.states.setdefault(key, ScreenState(place, shape_of(screen)))
        self.state.controls |= controls
        if fault and judged:
            found = FoundFault(fault, place, self.actions, list(self.steps_taken))
            self.faults.setdefault(fault.key, found)
        return self.state

    def _allowed(self, screen: Screen, place: MappedScreen) -> dict[str, Control]:
        allowed = {}
        for name, control in controls_of(screen).items():
            why = self._safety.why_avoid(control, screen)
            if logs_in(control):
                self.log_in.note_form(why)
            if why:
                self.avoided.setdefault(name, (control, place, why))
            else:
                allowed[name] = control
        return allowed
