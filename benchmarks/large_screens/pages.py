"""Reads an invented page with the web driver's own script, in Chromium."""

from playwright.async_api import BrowserContext

_SNAPSHOT = "__trodden.call('observe', [0, false]).then((reply) => reply.value.length)"


async def read(context: BrowserContext, html: str) -> tuple[float, int]:
    """The CPU seconds that the page's thread spends on a snapshot, and that one's length."""
    page = await context.new_page()
    session = await context.new_cdp_session(page)
    await session.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def spent() -> float:
        metrics = (await session.send("Performance.getMetrics"))["metrics"]
        return next(float(each["value"]) for each in metrics if each["name"] == "ThreadTime")

    await page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
    await page.goto("http://127.0.0.1/")
    await page.screenshot()  # Laying it out and painting it are the page's own costs.
    started = await spent()
    length = await page.evaluate(_SNAPSHOT)
    seconds = await spent() - started
    await page.close()
    return seconds, int(length)
