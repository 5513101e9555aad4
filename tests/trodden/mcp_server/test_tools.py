import json
import re
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from tests.support.standins.devices import stand_in
from tests.support.standins.phone import APP
from trodden.cli import application
from trodden.mcp_server.project import Project
from trodden.mcp_server.server import answering
from trodden.mcp_server.tools import Tools

SECRET = "Tide-77-harbour"
NOTES = f"""<h1>Notes</h1><p>Key {SECRET}</p><label>Title <input id=t></label>
<label>Password <input type=password></label>
<button onclick="did('save');say('Stored ' + t.value)">Keep</button>
<button onclick="did('wipe')">Delete all</button><ul>""" + "".join(
    f"""<li>{name} <button onclick="did('{name}');this.parentNode.remove()">Remove</button>"""
    for name in ("Fern", "Ivy", "Moss")
)
STORE = {"intent": 'Type "Plan" into Title and tap Keep', "assert": 'page contains "Stored Plan"'}


@pytest.fixture
def call(lab, tmp_path, monkeypatch):
    """Gives a tool's text, and asserts that it has failed or not, as `fails` says."""
    (folder := tmp_path / "project").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("KEY", SECRET)
    monkeypatch.setenv("OTHER", "not-for-tests")
    lab.pages["/"] = NOTES
    settings = {"cases": ["cases"], "app": lab.url, "timeout": 1, "data": {"key": "${secret:KEY}"}}
    Path("trodden.yaml").write_text(yaml.safe_dump(settings))
    tools = Tools(project := Project({}), lab.stack)

    def call(tool, fails=False, **arguments):
        result = answering(getattr(tools, tool), project)(**arguments)
        text = result.content[0].text
        assert result.is_error == fails, text
        assert SECRET not in text
        return text

    yield call
    tools.close()


def numbers(reply, control):
    return [int(each) for each in re.findall(rf'\[(\d+)\] \S+ "{control}"', reply)]


def test_nothing_outside_the_project_is_opened_or_run(call, tmp_path):
    (outside := tmp_path / "outside.yaml").write_text("case: A\nsteps: [back]\n")
    Path("cases").mkdir()
    Path("cases/link.yaml").symlink_to(outside)
    for name in ("../outside.yaml", str(outside), "cases/link.yaml", "a\0.yaml"):
        assert "outside the project" in call("open", True, case=name)
        assert "outside the project" in call("run", True, cases=[name])
    assert "outside the project" in call("run", True)
    assert "http://" in call("open", True, app=outside.as_uri())
    assert "no file" in call("open", True, files=["../../outside.yaml"])
    assert "--secret OTHER" in call("open", True, data={"a": "${secret:OTHER}"})
    assert "no other app" in call("open", True, app="http://localhost:1/", data={"a": "${key}"})
    disguised = {"port": "1@localhost:1", "a": "${key}"}
    assert "no other app" in call("open", True, app="http://127.0.0.1:${port}/", data=disguised)
    assert "call run" in call("explain", True)
    assert "Selectors" in call("guide")


@pytest.mark.slow
def test_an_agent_is_held_to_the_steps_words_and_to_the_projects_files(call, lab, tmp_path):
    (tmp_path / "far.flow.yaml").write_text("flow: Far\nsteps: [refresh]\n")
    screen = call("open")
    assert "Key ${secret:KEY}" in screen
    (title,), (wipe,), (fern, ivy, _) = (
        numbers(screen, c) for c in ("Title", "Delete all", "Remove")
    )
    for step, refusal in [
        ({"intent": "Save the note", "tap": wipe}, "FAILED"),
        ({"intent": 'Remove "Fern"', "tap": ivy}, "FAILED"),
        ({"intent": "Save it", "tap": 999}, "no screen has shown"),
        ({"intent": "Save it", "actions": [{"click": wipe}]}, "click"),
        ({"intent": "Save it", "actions": [None, 3]}, "an action"),
        ({"intent": "Note it", "input_text": title, "text": "${secret:OTHER}"}, "--secret OTHER"),
        (
            {
                "intent": "Log in",
                "data": {"password": "${key}"},
                "input_text": title,
                "text": "${key}",
            },
            "FAILED",
        ),
        ({"use": "../../far"}, "outside the project"),
        ({"assert": {"type": "visual", "baseline": "a.png"}}, "baseline"),
        ({"assert": "it all works nicely"}, "Not done"),
        ({"resume": 3}, "has 0 steps"),
        ({}, "intent"),
    ]:
        assert refusal in call("do", True, steps=[step]), step
    assert lab.did == []

    assert 'gone: - "Fern"' in call("do", steps=[{"intent": 'Remove "Fern"', "tap": fern}])
    assert "is not on this screen" in call("do", True, steps=[{"intent": "Remove it", "tap": fern}])
    typing = {"intent": "Give the password", "input_text": "field[name=Password]", "text": SECRET}
    call("do", steps=[typing, STORE])
    for name in ("../a.yaml", "trodden.yaml", "cases/a.script.yaml", ".github/a.yml", "a.py"):
        call("save", True, name="A", file=name)
    call("save", name="A")
    assert SECRET not in "".join(path.read_text() for path in Path("cases").iterdir())
    assert "overwrite=true" in call("save", True, name="A")
    assert sorted(path.name for path in Path().rglob("*.*")) == [
        "a.script.yaml",
        "a.yaml",
        "trodden.yaml",
    ]


@pytest.mark.slow
def test_a_step_is_finished_over_several_calls_and_a_case_that_does_not_replay_is_not_saved(
    call, lab
):
    screen = call("open", True, steps=["Jot down a note", "Tap Keep"])
    assert "Nothing was done" in screen and "Not tried: the last 1" in screen
    (title,), (keep,) = numbers(screen, "Title"), numbers(screen, "Keep")
    typed = call("do", steps=[{"input_text": title, "text": "N ${random_int}"}])
    assert '"Title" = "N ${random_int}"' in typed and "Delete all" not in typed
    checks = ['page contains "Stored N ${random_int}"', 'page contains "Lost"']
    call("do", True, steps=[{"actions": [{"tap": keep}], "assert": checks}])
    assert "Moss" in call("look", find="moss") and "Title" not in call("look", find="moss")
    call("do", steps=['Remove "Ivy"'])
    lab.pages["/"] = NOTES.replace("Ivy", "Yew")
    assert "the replay failed at step 2" in call("save", True, name="Note")
    assert list(Path("cases").iterdir()) == []
    assert "open(upto=2)" in call("look", True)
    call("save", name="Note", leave_out=[2])
    assert yaml.safe_load(Path("cases/note.yaml").read_text())["steps"] == [
        {"intent": "Jot down a note", "data": {"Title": "N ${random_int}"}, "assert": checks[0]}
    ]
    lab.statuses["/did/save"] = 500
    assert "FAILED after all" in call("open", True, steps=[STORE])
    assert "step 1 is red" in call("save", True, name="Other")


@pytest.mark.slow
def test_a_case_is_opened_at_a_step_and_keeps_all_else(call, lab):
    Path("cases").mkdir()
    Path("cases/thin.flow.yaml").write_text('flow: Thin\nsteps:\n  - intent: Remove "Moss"\n')
    (case := Path("cases/notes.yaml")).write_text(
        "# Kept.\ncase: Notes\ntags: [smoke]\nsetup:\n  - use: thin\nsteps:\n"
        '  - intent: Remove "Fern"  # This too.\n  - intent: Type "Plan" into Title and tap Keep\n'
        '    assert: page contains "Stored Plan"\nteardown:\n  - refresh\n'
    )
    before = case.read_text()
    assert call("run").startswith("passed")
    opened = call("open", case=str(case), upto=1)
    assert "1 to 1 replayed" in opened and "2 " in opened and "Plan" not in opened
    lab.did.clear()
    call("save", name="Notes", overwrite=True, steps=['Remove "Ivy"', {"resume": 2}])
    assert lab.did == ["Ivy", "save", "Moss", "Fern", "Ivy", "save"]
    assert case.read_text() == before.replace("too.\n", 'too.\n  - intent: Remove "Ivy"\n')


@pytest.mark.slow
def test_a_stale_step_is_mended_by_pointing_and_odd_labels_stay_text(call, lab):
    lab.pages["/"] = NOTES.replace("Title", "#1 &amp; title")
    screen = call("open")
    typing = {"input_text": numbers(screen, "#1 & title")[0], "text": "a: b\u00e9"}
    refused = {"tap": numbers(screen, "Delete all")[0]}
    call("do", True, steps=[{"intent": "Fill in the note", "actions": [typing, refused]}])
    keeping = {
        "intent": "Jot it down",
        "tap": numbers(screen, "Keep")[0],
        "assert": ['page contains "Stored a: b\u00e9"', 'page contains "Fern"'],
    }
    call("save", name="Note", steps=[keeping])
    before = Path("cases/note.yaml").read_text()
    assert yaml.safe_load(before)["steps"][0]["data"] == {"#1 & title": "a: b\u00e9"}
    lab.pages["/"] = lab.pages["/"].replace("Keep", "Shelve").replace("Fern", "Yew")
    screen = call("open", True, case="cases/note.yaml")
    assert '"Fern"' in call("do", True, steps=[{"tap": numbers(screen, "Shelve")[0]}])
    assert "lost 1 assertion" in call("save", name="Note", overwrite=True)
    assert "Stored a: b" in Path("cases/note.yaml").read_text()


@pytest.mark.slow
def test_a_case_is_written_on_a_stand_in_phone(stack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with stand_in("android") as phone:
        tools = Tools(Project({"device": phone.url, "timeout": 5}), stack)
        screen = "".join(tools.open(app=APP, steps=["Tap Ceramic Mug"]))
        adding = {"intent": "Take one", "tap": numbers(screen, "Add to cart")[0]}
        steps = [adding | {"assert": 'a toast says "Added to cart"'}]
        assert "replayed from a clean start" in "".join(tools.save("Mug", steps))
        assert next(tools.run()).startswith("passed")
        tools.close()
    assert "android:" in Path("cases/mug.script.yaml").read_text()


def test_init_adds_the_server_and_a_skill_and_keeps_what_is_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".gitignore").write_bytes(b"caf\xe9/")
    Path(".mcp.json").write_text('{"mcpServers": {"other": {"command": "x"}}}')

    def init(*flags):
        return CliRunner().invoke(application("init"), ["init", *flags])

    assert "--agent" in init().output and not Path(".claude").exists()
    assert init("--agent", "claude", "--agent", "vscode").exit_code == 0
    assert Path(".gitignore").read_bytes() == b"caf\xe9/\ntrodden-report/\n"
    servers = json.loads(Path(".mcp.json").read_text())["mcpServers"]
    assert (servers["other"], servers["trodden"]["args"]) == ({"command": "x"}, ["mcp"])
    assert "trodden" in json.loads(Path(".vscode/mcp.json").read_text())["servers"]
    (skill := Path(".claude/skills/trodden/SKILL.md")).write_text("Mine")
    Path(".vscode/mcp.json").write_text("// A comment\n{}")
    assert "mcp.json:1: not plain JSON" in str(init("--agent", "vscode").exception)
    assert "cursor" in str(init("--agent", "cursr").exception)
    assert init("--agent", "claude").exit_code == 0 and skill.read_text() == "Mine"


def test_an_agent_sends_requests_and_runs_only_the_users_commands(call, lab):
    Path("cases").mkdir()
    Path("cases/seed.flow.yaml").write_text("flow: Seed\nsteps: [{run: touch seeded}]")
    nested = {"repeat": 1, "steps": [{" Run": "touch own"}]}
    assert "only the user" in call("open", steps=[nested], fails=True)
    post = {"request": "POST /did/api", "json": {"n": 1, "code": "1"}, "status": 200}
    call("open", steps=[{"use": "seed"}, post, STORE])
    assert "it replayed" in call("save", name="Seeded")
    assert (
        lab.did.count("api") == 2
        and Path("cases/seeded").exists()
        and not list(Path().rglob("own"))
    )
    assert (
        yaml.safe_load(Path("cases/seeded.yaml").read_text())["steps"][1]["json"]
        == '{"n": 1, "code": "1"}'
    )
