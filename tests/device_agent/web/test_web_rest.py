"""A page is said to rest only while nothing can change it."""

import re
import time

import pytest

from tests.support.web import PATIENCE

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]

FADE = "<style>@keyframes in {from {opacity: 0}}</style><p style='animation: in 1s 999s'>Hi</p>"
PENDING = {
    "timer": "setTimeout(() => {}, 1e6)",
    "text timer": "setTimeout('0', 1e6)",
    "interval": "setInterval(() => {}, 1e6)",
    "idle loop": "(function loop() { requestIdleCallback(loop) })()",
    "import": "import('/held')",
    "picture": "new Image().src = '/held'",
    "stream": "fetch('/stream').then((reply) => reply.body.getReader().read())",
    "events": "new EventSource('/stream')",
    "socket": "new WebSocket(`ws://${location.host}/held`)",
    "worker": "new Worker(URL.createObjectURL(new Blob([''])))",
    "database": "indexedDB.open('notes')",
    "animation": f"out.innerHTML = `{FADE}`",
    "shadow": f"out.attachShadow({{mode: 'open'}}).innerHTML = `{FADE}`",
    "closed shadow": "out.attachShadow({mode: 'closed'})",
    "hidden frame": "out.innerHTML = '<iframe hidden src=/timer></iframe>'",
    "frame on its way": "out.innerHTML = '<iframe hidden src=/held></iframe>'",
    "meta refresh": "out.innerHTML = '<meta http-equiv=refresh content=999>'",
    "refresh header": "location = '/refreshed'",
    "tab": "open('/plain')",
}


async def rests(page):
    await page.driver.wait_for_change(0.05)
    return (await page.look(0.2)).resting > 0


async def looks_until(page, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition(await rests(page)):
        assert time.monotonic() < deadline


async def test_nothing_that_is_pending_is_taken_for_rest(launch, pages):
    def stream(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n:\n\n")
        pages.release.wait()

    def refreshed(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nRefresh: 999\r\n\r\nHi")

    pages.bodies |= {"/held": pages.when_released(""), "/stream": stream, "/refreshed": refreshed}
    pages.bodies |= {"/timer": f"<script>{PENDING['timer']}</script>", "/plain": "Plain"}
    page = await launch("")
    for number, (name, script) in enumerate(PENDING.items()):
        pages.bodies[f"/{number}"] = f"""<button>Go</button><div id=out></div>
            <script>document.querySelector("button").onclick = () => {{ {script} }}</script>"""
        await page.do(open_link={"url": f"/{number}"})
        await looks_until(page, bool)
        pages.requests.clear()
        await page.tap("Go", timeout=0.2)
        for path in re.findall("/(?:held|stream|timer|refreshed)", script):
            await looks_until(page, lambda _, path=path: f"GET {path}" in pages.requests)
        assert not any([await rests(page) for _ in range(4)]), name


async def test_what_has_ended_leaves_the_page_at_rest(show, pages):
    pages.bodies["/plain"] = "Plain"
    page = await show("""<iframe src=/plain></iframe><iframe></iframe><img src=/missing><script>
        clearInterval(setInterval(() => {}, 50));
        setTimeout(() => fetch('/plain', {method: 'POST'}), 50);
        requestAnimationFrame(() => requestIdleCallback(() => {}));
        new EventSource('/plain').close();
        document.body.animate({opacity: 0}, 50)</script>""")
    await looks_until(page, bool)
