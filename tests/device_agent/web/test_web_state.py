"""Restarting a web app, and what its browser says of the place, the time and the theme."""

import pytest

from device_agent.driver import Refused

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

PAGE = """<p id=said></p><p id=place></p><input aria-label=Note autofocus><script>
localStorage.visits = +(localStorage.visits ?? 0) + 1;
const dark = matchMedia("(prefers-color-scheme: dark)").matches;
said.textContent = [localStorage.visits, navigator.language, (1.5).toLocaleString(), dark,
  new Date().toISOString(), new Date(0).getHours(), new Date() instanceof Date].join(" ");
setTimeout(() => navigator.geolocation.getCurrentPosition(
  ({coords}) => place.textContent = `at ${coords.latitude}`), 1);
</script>"""


async def test_the_state_reaches_the_page_and_outlasts_a_restart(launch):
    page = await launch(PAGE, locale="de-DE")
    tab = page.driver._profile.tab.page
    await page.do(set_time_zone={"zone": "Asia/Tokyo"})
    await page.do(set_clock={"time": "2030-01-31T09:00"})
    await page.do(set_appearance={"dark": True})
    await page.do(set_location={"place": "59.91, 10.75"})
    await page.do(launch_app={"restart": True})
    assert await tab.inner_text("#said") == "2 de-DE 1,5 true 2030-01-31T00:00:00.000Z 9 true"
    await tab.get_by_text("at 59.91").wait_for()

    await page.do(set_clipboard={"content": "绿萝"})
    await tab.focus("input")
    await page.do(press_key={"key": "ctrl+v"})
    assert await tab.input_value("input") == "绿萝"

    await page.do(stop_app={"clear_data": True})
    await page.do(launch_app={})
    assert (await tab.inner_text("#said")).startswith("1 ")
    with pytest.raises(Refused, match="knows no time zone"):
        await page.do(set_time_zone={"zone": "Mars/Olympus"})
