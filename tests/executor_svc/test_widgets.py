"""Widgets from a plain intent to a replayed script, through the real services and Chromium."""

from urllib.parse import unquote

import pytest

from tests.support.lab import Lab

pytestmark = pytest.mark.slow

FILTERS = """<h1>Seeds</h1><label>Add column <select onchange="CHANGE">
<option value="">Choose<option>Height<option>Colour</select></label><p>Ready</p>"""
ADD_COLUMN = """
steps:
  - {intent: Choose Height from Add column, assert: page contains "Ready"}
"""
PROVIDER = """<h1>NAME</h1><label>Password <input type=password oninput="did('typed')"></label>
<button onclick="opener.postMessage('', '*'); window.close()">Log in</button>"""


@pytest.fixture
def lab(tmp_path, stack):
    yield (lab := Lab(tmp_path, stack))
    lab.close()


def test_widgets_are_recorded_and_replayed(lab):
    page = """<style>td a + a, nav ul {display: none}
        tr:hover a + a, nav li:hover ul {display: block}
        #hints {position: absolute; background: #fff}</style>
        <nav><li><a href=/tools>Tools</a>
        <ul><li><a href=# onclick="did('rakes')">Rakes</a></ul></nav>
        <h1>Shed</h1><table><tr><td><a href=/1>Hoe</a><a href=# onclick="did('hoe')">Lend</a>
        <tr><td><a href=/2>Spade</a><a href=# onclick="did('spade')">Lend</a></table>
        <label>Borrower <input id=who role=combobox oninput="hints.hidden = false"></label>
        <ul id=hints hidden onclick="did(who.value = event.target.innerText); hidden = true">
        <li>Annabel</li><li>Ann</li></ul>
        <label>Days <input type=range max=30 onchange="did(value)"></label>
        <label>Due <input type=date onchange="did(value)"></label>
        <div id=pane style="height:90px;overflow:auto"><div id=rail
          style="height:1800px;position:relative"></div></div><script>
        onkeydown = (e) => { if (e.ctrlKey && e.key == "s") say("Noted") };
        (pane.onscroll = () => {
          const top = Math.floor(pane.scrollTop / 30);
          rail.innerHTML = [0, 1, 2, 3].map((n) => top + n).map((n) => `<div
            onclick="did('box${n}')"
            style="position:absolute;top:${n * 30}px;cursor:pointer">Box ${n}</div>`).join("");
        })()</script>"""
    steps = """
    steps:
      - intent: Open Tools > Rakes
      - intent: Tap Lend next to Spade
      - intent: Fill in the form
        data: {Borrower: Ann, Days: 12, Due: 3 May 2031}
      - intent: Tap "Box 33"
      - {intent: Press Ctrl+S, assert: page contains "Noted"}
    """
    wanted = ["rakes", "spade", "Ann", "12", "2031-05-03", "box33"]
    lab.record(page, steps)
    assert lab.did == wanted
    case = lab.run(mode="replay", timeout=5)
    assert (case["status"], lab.did) == ("passed", wanted), case["error"]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("say(value + ' in cm'); value = ''", "passed"),
        ("value = ''", "failed"),
        ("say('Saved'); value = 'Colour'", "failed"),
    ],
)
def test_a_select_may_empty_itself_only_if_it_has_acted(lab, change, status):
    page = FILTERS.replace("CHANGE", change)
    steps = ADD_COLUMN.replace("Ready", "in cm" if status == "passed" else "Ready")
    case = lab.run(page, steps, timeout=3)
    assert case["status"] == status
    assert status == "passed" or "shows" in case["error"]


@pytest.mark.parametrize(
    ("button", "heading", "password", "did"),
    [
        ("Sign in with Oak Pass", "Oak Pass", "plum-4417", ["typed"]),
        ("Sign in with Oak Pass", "Oak Pass", "${secret:KEY}", []),
        ("Sign in with Oak Pass", "Prize draw", "plum-4417", []),
        ("Oak Pass offers", "Oak Pass", "plum-4417", []),
    ],
)
def test_only_a_written_password_goes_to_the_provider_that_the_case_chose(
    lab, monkeypatch, button, heading, password, did
):
    monkeypatch.setenv("KEY", "Jd7w-Rx42-Mn0pT")
    lab.pages["/id"] = PROVIDER.replace("NAME", heading)
    there = lab.url.replace("127.0.0.1", "localhost") + "id"
    page = f"""<button onclick="window.open('{there}')">{button}</button>
        <script>onmessage = () => say("Hello")</script>"""
    steps = f"""
    steps:
      - intent: Tap "{button}"
      - {{intent: Log in, data: {{password: "{password}"}}, assert: page contains "Hello"}}
    """
    case = lab.run(page, steps, timeout=4)
    assert lab.did == did
    assert case["status"] == "passed" if did else "sign_in_hosts" in case["error"]


def test_a_dialogs_editor_is_read_and_a_piece_of_it_is_replaced(lab):
    page = """<header><h1>Beds</h1></header><ul><li><p style="display:flex;gap:9px">
        <span><button>▾</button> <a href=/n>North</a></span><span>12</span></p>
        <ul><li><a href=/f>Ferns</a> 5<li><a href=/m>Moss</a> 7</ul></ul>
        <button onclick=box.showModal()>Edit</button><dialog id=box>
        <label>Notes <textarea id=notes>Sow the fern\n  in May</textarea></label>
        <div id=rich contenteditable aria-label=Sign><b>Keep</b> o<i>ff</i> <u>it</u></div>
        <label><input placeholder=Bed><button>m</button></label>
        <button onclick="const kept = rich.querySelectorAll('b, u').length;
        did(notes.value.replace(/\\n/, '|') + kept + rich.innerText)">Save</button></dialog>"""
    steps = """
    steps:
      - {hover: "button[name=Edit]", assert: North is 12}
      - intent: Tap Edit
        assert: the dialog contains "Sow the fern"
      - {input_text: "field[name=Bed]", text: North}
      - {replace_text: "field[name=Sign]", old: "off", text: at}
      - intent: Change "fern" to "moss" and tap Save
    """
    wanted = ["Sow the moss|  in May2Keep at it"]
    lab.record(page, steps)
    assert [unquote(each).replace("\xa0", " ") for each in lab.did] == wanted
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"


def test_a_drawer_is_closed_by_a_tap_beside_it(lab):
    page = """<nav><button aria-label=Menu onclick="side.hidden = false">☰</button>
        <button aria-expanded=false onclick="rest.hidden = false">Ann</button>
        <p id=rest hidden><a href=/rakes>Rakes</a></p></nav><h1>Shed</h1>
        <div id=side class=veil hidden onclick="hidden = event.target == this">
        <div style="margin:0;width:60%;height:100%"><a href=/hoes>Hoes</a></div></div>"""
    lab.pages["/rakes"] = "<h1>Rakes</h1>"
    steps = """
    steps:
      - intent: Tap Menu
      - {intent: Click outside the drawer, assert: the dialog closes}
      - {intent: Open Rakes, assert: the title is Rakes}
    """
    case = lab.record(page, steps)
    assert len(case["steps"][2]["actions"]) == 4  # The drawer is tried first, and closed again.
    assert lab.script_file.read_text().count("tap_outside") == 1
    assert lab.run(mode="replay", timeout=5)["status"] == "passed"


def test_a_link_that_fills_the_screen_is_no_place_beside_a_dialog(lab):
    page = """<h1>Shed</h1><a href=/offer class=veil></a>
        <dialog open style="position:fixed;z-index:99">Half price</dialog>"""
    lab.pages["/offer"] = "<h1>Offer</h1>"
    case = lab.run(page, "steps: [{intent: Click outside the dialog}]", timeout=0.4)
    assert "no empty place" in case["error"]


def test_what_the_case_has_typed_is_not_what_a_dialog_says(lab):
    page = "<dialog id=box><textarea aria-label=Notes></textarea></dialog><script>box.showModal()"
    steps = """
    steps:
      - {input_text: "field[name=Notes]", text: Sown, assert: the dialog contains "Sown"}
    """
    case = lab.run(f"{page}</script>", steps, timeout=1)
    assert case["status"] == "failed" and "Sown" in case["error"]
