"""Reads WebDriverAgent's page source, and does without its costly parts where that is too slow."""

from collections.abc import Iterator
from time import monotonic
from typing import Any

from device_agent.driver import Unreachable
from device_agent.ios.webdriveragent import TooSlow, WebDriverAgent

# Unlike XML, JSON tells an identifier from a label and does not wait for animations.
_FULL = "~/source?format=json"
_LEAN = f"{_FULL}&excluded_attributes=visible,accessible,nativeAccessibilityElement"
IS_LEAN = "isLean"
"""A key that is added to a source which does not say what shows."""
_LARGE = 300
"""Nodes. A smaller screen is slow for some other reason."""
_SLOW_SHARE = 0.25
_PATIENCE = 3


class SourceReader:
    """Each node's visibility costs the phone a query of its own."""

    def __init__(self, agent: WebDriverAgent) -> None:
        self._agent, self._slow = agent, False
        self.insists = False
        """The whole is asked for, however slow, until it times out."""
        self.log: list[str] = []

    def read(self) -> Any:
        if self._slow and not self.insists and (source := self._lean_if_large()):
            return source
        started = monotonic()
        try:
            source = self._agent.read(_FULL, again_if_slow=False)
        except TooSlow:
            self._slow, self.insists = True, False
            return self._lean_if_large() or self._agent.read(_FULL)
        self._slow = monotonic() - started > _SLOW_SHARE * self._agent.timeout and _is_large(source)
        return source

    def _lean_if_large(self) -> Any:
        # It waits behind a request that was given up on, since all share one queue.
        seconds = _PATIENCE * self._agent.timeout
        try:
            source = self._agent.read(_LEAN, timeout=seconds, again_if_slow=False)
        except TooSlow as error:
            raise Unreachable(
                f"WebDriverAgent did not list the screen in {seconds:g} s. Either the screen is "
                "too large, so raise TRODDEN_PHONE_COMMAND_SECONDS, or WebDriverAgent hangs."
            ) from error
        if not _is_large(source):
            return None
        self.log = ["A screen was too large to ask what shows on it, so its layout decided that."]
        return source | {IS_LEAN: True}


def nodes_of(source: Any) -> Iterator[dict[str, Any]]:
    """Every node, parents first. What is malformed is left for the dump's reader to refuse."""
    pending = [source]
    while pending:
        if isinstance(node := pending.pop(), dict):
            yield node
            if isinstance(children := node.get("children"), list):
                pending += reversed(children)


def _is_large(source: Any) -> bool:
    return sum(1 for _ in nodes_of(source)) >= _LARGE
