"""Collects what a person does in a watched browser: in its pages, dialogs, tabs and tool bar."""

import json
from functools import partial
from weakref import WeakKeyDictionary

from device_agent.web.dialogs import NativeDialog
from device_agent.web.profile import Profile
from device_agent.web.site import Site
from device_agent.web.tab import Document, Json, Tab
from device_agent.web.tree_reader import TreeReader, handle_in
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.device_pb2 import Gesture
from trodden_core.v1.tree_pb2 import PLATFORM_WEB, Tree


class Gestures:
    def __init__(self, profile: Profile, site: Site, reader: TreeReader) -> None:
        self._profile, self._site, self._reader = profile, site, reader
        self._new: list[Gesture] = []
        options = profile.options
        self._tree = Tree(platform=PLATFORM_WEB, width=options.width, height=options.height)
        self._trees: WeakKeyDictionary[Document, Tree] = WeakKeyDictionary()
        """That of the latest gesture, and of each document's latest."""
        self._latest: Document | None = None
        self._leaving: set[Tab] = set()
        """Their pages have asked to go elsewhere or to close, so that is not the person's doing."""
        self._gone_back_from: list[str] = []
        profile.on_each_tab(self._follow)

    def take(self) -> list[Gesture]:
        taken, self._new = self._new, []
        return taken

    def _follow(self, tab: Tab) -> None:
        tab.cdp.on("Runtime.bindingCalled", partial(self._told, tab))
        tab.cdp.on("Page.frameRequestedNavigation", partial(self._navigation_asked, tab))
        tab.cdp.on("Page.frameStartedNavigating", partial(self._navigation_started, tab))
        tab.cdp.on("Page.javascriptDialogClosed", partial(self._dialog_closed, tab))
        tab.page.on("close", lambda _: self._closed(tab))

    def _told(self, tab: Tab, event: Json) -> None:
        senders = (d for d in tab.documents.values() if d.number == event["executionContextId"])
        match json.loads(event["payload"]):
            case ["gesture", dict(facts)] if document := next(senders, None):
                self._add(self._in_a_page(document, **facts))
                self._latest = document
            case ["leaving"]:
                self._leaving.add(tab)

    def _in_a_page(
        self, document: Document, gesture: Json, reading: str = "", node: int = 0, to: int = 0
    ) -> Gesture:
        if reading:
            self._trees[document] = self._reader.tree_with(document, json.loads(reading))
        # A page does not know what has been done elsewhere since its own last gesture.
        amends = gesture.pop("amends", False) and self._latest is document
        self._tree = self._trees.get(document, self._tree)
        at = {each.handle: index for index, each in enumerate(self._tree.nodes)}
        return Gesture(
            **gesture,
            amends=amends,
            tree=None if amends else self._tree,
            node=at.get(handle_in(document, node)),
            to_node=at.get(handle_in(document, to)),
        )

    def _navigation_asked(self, tab: Tab, event: Json) -> None:
        if event["frameId"] == tab.main_frame and event["disposition"] == "currentTab":
            self._leaving.add(tab)

    def _navigation_started(self, tab: Tab, event: Json) -> None:
        if event["frameId"] != tab.main_frame:
            return
        kind, url = event["navigationType"], event["url"]
        if tab in self._leaving or tab.page.url in ("", "about:blank"):
            self._leaving.discard(tab)
        elif kind.startswith("reload"):
            self._act(Action(refresh=Action.Refresh()))
        elif kind.startswith("history") and url not in self._gone_back_from[-1:]:
            self._gone_back_from.append(tab.page.url)
            self._act(Action(back=Action.Back()))
        else:
            del self._gone_back_from[-1:]
            self._act(Action(open_link=Action.OpenLink(url=self._site.shorten(url))))

    def _dialog_closed(self, tab: Tab, event: Json) -> None:
        if tab.dialog:  # Or else the driver has answered it.
            dialog, tab.dialog = NativeDialog(tab.dialog, self._tree), None
            self._add(*dialog.answered(event["result"], event["userInput"]))

    def _closed(self, tab: Tab) -> None:
        if all(each.page.is_closed() for each in self._profile.tabs):
            self._add(Gesture(kind=Gesture.KIND_END))
        elif tab not in self._leaving:
            self._act(Action(back=Action.Back()))

    def _act(self, action: Action) -> None:
        self._add(Gesture(kind=Gesture.KIND_ACTION, action=action))

    def _add(self, *gestures: Gesture) -> None:
        self._new += gestures
        self._latest = None
        self._profile.changed = True
        self._profile.signal.notify()
