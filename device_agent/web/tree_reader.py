"""Reads a tab's documents and frames, once they have settled, into one UI tree."""

import json
import time
from dataclasses import dataclass

from device_agent.web.site import Site
from device_agent.web.tab import Document, Interrupted, Json, Tab
from device_agent.web.waiting import Signal
from trodden_core.screens.geometry import Box
from trodden_core.text.urls import origin_of
from trodden_core.v1.tree_pb2 import PLATFORM_WEB, CssQuery, Node, Tree

# The walk itself, which starts when the page has settled or the time is up.
_WALK_SECONDS = 5.0
# How long a frame that is navigating is waited for.
_FRAME_SECONDS = 3.0
_HANDLE_BITS = 32


@dataclass(frozen=True)
class _Part:
    """One document's snapshot, with the parts in its frames by their index in its `frames`."""

    document: Document
    reading: Json
    frames: dict[int, "_Part"]
    loading: bool


def handle_in(document: Document, local: int) -> int:
    """The handle that a document's node has in a tree."""
    return (document.serial << _HANDLE_BITS) + local


class TreeReader:
    def __init__(self, site: Site, signal: Signal) -> None:
        self.url = ""
        self.offline = self.pending = False
        self.css: list[str] = []
        self._site = site
        self._signal = signal
        self._last: tuple[_Part, Tree] | None = None
        self._documents: dict[int, Document] = {}

    def resolve(self, handle: int) -> tuple[Document | None, int]:
        """A node's document, and its handle there."""
        serial, local = divmod(handle, 1 << _HANDLE_BITS)
        return self._documents.get(serial), local

    async def read(self, tab: Tab, document: Document, deadline: float) -> Tree:
        """The same object as last time if nothing has changed."""
        part = await self._read(tab, document, deadline)
        if part.frames and self._last and self._last[0].frames != part.frames:
            part = await self._read(tab, document, deadline)  # A frame may have told its page.
        if self._last is None or self._last[0] != part:
            self._last = part, self._build(part, tab.failed_url)
        return self._last[1]

    def tree_with(self, document: Document, reading: Json) -> Tree:
        """The page with this reading of one document, and its other frames as last read."""
        parts = [self._last[0]] if self._last else []
        for part in parts:
            parts.extend(part.frames.values())
        readings = {part.document: part.reading for part in parts} | {document: reading}

        def assembled(outer: Document) -> _Part:
            own = readings[outer]
            owners = [(outer, own["nodes"][frame["index"]]["handle"]) for frame in own["frames"]]
            inner = {owners.index(d.owner): assembled(d) for d in readings if d.owner in owners}
            return _Part(outer, own, inner, loading=False)

        top = document
        while top.owner and top.owner[0] in readings:
            top = top.owner[0]
        return TreeReader(self._site, self._signal)._build(assembled(top), "")

    async def _read(self, tab: Tab, document: Document, deadline: float) -> _Part:
        seconds = max(0, deadline - time.monotonic())
        last, document.reading = document.reading, None
        arguments = seconds * 1000, last is not None, self.css
        reply = await tab.call(document, "observe", *arguments, seconds=seconds + _WALK_SECONDS)
        reading = document.reading = last if last and not reply else json.loads(reply)
        frames, loading = {}, reading["loading"]
        for position, frame in enumerate(reading["frames"]):
            handle = reading["nodes"][frame["index"]]["handle"]
            frame_id = await tab.frame_in(document, handle)
            if inner := await self._read_frame(tab, frame_id, deadline):
                inner.document.owner = document, handle
                frames[position] = inner
            own = inner is None or not self._site.foreign_host(inner.reading["url"])
            loading |= own and (inner.loading if inner else frame_id in tab.navigations)
        return _Part(document, reading, frames, loading)

    async def _read_frame(self, tab: Tab, frame: str, deadline: float) -> _Part | None:
        for _ in range(3):
            ready_by = min(deadline, tab.navigations.get(frame, 0) + _FRAME_SECONDS)
            await self._signal.until(lambda: tab.ready_document(frame) or tab.halted, ready_by)
            if tab.halted or not (document := tab.ready_document(frame)):
                break
            try:
                limit = min(deadline, time.monotonic() + _FRAME_SECONDS)
                part = await self._read(tab, document, limit)
            except Interrupted:
                continue
            if tab.ready_document(frame) is document:
                return part
        return None

    def _build(self, part: _Part, failed_url: str) -> Tree:
        reading = part.reading
        self.url, self.offline = failed_url or reading["url"], reading["offline"]
        self._documents, self.pending = {}, reading["pending"]
        tree = Tree(
            platform=PLATFORM_WEB,
            width=reading["width"],
            height=reading["height"],
            title=reading["title"],
            location=self._site.shorten(self.url),
            loading=part.loading,
            whole_page=True,
            right_to_left=reading["right_to_left"],
        )
        tree.queries.extend(CssQuery(css=query["css"]) for query in reading["queries"])
        self._add(tree, part, -1, (0, 0, 1))
        return tree

    def _add(self, tree: Tree, part: _Part, host: int, place: tuple[float, float, float]) -> None:
        """Append a document's nodes under the frame node `host`, offset and scaled by `place`."""
        self._documents[part.document.serial] = part.document
        base = handle_in(part.document, 0)
        left, top, scale = place
        frames = {frame["index"]: (n, frame) for n, frame in enumerate(part.reading["frames"])}
        indices: list[int] = []

        def adopt(node: Node) -> None:
            node.parent = indices[node.parent] if node.parent >= 0 else host
            node.handle += base
            if node.link:
                node.link = self._site.shorten(node.link)
            if host >= 0:
                box, around = node.bounds, tree.nodes[host]
                box.left, box.right = (round(left + x * scale) for x in (box.left, box.right))
                box.top, box.bottom = (round(top + y * scale) for y in (box.top, box.bottom))
                node.covered |= around.covered
                node.offscreen |= around.offscreen or box.top >= tree.height or box.bottom <= 0

        for index, fields in enumerate(part.reading["nodes"]):
            indices.append(len(tree.nodes))
            adopt(node := tree.nodes.add(**fields))
            if index in frames and (inner := part.frames.get(frames[index][0])):
                frame = frames[index][1]
                node.origin = origin_of(inner.reading["url"])
                origin = left + frame["left"] * scale, top + frame["top"] * scale
                self._add(tree, inner, indices[-1], (*origin, scale * frame["scale"]))
                for cover in frame["covers"]:
                    area = Box(*(round(edge * scale) for edge in cover)).moved(
                        round(left), round(top)
                    )
                    for own in tree.nodes[indices[-1] + 1 :]:
                        text = Box.of(own.bounds)
                        own.obscured |= bool(own.text) and text.clip(area).area >= 0.9 * text.area
        indices.append(len(tree.nodes))
        for query, answer in zip(tree.queries, part.reading["queries"], strict=False):
            query.problem = query.problem or answer["problem"]
            for fields in answer["matches"]:
                match = query.matches.add(**fields)
                match.start, match.end = indices[match.start], indices[match.end]
                adopt(match.node)
