import pytest

from device_agent.driver import Refused, TargetMoved
from tests.support.web import HEAD
from trodden_core.v1 import tree_pb2

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOG = "<p id=out>log</p><script>const log = (word) => (out.textContent += ` ${word}`)</script>"


async def test_each_kind_of_widget_is_activated_once(show):
    page = await show(f"""{LOG}
        <button onclick="log('click')">A</button><button onmousedown="log('mouse')">B</button>
        <button id=fast onclick="log('twice')">C</button>
        <style>#menu a{{display:none}} #menu:hover a{{display:block}}</style>
        <div id=menu><p>Hover</p><a href=# onclick="log('item')">Item</a></div>
        <script>
        fast.addEventListener("touchend", (e) => {{ e.preventDefault(); log("touch") }})</script>
    """)
    for name in ("A", "B", "C", "Hover", "Item"):
        await page.tap(name)
    assert page["out"].text == "log click mouse touch item"


async def test_taps_land_under_bars_on_wrapped_links_and_beside_inner_controls(show):
    page = await show(f"""{LOG}
        <p style="width:200px">Some words before <a href=#x onclick="log('link')">the two
          lines</a> and some after it</p>
        <div id=card onclick="log('card')" style="text-align:center">
          <button onclick="log('inner')">Drop</button></div>
        <button style="position:absolute;top:800px" onclick="log('low')">Low</button>
        <div style="height:3000px"></div><button onclick="log('far')">Far</button>
        <div style="height:99px"></div>
        <nav style="position:fixed;inset:auto 0 0;height:80px" onclick="log('bar')">Bar</nav>""")
    for name in ("Low", "Far", "the two lines", "card"):
        await page.tap(name)
    assert page["out"].text == "log low far link card"


async def test_taps_land_on_a_page_without_a_viewport_tag(show):
    far = "position:absolute;left:900px;top:1900px"
    page = await show(f"{LOG}<button style='{far}' onclick=\"log('hit')\">Go</button>", head="")
    await page.tap("Go")
    assert (page.tree.width, page["out"].text) == (980, "log hit")


async def test_a_field_is_tapped_through_a_label_drawn_over_it(show):
    page = await show("""
        <p style="position:relative"><input id=q>
        <label style="position:absolute;inset:0;background:#fff" onclick=q.focus()>Find</label>""")
    await page.tap("q")
    assert [node.key for node in page.tree.nodes if node.state.focused] == ["q"]


async def test_a_hidden_checkbox_is_worked_through_its_label(show):
    page = await show("""
        <label><input id=a type=checkbox hidden>I accept <a href=/terms>all of the terms</a></label>
        <p><input id=b type=radio style="position:absolute;left:-9999px"><label for=b>Post</label>
        <p><input id=c type=checkbox style="opacity:0"></p>
        <p hidden><label><input id=gone type=checkbox>Gone</label>""")
    for key in "abc":
        await page.tap(key)
    assert [n.key for n in page.tree.nodes if n.state.checked] == ["a", "b", "c"]
    assert "gone" not in [node.key for node in page.tree.nodes]


async def test_a_hidden_switch_with_no_label_is_worked_through_its_wrapper(show):
    page = await show("""
        <style>input { position: absolute; width: 0; height: 0; opacity: 0 }
        i { display: inline-block; width: 40px; height: 20px; background: grey; cursor: pointer }
        </style>
        <p>Night mode <span onclick="a.checked ^= 1"><input id=a type=checkbox role=switch><i></i>
        </span><div onclick="location = '/away'"><input id=b type=checkbox>Open the letter</div>""")
    await page.tap("a")
    assert page["a"].state.checked
    assert "b" not in [node.key for node in page.tree.nodes]
    assert [node.key for node in page.tree.nodes if node.clickable] == ["a", ""]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("go.remove()", "no longer on the page"),
        ("go.textContent = 'Drop'", "says something else"),
        ("who.textContent = 'Bo'", "row now says something else"),
        ("veil.hidden = false", "covered by <div#veil> “Offer”"),
    ],
)
async def test_a_target_that_changed_since_the_snapshot_is_left_alone(show, change, complaint):
    page = await show(f"""{LOG}
        <li><span id=who>Al</span><button id=go onclick="log('hit')">Keep</button></li>
        <div id=veil hidden style="position:fixed;inset:0" onclick="log('veil')">Offer</div>
        <script>onkeydown = () => {{ {change} }}</script>""")
    await page.send(press_key={"key": "escape"})
    with pytest.raises(TargetMoved, match=complaint):
        await page.tap("go")
    await page.look()
    assert page["out"].text == "log"


async def test_what_slips_under_the_pointer_at_the_last_moment_is_not_pressed(launch):
    page = await launch(
        f"""{LOG}<button onmouseover="veil.hidden = false">Keep</button>
        <div id=veil hidden style="position:fixed;inset:0" onclick="log('veil')">Offer</div>""",
        "web://?size=800x600&touch=0",
    )
    with pytest.raises(TargetMoved, match="Offer"):
        await page.tap("Keep")
    await page.look()
    assert (page.tree.width, page["out"].text) == (800, "log")


async def test_typing_replaces_appends_and_clears(show):
    page = await show("""<input id=a value=old><input id=b type=email value=al>
        <textarea id=c></textarea><div id=d contenteditable><p>old</p></div>
        <input id=e type=date>""")
    assert await page.type("a", "新🙂 x") == "新🙂 x"
    assert await page.type("b", "@host.test", clear=False) == "al@host.test"
    assert await page.type("c", "one\ntwo") == "one\ntwo"
    assert await page.type("d", "rich") == "rich"
    assert await page.type("d", " text", clear=False) == "rich text"
    assert await page.type("e", "2031/2/3") == "2031-02-03"
    await page.do("a", clear_text={})
    assert page["a"].value == ""
    with pytest.raises(Refused, match="such as 2031-12-24"):
        await page.type("e", "soon")


async def test_listeners_for_keys_hear_each_one(show):
    page = await show(f"""{LOG}<form onsubmit="log('sent'); return false">
        <input id=a onkeyup="log(this.value)"></form>
        <p oninput="event.target.nextSibling?.focus()">
          <input id=b maxlength=1><input id=c maxlength=1>""")
    await page.type("a", "hi中")
    await page.do("a", press_key={"key": "enter"})
    assert page["out"].text == "log h hi hi中 sent hi中"
    await page.type("b", "47")
    assert (page["b"].value, page["c"].value) == ("4", "7")


async def test_what_a_control_cannot_do_is_refused(show):
    page = await show("<input id=a readonly><p>Words</p><button disabled>Off</button>")
    with pytest.raises(Refused, match="read-only"):
        await page.type("a", "x")
    with pytest.raises(Refused, match="not a field"):
        await page.type("Words", "x")
    with pytest.raises(Refused, match="disabled"):
        await page.tap("Off")


async def test_a_native_select_takes_an_option_by_its_text(show):
    page = await show(f"{LOG}<select id=s onchange=log(value)><option>Rome<option value=b>Bern")
    await page.do("s", select={"option": "bern"})
    assert (page["s"].value, page["out"].text) == ("Bern", "log b")
    with pytest.raises(Refused, match="there are “Rome”, “Bern”"):
        await page.do("s", select={"option": "Oslo"})


async def test_scrolling_moves_the_page_or_the_box_around_the_target(show):
    page = await show("""<div id=box style="height:100px;overflow:auto">
        <p style="height:900px">In</p></div><p style="margin:3000px 0">Far</p>""")
    inner, far = page["In"].bounds.top, page["Far"].bounds.top
    await page.do("box", scroll={"direction": "DIRECTION_DOWN"})
    assert (page["In"].bounds.top, page["Far"].bounds.top) == (inner - 80, far)
    await page.do(scroll={"direction": "DIRECTION_DOWN"})
    assert page["Far"].bounds.top == far - 675
    await page.do("Far", scroll_to={})
    assert not page["Far"].offscreen


async def test_long_press_swipe_and_drag(show):
    page = await show(f"""{LOG}<p id=hold>Hold</p><p id=slide>Slide</p><p id=knob>Knob</p>
        <p draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
        <p ondragover="return false"
          ondrop="log(event.dataTransfer.getData('text')); return false">Bin</p>
        <script>
        let x, t;
        hold.addEventListener("touchstart", (e) => (t = e.timeStamp));
        hold.addEventListener("touchend", (e) => e.timeStamp - t > 600 && log("held"));
        slide.addEventListener("touchstart", (e) => (x = e.touches[0].clientX));
        slide.addEventListener("touchend", (e) =>
          x - e.changedTouches[0].clientX > 99 && log("left"));
        knob.addEventListener("mousedown", (e) => (x = e.clientX));
        knob.addEventListener("mouseup", (e) => e.clientX - x > 99 && log("right"));
        </script>""")
    await page.do("Hold", long_press={})
    await page.do("Slide", swipe={"direction": "DIRECTION_LEFT"})
    await page.do("Knob", swipe={"direction": "DIRECTION_RIGHT"})
    await page.do("Card", to="Bin", drag={})
    assert page["out"].text == "log held left right card"


async def test_upload_gives_the_file_under_its_own_name(launch, tmp_path):
    (tmp_path / "note.txt").write_text("hello")
    page = await launch(
        f"""{LOG}<body onchange="event.target.files[0].text().then(log)">
        <label>Photo<input id=a type=file hidden></label>
        <input id=b type=file hidden><button onclick="b.click()">Attach</button>""",
        files={"docs/note.txt": tmp_path / "note.txt"},
    )
    await page.do("a", upload={"file": "docs/note.txt"})
    await page.do("Attach", upload={"file": "docs/note.txt"})
    await page.until(lambda: page["out"].text == "log hello hello")
    assert page["a"].value == "note.txt"


async def test_native_dialogs_wait_for_an_answer(show):
    page = await show(f"""{LOG}
        <button onclick="log(confirm('Drop it?')); log(prompt('Why?', 'old')); alert('Done')">
          Drop</button>""")
    await page.tap("Drop")
    assert page.lines == ["Drop it?", "Cancel", "OK"] and len(page.dialogs) == 1
    await page.tap("Cancel")
    assert await page.type("Why?", "torn") == "torn"
    await page.tap("OK")
    assert page.lines == ["Done", "OK"]
    await page.tap("OK")
    assert page["out"].text == "log false torn"


async def test_leaving_a_page_that_objects_asks_first(show, pages):
    pages.bodies["/next"] = "Next page"
    page = await show("<a href=/next>Leave</a><script>onbeforeunload = () => true</script>")
    await page.tap("Leave")
    await page.tap("Cancel")
    await page.tap("Leave")
    await page.tap("OK")
    assert page.lines == ["Next page"]


async def test_tabs_history_refresh_and_rotation(launch, pages):
    pages.bodies["/help"] = pages.slowly(HEAD + "<a href=#more onclick='this.after(1)'>Help</a>")
    page = await launch("<a href=/help target=_blank>Open</a>")
    await page.tap("Open")
    assert (await page.tap("Help")).appeared == ["1"]
    assert page.tree.location == "/help#more"
    await page.do(back={})
    assert page.tree.location == "/help"
    await page.do(back={})
    assert page.lines == ["Open"]
    with pytest.raises(Refused, match="no page to go back to"):
        await page.do(back={})
    pages.bodies["/"] = HEAD + "Changed"
    await page.do(refresh={})
    await page.do(rotate={"landscape": True})
    assert (page.lines, page.tree.width) == (["Changed"], 844)


async def test_only_web_addresses_are_opened(show):
    page = await show("Home")
    with pytest.raises(Refused, match="no web address"):
        await page.do(open_link={"url": "javascript:void 0"})


async def test_a_hidden_checkbox_is_worked_through_the_twin_that_is_drawn_after_it(show):
    page = await show("""
        <input id=a type=checkbox hidden><div id=twin class=kit-checkbox onclick="a.checked ^= 1">
        Mulch</div><input type=checkbox hidden><div id=other onclick="">Open the letter</div>""")
    assert page["twin"].role == tree_pb2.ROLE_CHECKBOX != page["other"].role
    assert not page["twin"].state.checked
    await page.tap("twin")
    assert page["twin"].state.checked


async def test_a_field_is_left_when_its_calendar_covers_the_rest_of_its_form(show):
    page = await show("""
        <form><input id=day onfocus="days.hidden = false" onblur="days.hidden = true"><br>
        <input id=rain type=checkbox></form>
        <div id=days hidden style="position:absolute;inset:30px 0 auto;height:90px">May</div>""")
    await page.tap("day")
    await page.tap("rain")
    assert page["rain"].state.checked
