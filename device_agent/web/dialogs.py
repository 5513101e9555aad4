"""Shows the browser's own alert, confirm and prompt as an ordinary dialog, and answers them."""

from collections.abc import Iterator
from contextlib import suppress

from playwright.async_api import Dialog, Error

from device_agent.driver import Refused, TargetMoved, replaced
from device_agent.web.tab import Tab
from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Gesture
from trodden_core.v1.tree_pb2 import Node, Rect, Tree

# Handles of a page's nodes are positive.
_WINDOW, _MESSAGE, _FIELD, _CANCEL, _OK = range(-1, -6, -1)
_LEAVING = "Leave this page? Changes that you made may not be saved."


class NativeDialog:
    def __init__(self, dialog: Dialog, page: Tree) -> None:
        self.dialog = dialog
        self._page = page
        self._answer = dialog.default_value
        self.tree = self._draw()

    async def perform(self, tab: Tab, action: Action, node: Node | None) -> None:
        kind, handle = action.WhichOneof("kind"), node.handle if node else None
        key = action.press_key.key
        if handle is not None and handle > 0:
            raise TargetMoved(f"the target is covered by the dialog “{self.dialog.message}”")
        if (kind == "tap" and handle == _OK) or key == "enter":
            await self._close(tab, accept=True)
        elif (kind == "tap" and handle == _CANCEL) or kind == "back" or key == "escape":
            await self._close(tab, accept=False)
        elif kind == "replace_text" and self.dialog.type == "prompt":
            self._answer = replaced(self._answer, action.replace_text)
            self.tree = self._draw()
        elif has_trait(action, Trait.EDITS_TEXT) and self.dialog.type == "prompt":
            kept = "" if kind == "clear_text" or action.input_text.clear_first else self._answer
            self._answer = kept + action.input_text.text
            self.tree = self._draw()
        elif kind not in ("tap", "hide_keyboard"):
            raise Refused("the browser's dialog must be answered first")

    def answered(self, accepted: bool, text: str) -> Iterator[Gesture]:
        """What a person did who has answered it in the window."""
        steps = [(Action(tap=Action.Tap()), _OK if accepted else _CANCEL)]
        if accepted and self.dialog.type == "prompt" and text != self._answer:
            typing = Action.InputText(text=text, clear_first=True)
            steps.insert(0, (Action(input_text=typing), _FIELD))
        handles = [node.handle for node in self.tree.nodes]
        for action, handle in steps:
            node = handles.index(handle if handle in handles else _OK)
            yield Gesture(kind=Gesture.KIND_ACTION, action=action, tree=self.tree, node=node)

    async def _close(self, tab: Tab, accept: bool) -> None:
        tab.dialog = None
        if self.dialog.type == "beforeunload":
            tab.expect_navigation(tab.main_frame)
        with suppress(Error):  # The page has closed it by going away.
            await (self.dialog.accept(self._answer) if accept else self.dialog.dismiss())

    def _draw(self) -> Tree:
        """It has no place on the page, so it is laid out in the middle, a row for each part."""
        page, kind = self._page, self.dialog.type
        tree = Tree(
            platform=page.platform,
            width=page.width,
            height=page.height,
            title=page.title,
            location=page.location,
            whole_page=True,
        )
        message = _LEAVING if kind == "beforeunload" else self.dialog.message
        parts = [Node(role=tree_pb2.ROLE_TEXT, text=message, handle=_MESSAGE)]
        if kind == "prompt":
            field = Node(role=tree_pb2.ROLE_FIELD, name=message, handle=_FIELD)
            field.value, field.input_type, field.state.focused = self._answer, "text", True
            parts.append(field)
        if kind != "alert":
            parts.append(Node(role=tree_pb2.ROLE_BUTTON, text="Cancel", handle=_CANCEL))
        parts.append(Node(role=tree_pb2.ROLE_BUTTON, text="OK", handle=_OK))

        left, right, top, row = page.width // 8, page.width * 7 // 8, page.height // 3, 48
        window = Rect(left=left, top=top, right=right, bottom=top + row * len(parts))
        tree.nodes.add(
            parent=-1,
            window=tree_pb2.WINDOW_APP_DIALOG,
            bounds=window,
            handle=_WINDOW,
            key="browser_dialog",
        )
        for part in parts:
            part.bounds.CopyFrom(Rect(left=left, top=top, right=right, bottom=top + row))
            part.clickable = part.handle != _MESSAGE
            tree.nodes.append(part)
            top += row
        return tree
