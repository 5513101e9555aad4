"""Records what a person does through the inspector's picture, on a phone or in a browser."""

from trodden.assertions import assertion_on
from trodden.authoring.session import Session
from trodden.errors import InputError
from trodden.files.emit import item_lines
from trodden.inspector.asked import Asked
from trodden.inspector.inspector import Inspector, action_on
from trodden.intents import quoted
from trodden.recorder.recording import Act, Recording
from trodden.recorder.steps import StepWriter
from trodden.reports.json_report import Document
from trodden_core.datamodel.roles import HOLD_A_VALUE
from trodden_core.secrecy.passwords import is_a_password_field
from trodden_core.v1 import action_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.live_pb2 import Pointed

_BUTTONS = {
    "back": Action(back=Action.Back()),
    "up": Action(scroll=Action.Scroll(direction=action_pb2.DIRECTION_UP)),
    "down": Action(scroll=Action.Scroll(direction=action_pb2.DIRECTION_DOWN)),
    "enter": Action(press_key=Action.PressKey(key="enter")),
    "keyboard": Action(hide_keyboard=Action.HideKeyboard()),
}


class RecordingInspector(Inspector):
    """An action is recorded if, and only if, it has been sent to the device."""

    def __init__(self, session: Session, recording: Recording) -> None:
        super().__init__(session)
        self._recording, self._writer = recording, StepWriter(recording)

    def answer(self, request: str, asked: Asked) -> Document:
        screen, index = self._session.state.screen, asked.number("index")
        match request:
            case "look":
                return self.look()
            case "use":
                element = self._element(index, asked.number("seen"))
                return self._do(Act(screen, action_on(element, asked.text("text")), index))
            case "press" if action := _BUTTONS.get(asked.text("button")):
                self._require_current(asked.number("seen"))
                return self._do(Act(screen, action))
            case "check" | "count":
                self._element(index, asked.number("seen"))
                if not (check := assertion_on(screen, index, of_its_list=request == "count")):
                    raise InputError("no check can be written for that")
                self._recording.add(Act(screen, index=index, check=check))
            case "undo":
                kept = self._recording.kept()
                del self._recording.acts[self._recording.acts.index(kept[-1]) if kept else 0 :]
            case "finish":
                self.finished = True
            case _:
                raise InputError("there is no such request")
        return self._about_the_case()

    def _do(self, act: Act) -> Document:
        """A password is a secret of the session before it is typed, so no picture shows it."""
        action = self._writer.action(act)
        action.ClearField("target")
        step: dict[str, str] = {"intent": "Do as the person did"}
        if text := action.input_text.text:
            step = {"intent": f"Fill in {quoted(act.element.label)}", "data": text}
        self._number += 1
        pointed = Pointed(action=action, element=act.element.id, by_person=True)
        outcome = self._session.perform(step, pointed=[pointed])
        if outcome.message.actions:
            self._recording.add(act)
        return self.look() | {"error": self._reviewed(outcome).error}

    def _about_the_case(self) -> Document:
        elements = list(enumerate(self._session.state.screen.elements))
        recording = {
            "path": str(self._session.workspace.case),
            "steps": ["\n".join(item_lines(step.written)) for step in self._writer.steps()],
            "inputs": [index for index, each in elements if each.role in HOLD_A_VALUE],
            "passwords": [index for index, each in elements if is_a_password_field(each)],
        }
        return {"recording": recording}
