"""`trodden record` in real Chromium, with Playwright as the person."""

import pytest

from tests.support.person import Command, recording

pytestmark = pytest.mark.slow

PASSWORD = "Tr0wel-and-twine"
PAGES = {
    "/": """<h1>Nursery</h1><form action=/beds method=post>
<label>User <input name=user></label><label>Password <input id=p type=password></label>
<button type=button onclick="p.type='text'">Show</button><button>Log in</button></form>
<script>p.oninput = () => console.log(p.value)</script>""",
    "/beds": """<h1>Beds</h1><style>nav a{display:none}nav:hover a{display:block}</style>
<nav><span>Tools</span><a href=/new>New plant</a></nav>
<table><tr><th>Plant<th>Stock<th>Do</tr>
<tr><td>Fern<td>12<td><button onclick="confirm('Dig it up?') && did('fern')">Dig</button>
<tr><td>Moss<td>7<td><button onclick="confirm('Dig it up?') && (did('moss'), say('Dug up'))">Dig
</button></table><iframe src=/frame></iframe><a href=/help>Help</a>""",
    "/frame": "<button onclick=\"did('water'); say('Wet')\">Water</button>",
    "/help": "<h1>Help</h1><button onclick=history.back()>Return</button>",
    "/new": """<h1>New plant</h1><form onsubmit="event.preventDefault();
did([n.value, s.value, h.checked].join('-')); say('Planted ' + n.value)">
<label>Name <input id=n></label><label>Size <select id=s><option>Small<option>Large</select></label>
<label><input id=h type=checkbox> Hardy</label><button>Plant it</button></form>""",
}
CASE = """\
steps:
  - intent: Fill in "User"
    data: ivy
  - intent: Tap "Show"
  - intent: Log in
    data:
      Password: ${secret:PASSWORD}
    assert:
      - the "Stock" of "Moss" is "7"
      - the "Beds" table has 2 rows
  - intent: Tap the "Dig" button next to "Moss"
  - intent: Tap "OK"
    assert: page contains "Dug up"
  - intent: Tap "Water"
  - intent: Tap "Help"
  - intent: Tap "Return"
  - intent: Tap "Help"
  - intent: Go back
  - intent: Hover over "Tools"
  - intent: Tap "New plant"
  - intent: Fill in the form and tap "Plant it"
    data:
      Name: Yew
      Size: Large
      Hardy: yes
    assert: page contains "Planted Yew"
"""


def test_what_a_person_does_becomes_a_case_that_replays(lab, tmp_path):
    lab.pages |= PAGES
    with recording(tmp_path, "plant.yaml", "--app", lab.url) as (command, page):
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_label("User").click()
        page.keyboard.type("ivx")
        page.keyboard.press("Backspace")
        page.keyboard.type("y")
        page.keyboard.press("Tab")
        page.keyboard.type(PASSWORD[:5])
        page.get_by_text("Show").click()
        page.get_by_label("Password").click()
        page.keyboard.press("End")
        page.keyboard.type(PASSWORD[5:])
        page.keyboard.press("Enter")
        page.get_by_role("cell", name="7").click(modifiers=["Alt"])
        page.get_by_role("button", name="Dig").first.click(modifiers=["Alt", "Shift"])
        page.get_by_role("heading").click()
        page.get_by_role("button", name="Dig").last.click()
        page.get_by_text("Dug up").click(modifiers=["Alt"])
        page.frame_locator("iframe").get_by_text("Water").click()
        page.get_by_text("Help").click()
        page.get_by_text("Return").click()
        page.get_by_text("Help").click()
        page.get_by_text("Return").wait_for()
        page.go_back()
        page.mouse.move(380, 800)
        page.get_by_text("Tools").hover()
        page.get_by_text("New plant").click()
        page.get_by_label("Name").fill("Yew")
        page.get_by_label("Size").press("ArrowDown")
        page.get_by_text("Hardy").click()
        page.get_by_text("Plant it").click()
        page.get_by_text("Planted Yew").click(modifiers=["Alt"])
        page.close()
        assert command.wait() == 0, command.said
    assert (tmp_path / "plant.yaml").read_text() == f"case: plant\napp: {lab.url}\n{CASE}"
    assert lab.did == ["/beds", "moss", "water", "Yew-Large-true"] * 3
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(PASSWORD[:6].encode() in data for data in [*written, command.said.encode()])

    with recording(tmp_path, "plant.yaml", PASSWORD=PASSWORD) as (command, page):
        page.reload()
        page.get_by_role("heading").click(modifiers=["Alt"])
        command.interrupt()
        assert command.wait() == 0, command.said
    added = '  - intent: Refresh the page\n    assert: page contains "New plant"\n'
    assert (tmp_path / "plant.yaml").read_text().endswith(CASE + added)


GESTURES = """<h1>Shed</h1><button ondblclick="did('twice');say('Open')">Crate</button>
<button oncontextmenu="did('menu');say('Menu');return false">Sack</button>
<button draggable=true>Seed</button>
<button ondragover="return false" ondrop="did('sown');say('Sown')">Pot</button>
<label>Depth <input type=range max=4 value=0 onchange="did('depth' + value)"></label>
<label>Photo <input id=photo type=file onchange="did(files[0].name)"></label>
<label>Tag <input onkeydown="if (event.key == 'Enter') did(value), say(value), value = ''"></label>
<div contenteditable aria-label=Diary onblur="did(innerText)" style="height:40px"></div>
<button onclick="say('Kept')">Keep</button>"""


def choose_file(page, path):
    """Playwright's own way is a script's doing, which is no person's."""
    devtools = page.context.new_cdp_session(page)
    field = devtools.send("Runtime.evaluate", {"expression": "photo"})
    devtools.send(
        "DOM.setFileInputFiles", {"files": [str(path)], "objectId": field["result"]["objectId"]}
    )


def test_other_gestures_reach_the_app_once_in_each_of_the_three_runs(lab, tmp_path):
    lab.pages["/"] = GESTURES
    (photo := tmp_path / "leaf.txt").write_text("green")
    with recording(tmp_path, "shed.yaml", "--app", lab.url) as (command, page):
        page.get_by_text("Crate").dblclick()
        page.get_by_text("Sack").click(button="right")
        page.get_by_text("Seed").drag_to(page.get_by_text("Pot"))
        page.get_by_label("Depth").click()
        choose_file(page, photo)
        for tag in ("shade", "damp"):
            page.get_by_label("Tag").press_sequentially(tag)
            page.keyboard.press("Enter")
        page.get_by_label("Diary").press_sequentially("rain")
        page.get_by_text("Keep").press("Space")
        page.close()
        assert command.wait() == 0, command.said
    once = ["twice", "menu", "sown", "depth2", "leaf.txt", "shade", "damp", "rain"]
    assert lab.did == once * 3, command.said


def test_a_flow_that_cannot_be_done_twice_is_kept_without_a_script(lab, tmp_path):
    lab.pages["/"] = "<h1>Beds</h1><button onclick=\"say('Gone')\">Dig up</button>"
    with recording(tmp_path, "dig.yaml", "--app", lab.url, "--timeout", 1) as (command, page):
        lab.pages["/"] = "<h1>Beds</h1><p>None left</p>"
        page.get_by_text("Dig up").click()
        page.close()
        assert command.wait() == 1
    assert "failed: dig.yaml:4: " in command.said
    assert 'Tap "Dig up"' in (tmp_path / "dig.yaml").read_text()
    assert not (tmp_path / "dig.script.yaml").exists()


def test_a_case_that_can_take_no_steps_is_refused_before_anything_opens(tmp_path):
    (tmp_path / "goal.yaml").write_text("case: A\ngoal: Look around\n")
    with Command(tmp_path, "record", "goal.yaml", "--app", "http://127.0.0.1:1/") as command:
        assert command.wait() == 2
    assert 'goal.yaml:2: this case has a "goal"' in command.said
