"""Enters a date or a time into a native input, a field with a picker, or by its calendar."""

from datetime import datetime

from device_agent.driver import Refused
from device_agent.web.page_input import PageInput, Target
from trodden_core.text import same
from trodden_core.text.written_dates import ambiguity, in_format, in_iso, is_day, moments


async def enter_date(page: PageInput, target: Target, text: str) -> None:
    """A field with no picker gets the text as it is written, unless its mask garbles that."""
    field = await page.query(target, "beginDate", target.handle)
    if field is None or not (field["native"] or is_day(text)):
        await page.type(target, text)
        return
    readings = moments(text)
    moment = readings[0] if len(readings) == 1 else None
    if field["native"]:
        if moment is None:
            raise Refused(ambiguity(text))
        await page.type(target, in_iso(text, moment, field["native"]))
        return
    formatted = in_format(moment, field["format"]) if moment else None
    attempts = [formatted] if formatted and field["has_popup"] else [text, formatted]
    for written in () if field["read_only"] else dict.fromkeys(filter(None, attempts)):
        await page.type(target.other(field["handle"]), written)
        kept = await page.query(target, "dateKept")
        if not same(kept, written) and moment not in moments(kept):
            # A picker may make a whole date of each key's unfinished text.
            await page.type(target.other(field["handle"]), written, at_once=True)
            kept = await page.query(target, "dateKept")
        if same(kept, written):
            return
    if moment and await _pick(page, target, field["handle"], moment):
        return
    if field["read_only"]:
        raise Refused("the target is read-only" if moment else ambiguity(text))


async def _pick(page: PageInput, target: Target, handle: int, moment: datetime) -> bool:
    """Whether the field has a calendar."""
    # Fields may share one calendar, so it is opened by this one even if it shows.
    for _ in range(2):
        await page.press(target.other(handle))
        if await page.query(target, "showsCalendar"):
            break
    else:
        return False
    day = await page.query(target, "findDay", moment.year, moment.month, moment.day)
    await page.press(target.other(day))
    if button := await page.query(target, "confirmDate"):
        await page.press(target.other(button))
    await page.query(target, "leavePopup")
    return True
