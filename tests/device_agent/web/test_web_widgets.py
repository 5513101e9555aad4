"""Gestures, drop-downs, calendars, sliders and editors, on small pages that work as kits do."""

import pytest

from device_agent.driver import Refused
from trodden_core.v1 import tree_pb2
from trodden_core.v1.action_pb2 import Action

pytestmark = pytest.mark.asyncio(loop_scope="session")

LOG = "<p id=out>log</p><script>const log = (word) => (out.textContent += ` [${word}]`)</script>"
LIST = """<style>#list {position: absolute; background: #fff; max-height: 90px; overflow: auto}
    #list div {cursor: pointer}</style><div id=list></div><script>
    function offer(rows, take) {
      list.innerHTML = rows.map((row) => `<div>${row}</div>`).join("");
      for (const row of list.children) row.onclick = () => { take(row.innerText); offer([]) };
    }</script>"""
CALENDAR = """<div id=cal hidden style="position:absolute;width:200px"></div><script>
    let first = new Date(2031, 0, 1);
    function draw(by = 0) {
      first = new Date(first.getFullYear(), first.getMonth() + by, 1);
      const at = (day) => new Date(first.getFullYear(), first.getMonth(), day);
      const days = Array.from({length: 42}, (_, n) => at(n - first.getDay() - 2));
      cal.hidden = false;
      cal.innerHTML = `<div><b class=prev onclick=draw(-1)>‹</b>
        <span>${first.toLocaleDateString(LOCALE, {month: "long", year: "numeric"})}</span>
        <b class=next onclick=draw(1)>›</b></div>` + days.map((day) =>
        `<button class="${day.getDate() == 13 ? "disabled" : ""}" onclick="cal.hidden = true;
          due.value = '${day.toLocaleDateString("en-GB")}'">${day.getDate()}</button>`).join("");
    }</script>"""


async def choose(page, name, option, **more):
    action = Action(select={"option": option, **more})
    try:
        return await page.driver.perform(action, page[name], None)
    finally:
        await page.look()


async def test_mouse_gestures_and_chords_reach_the_page(show):
    page = await show(f"""{LOG}<style>li b {{display: none}} li:hover b {{display: inline}}</style>
        <p ondblclick="log('double')" oncontextmenu="log('menu'); return false">Moss</p>
        <li><a href=/ferns>Ferns</a> <b onclick="log('inner')">Prune</b></li>
        <input id=a value=old onkeydown="event.ctrlKey && log(event.key)"><input id=b>""")
    assert [n.text.strip() for n in page.tree.nodes if n.state.hover_shows] == ["Ferns"]
    await page.do("Moss", double_tap={})
    await page.do("Moss", right_click={})
    await page.do("Ferns", hover={})
    await page.tap("Prune")
    await page.do("b", press_key={"key": "shift+tab"})
    await page.do(press_key={"key": "ctrl+a"})
    await page.do(press_key={"key": "shift+k"})
    assert page["out"].text == "log [double] [menu] [inner] [Control] [a]"
    assert page["a"].value == "K"


async def test_the_mouse_follows_a_target_that_moves_as_the_last_menu_closes(show):
    page = await show("""<style>li b {display: none} li:hover b {display: block; height: 200px}
        </style><li><a href=/ferns>Ferns</a> <b>Prune</b></li>
        <li><a href=/moss>Moss</a> <b style="height: auto">Water</b></li>""")
    await page.do("Ferns", hover={})
    await page.do("Moss", hover={})
    assert "Water" in [node.text for node in page.tree.nodes]


async def test_only_the_exact_suggestion_is_chosen_however_late_it_comes(show):
    page = await show(f"""{LOG}<input id=plant aria-autocomplete=list value=Ivy>{LIST}<script>
        const names = ["Rosemary", "Rose hip", "Rose", "Sage"];
        let timer;
        plant.oninput = () => {{
          clearTimeout(timer);
          const typed = plant.value, fit = names.filter((name) => name.startsWith(typed));
          timer = setTimeout(() => offer(fit.map((name) => name.replace(typed, "<b>$&</b>")),
            (name) => log(plant.value = name)), typed == "Rose" ? 600 : 0);
        }}</script>""")
    assert page["plant"].state.has_popup
    with pytest.raises(Refused, match="no option “Ros”; there are “Rosemary”, “Rose hip”, “Rose”"):
        await choose(page, "plant", "Ros")
    assert (page["plant"].value, page["out"].text) == ("Ivy", "log")
    assert await choose(page, "plant", "Rose") == "Rose"
    assert "Rosemary" not in page.snapshot.appeared
    assert await choose(page, "plant", "Ros", or_type=True) is None
    assert (page["plant"].value, page["out"].text) == ("Ros", "log [Rose]")


async def test_a_drawn_select_is_opened_and_named_after_the_select_that_it_hides(show):
    page = await show(f"""{LOG}<label for=real>Soil</label><select id=real hidden></select>
        <div role=combobox id=box style="border:1px solid">Choose</div><p>Clay</p>{LIST}<script>
        box.onclick = () => offer(["1. Peat", "Loam<br>Dark", "Sand<br>Fine", "Sand<br>Coarse",
          "Clay soil", "Clay"], (name) => log(box.textContent = name.split("\\n")[0]))</script>""")
    assert page["Soil"].key == "box"
    for option in ("Clay", "clay", "Peat", "Loam"):
        await choose(page, "Soil", option)
    with pytest.raises(Refused, match="2 options fit “Sand”"):
        await choose(page, "Soil", "Sand")
    assert page["out"].text == "log [Clay] [1. Peat] [Loam]"


async def test_a_question_that_a_choice_brings_up_is_left_open(show):
    page = await show(f"""{LOG}<div role=combobox id=box>Actions</div>{LIST}
        <dialog id=ask onclose="log('closed')"><p>Uproot</p><button onclick="log('yes')">OK</button>
        </dialog><script>box.onclick = () => offer(["Uproot"], () => ask.showModal())</script>""")
    await choose(page, "box", "Uproot")
    assert (page["out"].text, page.dialogs) == ("log", ["ask"])


async def test_a_list_that_draws_only_some_options_is_scrolled_through(show):
    page = await show(f"""{LOG}<div role=combobox id=box>Bed</div><div id=pane hidden
        style="position:absolute;height:200px;width:99px;overflow:auto"><div id=rail
        style="height:1000px;position:relative"></div></div><script>
        box.onclick = pane.onscroll = () => {{
          pane.hidden = false;
          const top = Math.floor(pane.scrollTop / 20);
          rail.innerHTML = Array.from({{length: 11}}, (_, n) => top + n).map((n) => `<div
            role=option style="position:absolute;top:${{n * 20}}px">Bed ${{n}}</div>`).join("");
        }};
        rail.onclick = (e) => {{ log(box.textContent = e.target.innerText); pane.remove() }}
        </script>""")
    assert await choose(page, "box", "Bed 41") == "Bed 41"
    assert page["out"].text == "log [Bed 41]"


async def test_tags_and_a_datalist(show):
    page = await show(f"""{LOG}<form onsubmit="log('sent'); return false"><div class=tags
        style="border:1px solid"><input id=tag style="border:0;background:none"></div></form>
        <input id=pot list=pots><datalist id=pots><option>Tin can<option>Tin</datalist><script>
        tag.onkeydown = (e) => {{ if (e.key != "Enter") return;
          tag.insertAdjacentHTML("beforebegin", `<div>${{tag.value}}</div>`); tag.value = "" }}
        </script>""")
    for name in ("shade", "damp", "shade"):
        shown = await choose(page, "tag", name)
    await choose(page, "pot", "tin")
    assert (shown, page["pot"].value, page["out"].text) == ("shade\ndamp", "Tin", "log")
    with pytest.raises(Refused, match="no option “Ti”"):
        await choose(page, "pot", "Ti")


async def test_native_inputs_take_a_date_in_any_form_that_has_one_reading(show):
    page = await show("""<input id=d type=date><input id=t type=time><input id=m type=month>
        <input id=b type=datetime-local><input id=plain placeholder=DD/MM/YYYY>""")
    assert await page.type("d", "3rd of May, 2031") == "2031-05-03"
    assert await page.type("t", "下午 6:30") == "18:30"
    assert await page.type("m", "May 2031") == "2031-05"
    assert await page.type("b", "24/12/2031 6 pm") == "2031-12-24T18:00"
    assert await page.type("plain", "2031-05-03") == "2031-05-03"
    with pytest.raises(Refused, match="2031-03-05 or 2031-05-03"):
        await page.type("d", "03/05/2031")
    with pytest.raises(Refused, match="such as 2031-12-24"):
        await page.type("d", "May 2031")


@pytest.mark.parametrize("locale", ["en", "zh"])
async def test_a_read_only_field_gets_its_date_from_its_calendar(show, locale):
    page = await show(f"""<script>const LOCALE = "{locale}"</script>
        <input id=due readonly onclick=draw()>{CALENDAR}""")
    assert page["due"].state.has_popup
    assert await page.type("due", "2028-03-30") == "30/03/2028"
    assert await page.type("due", "1 April 2028") == "01/04/2028"
    with pytest.raises(Refused, match="2028-04-13 cannot be chosen"):
        await page.type("due", "2028-04-13")


async def test_sliders_are_set_dragged_and_stepped(show):
    page = await show("""<style>
        .track {position: relative; width: 300px; height: 20px; margin: 20px}
        .track > * {position: absolute; width: 20px; height: 20px; background: grey}</style>
        <div class=track><span class=thumb><input type=range step=5 aria-label=Light
          style="position:absolute;clip:rect(0 0 0 0)"></span></div>
        <div class=track dir=rtl><div id=water role=slider tabindex=0 aria-valuemin=0
          aria-valuemax=900></div></div>
        <input id=heat type=range max=2 value=1 aria-valuetext=Mild
          oninput="ariaValueText = ['Cold', 'Mild', 'Hot'][value]"><script>
        const set = (n) => (water.style.right = `${(water.ariaValueNow = n) / 3 - 10}px`);
        set(30);
        water.onmousedown = () => (onmousemove = (e) =>
          set(3 * Math.round(water.parentNode.getBoundingClientRect().right - e.clientX)));
        onmouseup = () => (onmousemove = null);
        water.onkeydown = (e) => set(+water.ariaValueNow + (e.key == "ArrowLeft" ? 1 : -1));
        </script>""")
    for name, value in (("Light", "85"), ("water", "700"), ("heat", "Cold")):
        await page.do(name, set_slider={"value": value})
        assert (page[name].role, page[name].value) == (tree_pb2.ROLE_SLIDER, value)
    with pytest.raises(Refused, match="from 0 to 900"):
        await page.do("water", set_slider={"value": "901"})
    with pytest.raises(Refused, match="on its scale"):
        await page.do("Light", set_slider={"value": "83"})


async def test_editors_are_named_by_the_textarea_that_they_hide(show):
    page = await show("""<div><label for=a>Recipe</label><textarea id=a hidden></textarea>
        <div class=CodeMirror id=code><textarea id=keys style="opacity:0"></textarea>
        <pre id=lines>old</pre></div></div>
        <div><label for=b>Diary</label><textarea id=b hidden></textarea>
        <div><iframe title="Rich text" srcdoc="<body contenteditable>old"></iframe></div></div>
        <script>
        code.CodeMirror = {getValue: () => lines.textContent, getInputField: () => keys,
          getOption: () => false, focus: () => keys.focus()};
        keys.onpaste = (e) => { lines.textContent = e.clipboardData.getData("text"); return false };
        keys.onkeydown = (e) => { if (e.key == "Backspace") lines.textContent = "" }</script>""")
    assert await page.type("Recipe", "mix(\n  soil)") == "mix(\n  soil)"
    assert await page.type("Diary", "Dug\nSowed") == "Dug\nSowed"
    await page.do("Recipe", clear_text={})
    assert page["Recipe"].value == ""


async def test_a_link_that_stands_in_for_a_hidden_select_is_that_select(show):
    page = await show(f"""<label for=keys>Soil</label><div class=old-select><a id=face
        href="javascript:void(0)" style="display:block;border:1px solid"><span>Loam</span></a>
        <input id=keys style="position:absolute;clip:rect(0,0,0,0)"></div>
        <select name=soil hidden><option>Loam<option>Clay</select>
        <div class=dropdown><button>More</button></div><select hidden><option>Sand</select>{LIST}
        <script>face.onclick = () => offer(["Loam", "Clay"], (name) => {{
          document.querySelector("select").value = face.firstChild.textContent = name }})
        </script>""")
    await choose(page, "Soil", "Clay")
    assert (page["Soil"].role, page["Soil"].value) == (tree_pb2.ROLE_SELECT, "Clay")
    assert page["More"].role == tree_pb2.ROLE_BUTTON


async def test_a_box_that_an_empty_label_draws_is_seen_and_pressed(show):
    page = await show("""<style>td div {position: relative; height: 20px}
        input {position: absolute; opacity: 0; width: 0; height: 0} label {display: inline-block}
        label::before {content: ""; position: absolute; left: 0; top: 0; width: 16px; height: 16px;
          border: 1px solid}</style><table><tr><th>Bed<th>Sown
        <tr><td>Leek<td><div><input type=checkbox id=a><label for=a></label></div>
        <tr><td>Kale<td><div><input type=checkbox id=b><label for=b></label></div></table>""")
    await page.tap("b")
    assert [(page[k].name, page[k].state.checked) for k in "ab"] == [
        ("Sown", False),
        ("Sown", True),
    ]


async def test_a_date_is_given_at_once_to_a_picker_that_completes_each_key(show):
    page = await show("""<input id=due
        onkeyup="if (value.length < 10) value = value.padStart(4, 0) + '-01-01'">""")
    await page.type("due", "2031-12-24")
    assert page["due"].value == "2031-12-24"
