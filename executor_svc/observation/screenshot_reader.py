"""Reads screenshots by OCR where the UI tree has gaps, while a step needs that."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from itertools import pairwise

from executor_svc.errors import Blocked
from executor_svc.limits import Deadline
from executor_svc.peers import Peers, call
from executor_svc.secrecy.ocr_masking import hide_secrets
from trodden_core.secrecy.redaction import Redactor
from trodden_core.text.ocr_text import outline
from trodden_core.v1 import tree_pb2
from trodden_core.v1.perception_pb2 import ReadNewTextRequest, ReadNewTextResponse, SeeRequest, Shot
from trodden_core.v1.screen_pb2 import DrawnLine, Gap, Screen, Target

MAY_SHOW_TEXT = (Gap.KIND_PICTURE, Gap.KIND_SURFACE)
"""Text that the tree lacks."""
_SETTLING_SECONDS = 1.0
_MOST_BYTES = 15 * 1024**2
"""Two screenshots must fit in one message."""
_KEPT_SHOTS = 40


def needs_pixels(target: Target) -> bool:
    """A selector by position is checked against the target's recorded appearance."""
    return target.selector.pixels or bool(target.selector.index and target.fingerprint.look)


class ScreenshotReader:
    def __init__(
        self, peers: Peers, redactor: Redactor, screenshot: Callable[[], Awaitable[bytes]]
    ) -> None:
        self.on = False
        self.watching = False
        """A phone's whole screen is pictured, for messages that its tree does not hold."""
        self.problem = ""
        """Why the present screen's gaps could not be read."""
        self.changes = 0
        """Rises whenever the pixels have changed."""
        self._peers, self.redactor, self._screenshot = peers, redactor, screenshot
        self._taken, self._seen = Shot(), Screen()
        self._animated, self._secrets = False, 0
        self._shots: dict[int, Shot] = {}
        self._actions: list[int] = []
        self._news: dict[tuple[int, int], ReadNewTextResponse] = {}

    async def fill(self, plain: Screen) -> Screen:
        """The screen with what its pixels show now. The same object while nothing changes."""
        if not self.on:
            self._taken, self.problem = Shot(), ""
            return plain
        wanted = not plain.seen and any(gap.HasField("bounds") for gap in plain.gaps)
        pictured = wanted or (self.watching and plain.platform != tree_pb2.PLATFORM_WEB)
        shot = Shot(screen=plain, screenshot=await self._settled(plain) if pictured else b"")
        if shot != self._taken or self._secrets != len(self.redactor.secrets):
            self._seen, self.problem = await self._see(shot) if wanted else (plain, "")
            self._taken, self._secrets = shot, len(self.redactor.secrets)
            self.changes += 1
            self._keep(Shot(screen=self._seen, screenshot=shot.screenshot))
        return self._seen

    def begin_step(self) -> None:
        self._actions, self._news = [], {}
        self._shots = {at: shot for at, shot in self._shots.items() if at == self.changes}

    def acted(self, changes: int) -> None:
        """An action was sent when `changes` had this value."""
        if self.on:
            self._actions.append(changes)

    async def appeared(self, *, since_last: bool = False) -> list[DrawnLine]:
        """The drawn text that has come since the step's first action, or its last."""
        start = self._actions[-1 if since_last else 0] if self._actions else -1
        if start not in self._shots:
            return []
        moments = [at for at in self._shots if at >= start]
        lines = list(_newly_drawn([self._shots[at].screen for at in moments]))
        for at in moments[1:]:
            lines += await self._news_between(start, at)
        return lines

    async def still_showing(self) -> list[DrawnLine]:
        """The drawn text on the screen, with what the last step brought that is still there."""
        news = await self._news_between(self._actions[0], self.changes) if self._actions else []
        return [*self._seen.drawn_lines, *news]

    async def _settled(self, plain: Screen) -> bytes:
        """A surface draws without the tree knowing, so it is pictured until it stands still."""
        earlier, picture = self._taken.screenshot, await self._picture()
        if any(gap.kind == Gap.KIND_SURFACE and gap.HasField("bounds") for gap in plain.gaps):
            # What has never stood still is not waited for again.
            deadline = Deadline(0 if self._animated else _SETTLING_SECONDS)
            earlier = b"" if plain != self._taken.screen else earlier
            while picture != earlier:
                earlier, picture = picture, await self._picture()
                if deadline.passed:
                    break
            self._animated = picture != earlier
        return picture

    async def _picture(self) -> bytes:
        with suppress(Blocked):  # If the device is lost, its next call will say so.
            return await self._screenshot()
        return b""

    async def _see(self, shot: Shot) -> tuple[Screen, str]:
        if not shot.screenshot:
            return shot.screen, "the device gives no screenshot, as for a secure window"
        if len(shot.screenshot) > _MOST_BYTES:
            return shot.screen, f"the screenshot has over {_MOST_BYTES:,} bytes"
        reply = await call(
            self._peers.perception.See, SeeRequest(shot=shot, restless=self._animated)
        )
        hide_secrets(self.redactor, reply.screen.drawn_lines, reply.screen.elements)
        return reply.screen, reply.problem

    def _keep(self, shot: Shot) -> None:
        if not self.watching or len(shot.screenshot) > _MOST_BYTES:
            shot.ClearField("screenshot")
        self._shots[self.changes] = shot
        idle = [at for at in self._shots if at not in self._actions]
        if len(idle) > _KEPT_SHOTS:
            del self._shots[idle[_KEPT_SHOTS // 2]]

    async def _news_between(self, start: int, end: int) -> list[DrawnLine]:
        before, after = self._shots.get(start, Shot()), self._shots.get(end, Shot())
        on_a_phone = after.screen.platform != tree_pb2.PLATFORM_WEB
        if start == end or not (on_a_phone and before.screenshot and after.screenshot):
            return []
        if (start, end) not in self._news:
            request = ReadNewTextRequest(before=before, after=after)
            reply = self._news[start, end] = await call(self._peers.perception.ReadNewText, request)
            hide_secrets(self.redactor, reply.lines)
        self.problem = self.problem or self._news[start, end].problem
        return list(self._news[start, end].lines)


def _newly_drawn(screens: list[Screen]) -> Iterator[DrawnLine]:
    """Text that was merely out of view, or not read, has not appeared."""
    for before, after in pairwise(screens):
        gaps = [gap for gap in before.gaps if gap.kind in MAY_SHOW_TEXT]
        all_read = all(gap.HasField("bounds") and not (gap.above or gap.below) for gap in gaps)
        unmoved = [gap.bounds for gap in before.gaps] == [gap.bounds for gap in after.gaps]
        if (before.seen and (all_read or unmoved)) or not gaps:
            known = Counter(outline(line.text) for line in before.drawn_lines)
            for line in after.drawn_lines:
                known[outline(line.text)] -= 1
                if known[outline(line.text)] < 0:
                    yield line
