import pytest

from trodden_core.v1.device_pb2 import Incident

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


def button(script, more=""):
    return f"""<button>Go</button><p id=out>Idle</p>{more}<script>
        const say = (text) => (out.textContent = text);
        document.querySelector("button").onclick = async () => {{ {script} }}</script>"""


@pytest.mark.parametrize(
    "script",
    [
        "say(await (await fetch('/slow')).text())",
        "const x = new XMLHttpRequest(); x.open('POST', '/slow');"
        "x.onload = () => say(x.response); x.send()",
        "setTimeout(() => fetch('/slow').then(() => setTimeout(say, 50, 'Done')), 200)",
        "out.animate({translate: '50px'}, 300).onfinish = () => say('Done')",
        "let n = 0; (function step() { say(++n < 9 ? n : 'Done');"
        "n < 9 && requestAnimationFrame(step) })()",
        "setTimeout(() => document.forms[0].submit(), 50)",
    ],
    ids=["fetch", "xhr", "debounce", "animation", "frames", "submit"],
)
async def test_observe_waits_for_what_the_action_started(show, pages, script):
    pages.bodies["/slow"] = pages.slowly("Done", 0.25)
    page = await show(button(script, "<form method=post action=/slow></form>"))
    await page.tap("Go")
    assert "Done" in page.lines and not page.tree.loading


@pytest.mark.parametrize(
    "script", ["location = '/held'", "say(await (await fetch('/held')).text())"]
)
async def test_a_page_that_is_not_done_in_time_says_so(show, pages, script):
    pages.bodies["/held"] = pages.when_released("Done")
    page = await show(button(script))
    await page.tap("Go", timeout=0.2)
    assert page.tree.loading and "Idle" in page.lines
    pages.release.set()
    await page.until(lambda: not page.tree.loading)
    assert "Done" in page.lines


async def test_clocks_loops_polls_and_streams_do_not_hold_it_up(show, pages):
    def stream(handler):
        handler.wfile.write(
            b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\ndata: 1\n\n"
        )
        release.wait()

    release = pages.release
    pages.bodies.update({"/stream": stream, "/poll": "{}"})
    busy = """<style>@keyframes spin {to {rotate: 1turn}}</style>
        <p style="animation: spin .3s infinite">+</p><p id=clock></p><script>
        setInterval(() => (clock.textContent = Date.now()), 10);
        (function loop() { clock.style.width = `${Date.now() % 99}px`;
          requestAnimationFrame(loop) })();
        (function poll() { fetch("/poll").then(() => setTimeout(poll, 20)) })();
        fetch("/stream").then((reply) => reply.body.getReader().read())</script>"""
    page = await show(button("say('Done'); setTimeout(say, 15000, 'Too late')", busy))
    await page.tap("Go")
    assert "Done" in page.lines and not page.tree.loading


async def test_a_navigation_that_leads_nowhere_leaves_the_page_settled(show, pages):
    pages.bodies["/empty"] = (204, "")
    page = await show("<a href=/empty>Go</a>")
    await page.tap("Go")
    assert (page.lines, page.tree.loading) == (["Go"], False)


@pytest.mark.parametrize("change", ["say('Late')", "field.value = 'Late'"])
async def test_wait_for_change_wakes_for_a_later_change(show, change):
    page = await show(button(f"setTimeout(() => {{ {change} }}, 600)", "<input id=field>"))
    await page.tap("Go")
    await page.until(lambda: "Late" in (page["out"].text, page["field"].value))


TOAST = """const toast = document.createElement("p"); toast.innerHTML = "Sent to <b>Al</b>";
    document.body.append(toast);"""


@pytest.mark.parametrize(
    "script",
    [
        TOAST + "requestAnimationFrame(() => setTimeout(() => toast.remove(), 100))",
        TOAST + "location = '/next'",
        "hid.hidden = false;"
        "requestAnimationFrame(() => setTimeout(() => (hid.hidden = true), 100))",
        "faint.style.opacity = 1",
    ],
    ids=["brief", "before-leaving", "unhidden", "fading-in"],
)
async def test_text_that_showed_is_reported_once(show, pages, script):
    pages.bodies["/next"] = "Next"
    more = (
        "<p id=hid hidden>Sent to Al</p><p id=faint style='opacity:0;transition:.2s'>Sent to Al</p>"
    )
    page = await show(button(script, more))
    assert (await page.tap("Go")).appeared == ["Sent to Al"]
    assert (await page.look()).appeared == []


async def test_hidden_and_redrawn_text_has_not_appeared(show):
    script = TOAST + "toast.hidden = true; say('Idle'); old.innerHTML = old.innerHTML"
    page = await show(button(script, "<div id=old><p>Saved</p></div>"))
    assert (await page.tap("Go")).appeared == []


async def test_the_same_toast_appears_again(show):
    page = await show(button("say('Added')", "<style>#out{position:fixed;top:50%}</style>"))
    assert [(await page.tap("Go")).appeared for _ in range(2)] == [["Added"], ["Added"]]


@pytest.mark.parametrize(
    ("script", "kind", "detail"),
    [
        (
            "fetch('/broken?pin=1', {method: 'POST'})",
            "SERVER_ERROR",
            "POST /broken was answered with 503",
        ),
        ("location = '/broken'", "SERVER_ERROR", "/broken was answered with 503"),
        ("location = '/blank'", "SERVER_ERROR", "/blank was answered with 500"),
        ("location = '/missing'", "PAGE_REFUSED", "/missing was answered with 404"),
        ("fetch('/dropped').catch(() => {})", "REQUEST_FAILED", "GET /dropped got no answer"),
        ("setTimeout(() => null.total)", "SCRIPT_ERROR", "TypeError: Cannot read"),
    ],
)
async def test_incidents(show, pages, script, kind, detail):
    pages.bodies.update(
        {"/broken": (503, "Sorry"), "/blank": (500, ""), "/dropped": lambda _: None}
    )
    page = await show(button(script))
    [incident] = (await page.tap("Go")).incidents
    assert Incident.Kind.Name(incident.kind) == f"KIND_{kind}" and detail in incident.detail


async def test_another_site_is_foreign_and_its_failures_are_not_the_apps(show, pages):
    page = await show(f"<a href={pages.other_site}/missing>Away</a>")
    assert page.snapshot.foreign_app == ""
    snapshot = await page.tap("Away")
    assert (snapshot.foreign_app, snapshot.incidents) == ("localhost", [])
