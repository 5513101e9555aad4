"""Chooses an option in a native select, a drawn drop-down or an autocomplete."""

from typing import Any

from device_agent.driver import Refused
from device_agent.web.page_input import PageInput, Target
from trodden_core.text import same
from trodden_core.v1.action_pb2 import Action

_MOST_LISTED = 20


class Choosing:
    def __init__(self, page: PageInput, target: Target, action: Action.Select) -> None:
        self._page, self._target = page, target
        self._option, self._or_type = action.option, action.or_type
        self._offered: dict[str, None] = {}
        self._open_now = self._searches = False

    async def run(self) -> str | None:
        """Returns what a drawn control then shows, a line for each of its values.

        A native select or typed text is read from the tree, and gives None. A native select
        that held no choice before gives "".
        """
        page, target = self._page, self._target
        begun = await page.command(target, "beginChoosing", target.handle, self._option)
        if begun["kind"] == "native":
            return None if begun["held"] is None else ""
        if begun["kind"] == "datalist":
            return await self._from_datalist(begun)
        if begun["kind"] != "chosen":
            found = await (self._search() if begun["kind"] == "typed" else self._open())
            if found is None:
                if not await self._without_option(begun):
                    await self._close()
                    return None
            elif not found["chosen"]:
                await page.press(target.other(found["handle"]))
        return await self._finish()

    async def _from_datalist(self, begun: Any) -> str | None:
        if begun["value"] is None and not self._or_type:
            self._offered = dict.fromkeys(begun["offered"])
            raise self._refusal()
        await self._page.type(self._target, begun["value"] or self._option)
        return None if same(begun["value"] or self._option, self._option) else self._option

    async def _look(self, **options: bool) -> Any:
        """The option, once the page has answered what was last done to it."""
        seen = await self._page.query(self._target, "findOption", options)
        self._offered |= dict.fromkeys(seen["offered"])
        self._open_now, self._searches = bool(seen["offered"]), seen["searches"]
        return seen["option"]

    async def _open(self) -> Any:
        found = await self._look()
        # A press closes a list that was open already, and the second opens it again.
        for _ in range(2):
            if not (found or self._open_now or self._searches):
                await self._page.press(self._target)
                found = await self._look(wait=True)
        return found or await (self._search() if self._searches else self._look(scroll=True))

    async def _search(self) -> Any:
        """An app may search only by the first word of what its options say, or by a code."""
        page, target = self._page, self._target
        shorter = (
            [] if self._or_type or page.is_secret(self._option) else [*self._option.split()[:1], ""]
        )
        for text in dict.fromkeys([self._option, *shorter]):
            await page.query(target, "focusSearch")
            await page.type(target.other(0), text)
            if found := await self._look(wait=True, scroll=True):
                return found
        if self._or_type or self._open_now or not await page.query(target, "searchesItself"):
            return None
        await page.press(target)
        return await self._look(wait=True, scroll=True)

    async def _without_option(self, begun: Any) -> bool:
        """Whether a tag was made of the text. If not, the field is left holding it."""
        page, target = self._page, self._target
        if begun["takes_tags"] and (self._or_type or not self._offered):
            await page.query(target, "focusSearch")
            await page.type(target.other(0), self._option)
            await page.query(target, "holdBackSubmit")
            await page.key("enter")
            return True
        if not (self._or_type and begun["kind"] == "typed"):
            if begun["kind"] == "typed":
                await page.query(target, "focusSearch")
                await page.type(target.other(0), begun["value"])
            await self._close()
            raise self._refusal()
        return False

    async def _finish(self) -> str:
        page, target = self._page, self._target
        if button := await page.query(target, "confirmChoice"):
            await page.press(target.other(button))
        await self._close()
        return str(await page.query(target, "chosenValues"))

    async def _close(self) -> None:
        """An open list would lie over the rest of the form."""
        if await self._page.query(self._target, "leavePopup"):
            await self._page.key("escape")

    def _refusal(self) -> Refused:
        listed = ", ".join(f"“{each}”" for each in list(self._offered)[:_MOST_LISTED])
        others = f"there are {listed}" if listed else "the control offers none"
        return Refused(f"there is no option “{self._option}”; {others}")
