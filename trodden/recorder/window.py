"""Records what a person does in a browser window of their own, which Trodden only watches."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from trodden.assertions import assertion_on
from trodden.authoring.session import Session
from trodden.errors import Unreachable
from trodden.hosting.in_process import InProcess
from trodden.inspector.inspector import action_on
from trodden.recorder.recording import Act, Recording
from trodden_core.datamodel.roles import TOGGLES
from trodden_core.screens.geometry import Box
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Gesture
from trodden_core.v1.perception_pb2 import PerceiveRequest
from trodden_core.v1.screen_pb2 import Screen
from trodden_core.v1.tree_pb2 import Tree

_POLL_SECONDS = 0.5


def watched(device: str) -> str:
    """The same browser in a window, reporting what a person does there."""
    address, _, query = device.partition("?")
    kept = [each for each in query.split("&") if each and not each.startswith(("headed", "watch"))]
    return f"{address}?{'&'.join([*kept, 'headed=1', 'watch=1'])}"


class Window:
    def __init__(self, session: Session, recording: Recording) -> None:
        self._session, self._recording = session, recording
        self._tree, self._screen = Tree(), Screen()
        """Those of the latest gesture that had them."""

    def watch(self, stopped: Callable[[], bool]) -> Iterator[Act]:
        """Gives each new act, until the window is closed. A check that fails is an empty one."""
        with suppress(Unreachable):  # The browser has been quit.
            while True:
                last_round = stopped()
                for gesture in self._session.watch(0 if last_round else _POLL_SECONDS):
                    if gesture.kind == Gesture.KIND_END:
                        self._drop_closed_tabs()
                        return
                    act = self._act(gesture)
                    if gesture.amends and self._recording.acts:
                        self._recording.acts.pop()
                    if act.kind or act.check:
                        self._recording.add(act)
                    if not (gesture.amends and act.kind in ("input_text", "clear_text")):
                        yield act
                if last_round:
                    return

    def _drop_closed_tabs(self) -> None:
        """Closing a window closes each of its tabs, and that reads as going back."""
        acts = self._recording.acts
        while acts and acts[-1].kind == "back":
            acts.pop()

    def _act(self, gesture: Gesture) -> Act:
        if gesture.HasField("tree"):
            with InProcess() as services:
                perceived = services.perception.Perceive(PerceiveRequest(tree=gesture.tree))
            self._tree, self._screen = gesture.tree, perceived.screen
        elif not gesture.amends:
            return Act(Screen(), gesture.action)
        acts = gesture.kind == Gesture.KIND_ACTION
        index = self._element_at(gesture.node, acts) if gesture.HasField("node") else None
        if not acts:
            of_its_list = gesture.kind == Gesture.KIND_CHECK_LIST
            check = None
            if index is not None:
                check = assertion_on(self._screen, index, of_its_list=of_its_list)
            return Act(self._screen, index=index, check=check)
        to = self._element_at(gesture.to_node, False) if gesture.HasField("to_node") else None
        act = Act(self._screen, gesture.action, index, to, into_a_password=gesture.secret)
        if act.kind == "tap" and act.element.role in TOGGLES:
            return replace(act, action=action_on(act.element))
        if act.kind == "input_text" and not act.action.input_text.text:
            return replace(act, action=Action(clear_text=Action.ClearText()))
        return act

    def _element_at(self, node: int, control_first: bool) -> int | None:
        """The node's own element, or one around it. Several texts of a line are one element."""
        nodes, elements = self._tree.nodes, self._screen.elements
        by_node = {element.node: index for index, element in enumerate(elements)}
        chain = [node]
        while (parent := nodes[chain[-1]].parent) >= 0:
            chain.append(parent)
        around = [by_node[each] for each in chain if each in by_node]
        controls = [index for index in around if elements[index].interactive and control_first]
        own = Box.of(nodes[node].bounds)
        holding = sorted(
            (Box.of(element.bounds).area, index)
            for index, element in enumerate(elements)
            if nodes[node].text.strip() in element.label and nodes[node].text.strip()
            if Box.of(element.bounds).has_centre_of(own)
        )
        held = [index for index, e in enumerate(elements) if nodes[e.node].parent == node]
        found = [*controls, *(index for _, index in holding), *around, *held * (len(held) == 1)]
        return next(iter(found), None)
