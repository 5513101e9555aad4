import pytest

from device_agent.driver import Refused
from trodden_core.datamodel.enums import ROLES

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_hidden_content_never_appears(show):
    page = await show("""
        <p>Shown</p><p hidden>a</p><p style="visibility:hidden">b</p><p style="opacity:0">c</p>
        <div style="height:0;overflow:hidden"><p>d</p></div>
        <div style="height:20px;overflow:hidden"><p style="margin-top:40px">e</p></div>
        <details><summary>More</summary>f<p>g</p></details>
        <nav style="position:fixed;left:0;width:200px;transform:translateX(-100%)">h</nav>
        <nav style="position:fixed;left:100%;width:200px">i</nav>
        <span style="position:absolute;width:1px;height:1px;overflow:hidden">j</span>
        <span style="position:absolute;clip:rect(0 0 0 0)">k</span>
        <p style="text-indent:-9999px">l</p><p style="font-size:0">m</p>
        <p style="color:transparent">n</p><p style="transform:scale(0)">o</p>
        <div style="visibility:hidden"><p style="visibility:visible">Also shown</p></div>
        <div style="height:0;overflow:hidden"><p style="position:fixed;bottom:0">Escapes</p></div>
    """)
    assert page.lines == ["Shown", "More", "Also shown", "Escapes"]


async def test_a_panel_parked_below_a_page_that_cannot_scroll_is_hidden(show):
    page = await show("""<body style="overflow:hidden">Shown
        <p style="position:absolute;top:100%">Parked</p>""")
    assert page.lines == ["Shown"]


async def test_the_whole_page_is_read_with_what_scrolling_would_show(show):
    page = await show("""
        <div id=shelf style="height:50px;overflow:auto">
          <p>Near</p><p style="margin-top:300px">Deep</p></div>
        <p style="margin-top:3000px">Far</p>""")
    assert [page[text].offscreen for text in ("Near", "Deep", "Far")] == [False, True, True]
    assert page["shelf"].scrollable and page["Far"].bounds.top > 3000


async def test_mixed_text_reads_exactly(show):
    page = await show("""
        <p>The trip “<a href=/trips/7>Oslo</a>” was <b>booked</b> <i>today</i>.<br>Enjoy</p>
        <div style="display:flex"><span>€</span><span>12</span></div>
        <div style="display:flex;gap:9px"><span>Seats</span><span>3</span></div>""")
    assert page.lines == ["The trip “Oslo” was booked today.", "Enjoy", "€12", "Seats", "3"]
    assert page["Oslo"].link == "/trips/7"


async def test_controls_carry_their_names_values_and_states(show):
    page = await show("""
        <form><input name=id><input name=childNodes><input name=matches><input name=firstChild>
        <label>City <select id=city><option>Rome<option selected>Bern</select></label>
        <span id=cap>Passcode</span><input type=password aria-labelledby=cap value=héllo>
        <input data-testid=mail id=x type=email placeholder="you@host" readonly>
        <button disabled>Book</button></form>
        <div role=switch aria-checked=true aria-label=Alerts>on</div>
        <a href=# aria-expanded=false aria-current=page>Trips</a>
        <nav><li class=active><a href=#>Past</a><li><a href=#>Next</a></nav>
        <button id=bin><svg width=20 height=20><use href="#trash"/></svg>
          <span style="position:absolute;clip:rect(0 0 0 0)">Remove trip</span></button>
        <style>.i::before{content:"×"}</style><i class=i id=glyph></i>
        <table><tr id=line><td>Cell</table>""")
    city = page["city"]
    assert (city.name, city.value, city.options) == ("City", "Bern", ["Rome", "Bern"])
    assert (page["Passcode"].value, page["Passcode"].input_type) == ("•••••", "password")
    assert (page["mail"].hint, page["mail"].state.read_only) == ("you@host", True)
    assert (page["Book"].input_type, page["Book"].state.disabled) == ("submit", True)
    assert (ROLES.word(page["Alerts"].role), page["Alerts"].state.checked) == ("switch", True)
    assert page["Trips"].state.HasField("expanded") and page["Trips"].state.selected
    assert (page["Past"].state.selected, page["Next"].state.selected) == (True, False)
    assert page["bin"].name == "Remove trip" and "Remove trip" not in page.lines
    assert "trash" in [node.class_name for node in page.tree.nodes]
    assert page["glyph"].class_name == "i ×"
    assert ROLES.word(page["line"].role) == "row"


async def test_controls_without_a_role_are_clickable_and_their_containers_are_not(show):
    page = await show("""
        <div id=card style="cursor:pointer"><b id=inside>A</b><p>B</p></div>
        <div id=inline onclick="">C</div><div id=focus tabindex=0>D</div><div id=heard>E</div>
        <div id=delegate><p class=item>F</p><p class=item>G</p></div><div id=plain>H</div>
        <div id=wrapper onclick=""><button id=real>I</button></div>
        <script>for (const el of [heard, delegate]) el.addEventListener("click", () => {})</script>
    """)
    clickable = [node.key for node in page.tree.nodes if node.clickable]
    assert clickable == ["card", "inline", "focus", "heard", "real"]


async def test_shadow_roots_and_frames_of_any_origin_are_read_and_worked(show, pages):
    pages.bodies["/frame"] = """<body style="margin:0"><input id=code>
        <button onclick="this.textContent='Paid'">Pay</button>"""
    page = await show(f"""
        <div id=host><b>Slotted</b></div><div style="height:1500px"></div>
        <iframe src="{pages.other_site}/frame"
          style="position:absolute;top:1600px;border:5px solid"></iframe>
        <script>host.attachShadow({{mode: "open"}}).innerHTML =
          `<button onclick="this.textContent='Liked'">Like</button><p><slot></slot></p>`
        </script>""")
    assert page.lines == ["Like", "Slotted", "Pay"]
    assert page["code"].bounds.top == 1605 and page["Pay"].offscreen
    await page.tap("Pay")
    await page.tap("Like")
    assert await page.type("code", "42") == "42"
    assert page.lines == ["Liked", "Slotted", "Paid"]


async def test_an_unchanged_page_gives_the_same_tree(show):
    page = await show("<p>Still</p>")
    assert page.tree is (await page.look()).tree


async def test_a_page_nested_past_the_limit_is_refused(show):
    with pytest.raises(Refused, match="nests elements over 400 deep"):
        await show("<div>" * 450 + "deep")


PAGE = "<h1>Trips</h1><button>Plan</button><p style='margin-top:2000px'>Footer</p>"
SHEET = "position:fixed;inset:0;"
PANEL = "position:fixed;top:300px;left:40px;background:white;"
ASK = "<p>Sure?</p><button>Yes</button>"


@pytest.mark.parametrize(
    "overlay",
    [
        f"<dialog id=top>{ASK}</dialog>"
        "<script>document.querySelector('dialog').showModal()</script>",
        f"<div id=top role=dialog aria-modal=true style='{PANEL}'>{ASK}</div>",
        f"<div id=top style='{SHEET}background:#0008'><div style='{PANEL}'>{ASK}</div></div>",
        f"<div style='{SHEET}background:#0008'></div><div id=top style='{PANEL}'>{ASK}</div>",
        f"<div id=top style='{PANEL}z-index:2'>{ASK}</div>"
        f"<div style='{SHEET}background:#0008'></div>",
        f"<style>body{{pointer-events:none}}</style><div style='pointer-events:auto'>"
        f"<div style='{SHEET}background:#0008'></div><div id=top style='{PANEL}'>{ASK}</div></div>",
    ],
    ids=["native", "aria", "nested", "siblings", "raised", "inert-page"],
)
async def test_a_modal_layer_is_a_dialog_over_a_covered_page(show, overlay):
    page = await show(PAGE + overlay)
    assert (page.dialogs, page.uncovered) == (["top"], ["Sure?", "Yes"])


async def test_a_page_stacked_on_another_covers_it_and_is_no_dialog(show):
    page = await show(f"{PAGE}<div style='{SHEET}background:white'>{ASK}</div>")
    assert (page.dialogs, page.uncovered) == ([], ["Sure?", "Yes"])


async def test_a_drawer_covers_only_what_lies_wholly_behind_it(show):
    page = await show("""<button>Plan</button><button style="float:right">Share</button>
        <nav style="position:fixed;inset:0 50% 0 0;background:white"><a href=#>Trips</a></nav>""")
    assert (page.dialogs, page.uncovered) == ([], ["Share", "Trips"])


async def test_bars_toasts_menus_and_backgrounds_cover_nothing(show):
    page = await show(f"""{PAGE}
        <div style="{SHEET}z-index:-1;background:#eee"></div>
        <nav style="position:fixed;top:0;height:99px;width:100%;background:white">Bar</nav>
        <div style="{SHEET}"></div><div style="{PANEL}">Saved</div>
        <div role=menu style="position:absolute;top:99px"><button>Rename</button></div>""")
    assert (page.dialogs, page.uncovered) == ([], page.lines)


async def test_a_toggle_alone_in_its_cell_is_named_after_its_column(show):
    page = await show("""
        <style>td, th { width: 100px }</style>
        <div><table><tr><th>Crop<th>Watered<th></table>
        <table><tr><td><input id=a type=checkbox>Leek<td><button id=b role=switch></button>
        <td><input id=c type=checkbox></table></div>""")
    assert [page[key].name for key in "abc"] == ["", "Watered", ""]


async def test_a_drawn_drop_down_has_the_role_and_label_of_its_unseen_input(show):
    page = await show("""
        <label for=soil>Soil</label><div id=box style="cursor:pointer">
        <input id=soil role=combobox style="opacity:0;width:0">Clay</div>
        <a id=edit href=/edit accesskey=e title="Edit the bed [alt-e]">✎</a>""")
    box = page["box"]
    assert (ROLES.word(box.role), box.name, box.value) == ("select", "Soil", "Clay")
    assert page["edit"].hint == "Edit the bed"
