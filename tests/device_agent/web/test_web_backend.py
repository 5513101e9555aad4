import asyncio
import base64
import io
import os
import shutil
import signal
import socket
from contextlib import suppress

import psutil
import pytest
from PIL import Image

from device_agent.driver import Launch, Unreachable
from device_agent.web import driver, screencast, tree_reader
from device_agent.web.backend import WebBackend
from tests.support.web import Visit
from trodden_core.v1.device_pb2 import App, Incident

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_case_starts_clean_and_its_log_holds_nothing_typed(launch):
    body = """<input id=a oninput="console.warn('got', value)"><script>
        document.write(`${document.cookie}|${localStorage.seen}|${navigator.language}`);
        document.cookie = "seen=1"; localStorage.seen = 1</script>"""
    await launch(body)
    page = await launch(body, "web://?locale=zh-CN")
    assert page.lines == ["|undefined|zh-CN"]
    await page.type("a", "private")
    assert "warning: got [typed]" in await page.driver.close()


async def test_the_page_runs_as_if_in_front(show):
    page = await show(
        "<body onload='document.body.append(document.visibilityState, document.hasFocus())'>"
    )
    assert page.lines == ["visibletrue"]


async def test_an_app_that_is_not_running_is_unreachable(backend):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        app = App(id=f"http://127.0.0.1:{unheard.getsockname()[1]}/")
        with pytest.raises(Unreachable, match=r"CONNECTION_REFUSED.*Start the app"):
            await backend.launch("web://", Launch(app, 20))


async def test_a_missing_browser_comes_with_the_remedy(monkeypatch, tmp_path):
    monkeypatch.setenv("TRODDEN_BROWSER", str(tmp_path / "nothing"))
    backend = WebBackend()
    with pytest.raises(Unreachable, match="Install Chromium"):
        await backend.prepare("web://")
    assert "Install Chromium" in (await backend.devices())[0].problem


async def test_a_browser_that_dies_blocks_one_case_only(backend, pages, monkeypatch, tmp_path):
    real = (await backend.devices())[0].name.removeprefix("Chromium (").removesuffix(")")
    wrapper, pid_file = tmp_path / "browser", tmp_path / "pid"
    wrapper.write_text(f'#!/bin/sh\necho $$ > "{pid_file}"\nexec "{shutil.which(real)}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("TRODDEN_BROWSER", str(wrapper))
    pages.bodies["/"] = "Home"
    own = WebBackend()
    try:
        page = await Visit.start(own, pages.url)
        os.killpg(int(pid_file.read_text()), signal.SIGKILL)
        with pytest.raises(Unreachable):
            await page.look()
        await page.driver.close()
        assert (await Visit.start(own, pages.url)).lines == ["Home"]
    finally:
        await own.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid_file.read_text()), 0)


async def test_a_page_that_crashes_is_an_incident(launch):
    page = await launch("Home")
    page.driver._profile.tab.navigate("Page.crash")
    await page.until(lambda: page.snapshot.incidents)
    assert [incident.kind for incident in page.snapshot.incidents] == [Incident.KIND_CRASH]


@pytest.mark.slow
async def test_a_page_is_not_frozen_for_getting_little_of_the_machine(launch, monkeypatch):
    monkeypatch.setattr(tree_reader, "_WALK_SECONDS", 0.2)
    work = "for (const end = Date.now() + 2500; Date.now() < end;); this.append(' done')"
    page = await launch(f'<button onclick="setTimeout(() => {{ {work} }}, 100)">Work</button>')
    children = psutil.Process().children(recursive=True)
    renderers = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]

    async def starve():
        while True:
            for act, seconds in ((psutil.Process.suspend, 0.08), (psutil.Process.resume, 0.04)):
                for each in renderers:
                    with suppress(psutil.NoSuchProcess):
                        act(each)
                await asyncio.sleep(seconds)

    await page.send("Work", tap={})
    starving = asyncio.create_task(starve())
    try:
        snapshot = await page.look(0.5)
    finally:
        starving.cancel()
        for each in filter(psutil.Process.is_running, renderers):
            each.resume()
    assert (snapshot.incidents, page.lines) == ([], ["Work done"])

    monkeypatch.setattr(driver, "_STARVED_SECONDS", 0)
    await page.send("Work done", tap={})
    assert [each.kind for each in (await page.look(0.5)).incidents] == [
        Incident.KIND_NOT_RESPONDING
    ]


def pixels(frame):
    return Image.open(io.BytesIO(frame.image)).convert("RGB")


def strongest_colour(frame):
    pixel = pixels(frame).getpixel((200, 600))
    return "rgb"[pixel.index(max(pixel))]


async def test_each_step_has_its_own_picture_and_the_video_has_them_all(launch):
    page = await launch(
        """<body bgcolor=red><button onclick="document.bgColor = textContent = 'lime'">A</button>
        <button onclick="document.bgColor = textContent = 'blue'">B</button>""",
        video_seconds=60,
    )
    trees = []
    for name, colour in ((None, "r"), ("A", "g"), ("B", "b")):
        if name:
            await page.tap(name)
        trees.append(page.tree)
        # A screen that is replaced before the browser has drawn it has no picture.
        for _ in range(200):
            shot = await page.driver.picture(page.tree)
            if shot and strongest_colour(shot) == colour:
                break
            await asyncio.sleep(0.05)
    assert [strongest_colour(await page.driver.picture(tree)) for tree in trees] == list("rgb")
    assert {strongest_colour(frame) for frame in await page.driver.recent_frames()} == set("rgb")


async def test_a_frame_drawn_soon_after_the_next_action_is_not_this_screens(launch, monkeypatch):
    monkeypatch.setattr(screencast, "_LIKELY_SECONDS", 30)  # So that any machine is soon enough.
    page = await launch(
        """<body bgcolor=red><button onclick="document.bgColor = textContent = 'blue'">A</button>"""
    )
    first = page.tree
    await page.tap("A")
    assert strongest_colour(await page.driver.picture(first)) == "r"


async def test_two_secrets_look_the_same_in_pictures(launch):
    async def picture_of(secret):
        page = await launch("""<style>* {font: 20px monospace; caret-color: transparent}</style>
            <input id=a oninput="echo.textContent = `Key ${value}`"><p id=echo></p>""")
        page.driver.conceal([secret])
        empty = await page.driver.picture(page.tree)
        assert await page.type("a", secret) == secret
        picture = await page.driver.picture(page.tree)
        assert picture.image != empty.image
        return pixels(picture).tobytes()

    assert await picture_of("WWWW-0000") == await picture_of("iiii-1234")


async def test_an_address_with_credentials_logs_in_to_its_own_origin_alone(backend, pages):
    def guarded(body):
        wanted = f"Basic {base64.b64encode(b'ada:p@ss').decode()}"
        return lambda asked: body if asked.headers["Authorization"] == wanted else (401, "Barred")

    script = "<script>fetch('/rota').then(r => r.text()).then(t => rota.append(t))</script>"
    pages.bodies["/"] = guarded(f"<p id=rota></p><a href={pages.other_site}/rota>Away</a>{script}")
    pages.bodies["/rota"] = guarded("Mondays")
    page = await Visit.start(backend, pages.url.replace("//", "//ada:p%40ss@"))
    try:
        await page.until(lambda: "Mondays" in page.lines)
        await page.tap("Away")
        assert page.snapshot.foreign_app == "localhost" and "Mondays" not in page.lines
    finally:
        await page.driver.close()


async def test_what_a_reloaded_page_shows_is_the_actions_doing(launch):
    page = await launch("""
        <button onclick="sessionStorage.sent = 1; location.reload()">Save</button>
        <script>setTimeout(() => sessionStorage.sent && document.body.append("Saved"), 700)
        </script>""")
    await page.tap("Save")
    await page.until(lambda: "Saved" in "".join(page.lines))
    assert not page.snapshot.trace.background
