"""Recognises a crash, an error page, a blank screen and a dead control."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from trodden.explorer.controls import Control, Use, place_of
from trodden.files.emit import Inline
from trodden_core.datamodel.roles import BUTTONS
from trodden_core.language.phrases import says
from trodden_core.lexicon import lexicon
from trodden_core.screens.state import signature, unreadable
from trodden_core.text import mask_numbers, shorten
from trodden_core.v1 import action_pb2
from trodden_core.v1.device_pb2 import Incident
from trodden_core.v1.result_pb2 import ActionResult
from trodden_core.v1.screen_pb2 import Screen

KINDS = {"crash": "Crash", "error": "Error", "blank": "Blank screen", "dead": "Dead control"}

_NO_ERROR = Inline(type="reaction", value="no_error")
_FATAL = (Incident.KIND_CRASH, Incident.KIND_NOT_RESPONDING)
_ACCESS_DENIED = (" 401", " 403", " 429")
_LONGEST_MESSAGE = 160


@dataclass(frozen=True)
class Fault:
    key: str
    """The same whenever the same fault is met."""
    kind: str
    detail: str
    assertion: Inline = field(compare=False)
    """A check that fails on the fault, and holds on a sound app."""
    unusable: bool = False
    """The screen is not worth exploring."""
    fatal: bool = False
    """Only a new launch helps."""


def detect_fault(before: Screen, after: Screen, incidents: Sequence[Incident]) -> Fault | None:
    for incident in sorted(filter(_is_a_fault, incidents), key=_severity):
        crash = incident.kind in (*_FATAL, Incident.KIND_SCRIPT_ERROR)
        fatal, detail = incident.kind in _FATAL, shorten(incident.detail, 300)
        unusable = fatal or incident.page or bool(unreadable(after))
        kind = "crash" if crash else "error"
        return Fault(mask_numbers(detail), kind, detail, _NO_ERROR, unusable, fatal)
    if why := unreadable(after):
        return Fault(f"blank|{place_of(after)}", "blank", why, _NO_ERROR, unusable=True)
    return _error_in_text(before, after)


def detect_dead_control(
    control: Control, action: ActionResult, before: Screen, after: Screen
) -> Fault | None:
    # Nothing says that a drawn text is a button at all.
    if control.element.drawn or (control.element.role not in BUTTONS and control.use != Use.TICK):
        return None
    if action.effect.change != action_pb2.CHANGE_NONE or _appearance(before) != _appearance(after):
        return None
    assertion = Inline(type="reaction", value="change")
    return Fault(f"dead|{control.id}", "dead", f"{control.name} changes nothing", assertion)


def _is_a_fault(incident: Incident) -> bool:
    """A rejected form or a denied visitor is no fault."""
    if incident.kind != Incident.KIND_PAGE_REFUSED:
        return True
    return not incident.detail.endswith(_ACCESS_DENIED) and not (
        incident.write and incident.detail.endswith((" 400", " 409", " 422"))
    )


def _severity(incident: Incident) -> tuple[bool, ...]:
    """Sorts a cause before its consequences."""
    return (
        incident.kind not in _FATAL,
        not incident.page,
        incident.kind == Incident.KIND_SCRIPT_ERROR,
    )


def _error_in_text(before: Screen, after: Screen) -> Fault | None:
    """An error message that is new on the screen. A list's entries do not count."""
    data = {text for e in after.elements for text in (*e.row, e.label * e.interactive, e.value)}
    old = " ".join([*before.titles, *before.lines])
    for line in (*after.lines, *after.titles):
        if line in data or len(line) > _LONGEST_MESSAGE:
            continue
        for phrase in lexicon().grammar["error_page"]:
            if says(line, phrase) and not says(old, phrase):
                absent = Inline(type="text", value=phrase, mode="absent")
                if line not in after.lines:
                    absent["in"] = "title"
                detail = f'the screen says "{shorten(line, _LONGEST_MESSAGE)}"'
                unusable = line in after.titles
                return Fault(f"{phrase}|{place_of(after)}", "error", detail, absent, unusable)
    return None


def _appearance(screen: Screen) -> object:
    """The screen's signature, plus changes that a run ignores, such as an unmasked password."""
    return signature(screen), [(e.input_type, e.link) for e in screen.elements]
