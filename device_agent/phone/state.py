"""Starts and stops a phone's app and changes the phone's state, in the middle of a case."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from device_agent.driver import DeviceError, Refused, ReplyLost
from trodden_core.datamodel.device_state import Argument, argument_in, place_in, zone_in
from trodden_core.v1.action_pb2 import Action

FOLDER = "Trodden"
"""Under Android's Downloads, for the files of a case."""


class PhoneState(Protocol):
    """Each method raises `Refused`, with the reason, if the phone cannot do it."""

    def stop_app(self, *, clear_data: bool) -> None: ...

    def start_app(self, arguments: Sequence[Argument]) -> None: ...

    def set_permissions(self, answer: str, names: Sequence[str]) -> None: ...

    def set_location(self, latitude: float, longitude: float) -> None: ...

    def set_time_zone(self, zone: str) -> None: ...

    def set_dark(self, dark: bool) -> None: ...

    def set_clipboard(self, text: str) -> None: ...

    def read_clipboard(self) -> str: ...

    def add_file(self, file: Path, name: str) -> None:
        """Where the system's pickers offer it."""


class Undo:
    """What puts the phone back as it was. Of two changes to one setting, the first is kept."""

    def __init__(self) -> None:
        self._ways: dict[str, Callable[[], object]] = {}

    def __contains__(self, setting: str) -> bool:
        return setting in self._ways

    def note(self, setting: str, way: Callable[[], object]) -> None:
        self._ways.setdefault(setting, way)

    def run(self) -> list[str]:
        """Gives a line for the log for each that failed."""
        lines = []
        while self._ways:
            setting, way = self._ways.popitem()
            try:
                way()
            except DeviceError as error:
                lines.append(f"The phone's {setting} could not be put back: {error}")
        return lines


def change_state(state: PhoneState, action: Action) -> None:
    try:
        match action.WhichOneof("kind"):
            case "launch_app":
                _launch(state, action.launch_app)
            case "stop_app":
                state.stop_app(clear_data=action.stop_app.clear_data)
            case "set_permissions":
                state.set_permissions(action.set_permissions.answer, action.set_permissions.only)
            case "set_location":
                state.set_location(*place_in(action.set_location.place))
            case "set_time_zone":
                state.set_time_zone(zone_in(action.set_time_zone.zone))
            case "set_appearance":
                state.set_dark(action.set_appearance.dark)
            case "set_clipboard":
                state.set_clipboard(action.set_clipboard.content)
            case other:
                raise Refused(f"{other} is not something that a phone does")
    except ValueError as error:
        raise Refused(str(error)) from None
    except ReplyLost as error:
        # The screen cannot tell whether this happened, so the step must not go on.
        raise Refused(f"it is not known whether that was done: {error}") from error


def _launch(state: PhoneState, launch: Action.LaunchApp) -> None:
    arguments = list(map(argument_in, launch.arguments))
    if launch.restart or launch.clear_data:
        state.stop_app(clear_data=launch.clear_data)
    if launch.grant_all:
        # Where that cannot be done the app asks, and the run answers as for any prompt.
        with suppress(Refused):
            state.set_permissions("allow", ())
    state.start_app(arguments)
