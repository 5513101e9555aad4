"""Controls one tab through DevTools: its documents and navigations, with a timeout on each call."""

import asyncio
import itertools
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from playwright.async_api import CDPSession, Dialog, Error, Page

from device_agent.driver import Refused, TargetMoved
from device_agent.web.browser import first_line
from device_agent.web.scripts import page_script
from device_agent.web.waiting import Signal

Result = TypeVar("Result")
Json = dict[str, Any]

CALL_SECONDS = 10.0
# How long a navigation that a page asked for may take to start before it counts as called off.
_START_SECONDS = 2.0
_serials = itertools.count(1)


class Interrupted(Exception):
    """A call got no answer: the document went away, a dialog opened, or time ran out."""


@dataclass(eq=False)
class Document:
    """What one frame shows, until it navigates."""

    context: str
    frame: str
    number: int = 0
    """Its context's short id, by which DevTools says who sent a message."""
    serial: int = field(default_factory=lambda: next(_serials))
    began: float = field(default_factory=time.monotonic)
    owner: "tuple[Document, int] | None" = None
    """The document around it, and the handle of its frame element there."""
    reading: Json | None = None
    """Its last snapshot."""
    frames: dict[int, str] = field(default_factory=dict)
    """The ids of the frames in it, by their elements' handles."""
    unfollowed: bool = False
    """It may change with no sign before: it is to be refreshed, or ran before the page script."""


class Tab:
    def __init__(
        self, page: Page, cdp: CDPSession, signal: Signal, receive: Callable[[list[Any]], None]
    ) -> None:
        self.page = page
        self.cdp = cdp
        self.main_frame = ""
        self.documents: dict[str, Document] = {}
        self.navigations: dict[str, float] = {}
        """When each frame that is navigating began to."""
        self.failed_url = ""
        """The address that the browser's own error page stands for."""
        self.dialog: Dialog | None = None
        self.crashed = False
        self.has_mouse = False
        """The mouse has been moved onto the page, and keeps what lies under it hovered."""
        self.hovers = False
        """Nothing has been pressed since the mouse was rested on a target."""
        self.action = 0
        """The number of the latest action, by which the page names what that causes."""
        self._signal = signal
        self._receive = receive
        self._unstarted: dict[str, asyncio.TimerHandle] = {}
        self._leaving: set[str] = set()

    async def attach(self) -> None:
        handlers: dict[str, Callable[[Json], None]] = {
            "Runtime.executionContextCreated": self._document_created,
            "Runtime.executionContextDestroyed": self._document_destroyed,
            "Runtime.executionContextsCleared": lambda _: self.documents.clear(),
            "Runtime.bindingCalled": lambda event: self._receive(json.loads(event["payload"])),
            "Page.frameRequestedNavigation": self._navigation_asked,
            "Page.frameScheduledNavigation": self._navigation_scheduled,
            "Page.frameStartedNavigating": self._navigation_started,
            "Page.frameNavigated": self._navigated,
            "Page.navigatedWithinDocument": self._moved_within,
            "Page.frameStoppedLoading": self._stopped,
            "Page.frameDetached": lambda event: self._arrived(event["frameId"]),
            "Page.windowOpen": lambda _: self._receive(["window"]),
        }
        for name, handler in handlers.items():
            self.cdp.on(name, handler)
            self.cdp.on(name, self._signal.notify)
        target = await self.cdp.send("Target.getTargetInfo")
        self.main_frame = target["targetInfo"]["targetId"]
        await self.answer(
            asyncio.gather(
                self.cdp.send("Page.enable"),
                self.cdp.send("Runtime.enable"),
                self.cdp.send("Runtime.addBinding", {"name": "__troddenTell"}),
            )
        )

    @property
    def halted(self) -> bool:
        """The page's scripts do not run."""
        return self.dialog is not None or self.crashed or self.page.is_closed()

    def ready_document(self, frame: str) -> Document | None:
        return None if frame in self.navigations else self.documents.get(frame)

    async def answer(self, request: Awaitable[Result], seconds: float = CALL_SECONDS) -> Result:
        """The browser holds its answer back while a dialog is open, so this does not wait then."""
        task = asyncio.ensure_future(request)
        task.add_done_callback(self._finished)
        await self._signal.until(lambda: task.done() or self.halted, time.monotonic() + seconds)
        if not task.done():
            raise Interrupted("the page did not answer")
        try:
            return task.result()
        except Error as error:
            raise Interrupted(first_line(error)) from error

    async def send(self, method: str, seconds: float = CALL_SECONDS, **params: Any) -> Json:
        return await self.answer(self.cdp.send(method, params), seconds)

    async def call(
        self, document: Document, name: str, *args: object, seconds: float = CALL_SECONDS
    ) -> Any:
        """Call a function of `page/api.js`."""
        expression = f"window.__trodden?.call(...{json.dumps([name, args, self.action])})"
        options = {
            "awaitPromise": True,
            "returnByValue": True,
            "userGesture": name == "openChooser",
        }
        reply = await self._evaluate(document, expression, seconds, **options)
        if "value" not in reply:  # A document that came before the script could.
            document.unfollowed = True
            await self._evaluate(document, page_script(), seconds)
            reply = await self._evaluate(document, expression, seconds, **options)
        outcome = reply["value"]
        if "moved" in outcome:
            raise TargetMoved(outcome["moved"])
        if "refused" in outcome:
            raise Refused(outcome["refused"])
        return outcome.get("value")

    async def frame_in(self, document: Document, handle: int) -> str:
        """The id of the frame that an element shows."""
        if handle not in document.frames:
            element = await self._evaluate(document, f"__trodden.element({handle})", CALL_SECONDS)
            described = await self.send("DOM.describeNode", objectId=element.get("objectId", ""))
            document.frames[handle] = described["node"].get("frameId", "")
        return document.frames[handle]

    def navigate(self, method: str, **params: object) -> None:
        """Start a navigation of the browser's own. Its outcome comes as events."""
        self.expect_navigation(self.main_frame)
        asyncio.ensure_future(self.cdp.send(method, params)).add_done_callback(self._finished)

    def expect_navigation(self, frame: str) -> None:
        self.navigations[frame] = time.monotonic()
        self._cancel_timer(frame)
        loop = asyncio.get_running_loop()
        self._unstarted[frame] = loop.call_later(_START_SECONDS, self._arrived, frame)

    async def _evaluate(
        self, document: Document, expression: str, seconds: float, **options: bool
    ) -> Json:
        reply = await self.send(
            "Runtime.evaluate",
            seconds,
            expression=expression,
            uniqueContextId=document.context,
            **options,
        )
        if failure := reply.get("exceptionDetails"):
            cause = failure.get("exception", {}).get("description", failure["text"])
            raise Refused(f"the page could not be read: {cause}")
        result: Json = reply["result"]
        return result

    def _finished(self, task: "asyncio.Future[Any]") -> None:
        if not task.cancelled():
            task.exception()  # Nobody may be waiting for it any more.
        self._signal.notify()

    def _document_created(self, event: Json) -> None:
        context = event["context"]
        if context.get("auxData", {}).get("isDefault"):
            frame = context["auxData"]["frameId"]
            self.documents[frame] = Document(context["uniqueId"], frame, context["id"])

    def _document_destroyed(self, event: Json) -> None:
        gone = event["executionContextUniqueId"]
        self.documents = {f: each for f, each in self.documents.items() if each.context != gone}

    def _navigation_asked(self, event: Json) -> None:
        if event["disposition"] == "currentTab":
            self.expect_navigation(event["frameId"])

    def _navigation_scheduled(self, event: Json) -> None:
        if "Refresh" in event["reason"] and (document := self.documents.get(event["frameId"])):
            document.unfollowed = True

    def _navigation_started(self, event: Json) -> None:
        frame = event["frameId"]
        self._cancel_timer(frame)
        self.navigations[frame] = time.monotonic()
        if "samedocument" not in event["navigationType"].lower():
            self._leaving.add(frame)

    def _moved_within(self, event: Json) -> None:
        if event["frameId"] not in self._leaving:
            self._arrived(event["frameId"])
        self._receive(["changed"])

    def _stopped(self, event: Json) -> None:
        if event["frameId"] not in self._unstarted:  # Or it is the load before that has stopped.
            self._arrived(event["frameId"])

    def _navigated(self, event: Json) -> None:
        frame = event["frame"]
        if frame["id"] == self.main_frame:
            self.failed_url = frame.get("unreachableUrl", "")
        self._arrived(frame["id"])
        self._receive(["changed"])

    def _arrived(self, frame: str) -> None:
        self._cancel_timer(frame)
        self._leaving.discard(frame)
        if self.navigations.pop(frame, None):
            self._receive(["changed"])

    def _cancel_timer(self, frame: str) -> None:
        if timer := self._unstarted.pop(frame, None):
            timer.cancel()
