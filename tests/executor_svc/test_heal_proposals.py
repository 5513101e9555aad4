"""A control with another label is not acted on, and a person may accept it."""

import re

import pytest
from typer import Typer
from typer.testing import CliRunner

from trodden.cli import accept as command

STEPS = 'steps: [{intent: Tap Restart worker, assert: page contains "Done"}]'
QUICK = {"timeout": 0.6}


def button(label, what=None):
    return f"<button onclick=\"did('{what or label.split()[-1]}');say('Done')\">{label}</button>"


def page(*controls):
    return "<h1>Plant</h1>" + "".join(controls)


def rows(*titles):
    cells = (f"<tr><td>{t}<td>{button('Delete', t.split()[0])}" for t in titles)
    return page(f"<table>{''.join(cells)}</table>")


def accept(lab, *options):
    app = Typer()
    app.command()(command.accept)
    result = CliRunner().invoke(app, [str(lab.case_file), *options])
    assert result.exit_code == 0, result.output
    return result.output


def as_once_recorded(lab, selector):
    script = re.sub(r"tap: .*", f"tap: {selector}", lab.script_file.read_text())
    lab.script_file.write_text(re.sub(r"was: .*", "was: {place: middle}", script))


def test_a_new_label_is_red_until_a_person_accepts_it(lab):
    lab.record(page(button("Restart worker")), STEPS)
    script, out = lab.script_file.read_text(), lab.folder / "out"

    case = lab.run(page(button("Restart")), update=True, out=out, **QUICK)
    assert (case["status"], case["triage"]["blame"], lab.did) == ("failed", "unknown", [])
    successor = case["steps"][0]["successor"]
    assert (successor["old"], successor["new"]) == (
        "button[name=Restart worker]",
        "button[name=Restart]",
    )
    assert "Likely successor" in (out / "report.md").read_text()
    accept(lab, "--only", "heals")
    assert lab.script_file.read_text() == script

    assert "would become button[name=Restart]" in accept(lab)
    assert (lab.run(mode="replay")["status"], lab.did) == ("passed", ["Restart"])


def test_a_row_that_is_gone_has_no_successor(lab):
    steps = 'steps: [{intent: Delete "Minutes (1)", assert: page contains "Done"}]'
    lab.record(rows("Minutes (1)", "Rota"), steps)
    case = lab.run(rows("Minutes", "Rota"), **QUICK)
    assert (case["status"], case["steps"][0]["successor"], lab.did) == ("failed", None, [])
    assert "is waiting" in accept(lab)


@pytest.mark.slow
def test_a_successor_is_withdrawn_once_it_is_gone(lab):
    lab.record(page(button("Restart worker")), STEPS)
    case = lab.run(page(button("Reboot worker")), mode="replay", **QUICK)
    assert case["script"]["state"] == "proposed"
    lab.run(page(), **QUICK)
    assert "is waiting" in accept(lab)


@pytest.mark.slow
def test_a_new_label_that_the_step_says_in_full_heals(lab):
    steps = STEPS.replace("Tap Restart worker", "Delete the boiler")
    lab.record(page("<h2>Boiler</h2>", button("Delete")), steps)
    assert (lab.run(page(button("Delete boiler")))["status"], lab.did) == ("healed", ["boiler"])


@pytest.mark.slow
def test_a_label_from_the_cases_data_has_no_synonym(lab):
    steps = "data: {place: Town}\n" + STEPS.replace("Tap Restart worker", '"Tap ${place}"')
    lab.record(page(button("Town")), steps)
    case = lab.run(page(button("City")), **QUICK)
    assert (case["status"], case["steps"][0]["successor"], lab.did) == ("failed", None, [])


@pytest.mark.slow
def test_a_checks_successor_is_accepted_for_later_steps_too(lab):
    check = "{assert: {type: state, target: Night shift, value: checked}}"
    steps = f"steps: [{check}, {{intent: Untick Night shift}}]"
    box = "<label><input type=checkbox id=shift checked>{}</label>"
    lab.record(page(box.format("Night shift")), steps)
    case = lab.run(page(box.format("Night shift bonus")), **QUICK)
    assert case["steps"][0]["successor"]["new"] == "checkbox[name=Night shift bonus]"
    accept(lab)
    assert lab.run(mode="replay")["status"] == "passed"


@pytest.mark.slow
def test_a_control_that_was_only_renamed_is_not_taken_for_gone(lab):
    steps = "steps: [{intent: Tap Lock, assert: {type: state, target: Vent button, value: hidden}}]"
    plant = page('<button id=vent>{}</button><button onclick="{}">Lock</button>')
    lab.record(plant.format("Vent", "vent.remove()"), steps)
    assert lab.run(plant.format("Bleed", "say('Locked')"), **QUICK)["status"] == "failed"


@pytest.mark.slow
def test_one_pages_heal_does_not_choose_another_pages_control(lab):
    for name in ("a", "b"):
        lab.pages[f"/{name}"] = page(button("Delete"))
        steps = f'[{{intent: "Open {lab.url}{name}"}}, {{intent: Tap Delete}}]'
        (lab.folder / f"{name}.yaml").write_text(f"case: {name}\nsteps: {steps}")
    lab.case_file = lab.folder
    lab.record("<h1>Start</h1>", None)
    lab.pages["/a"] = page(button("Remove"))
    lab.pages["/b"] = page(f"<table><tr><td>Ann<td>{button('Remove', 'Ann')}</table>")
    lab.run(**QUICK)
    statuses = [case.status for case in lab.result.cases]
    assert (statuses, lab.did) == (["healed", "failed"], ["Remove"])


@pytest.mark.slow
def test_a_row_once_recorded_by_its_place_is_not_mistaken(lab):
    steps = STEPS.replace("Tap Restart worker", "Tap Delete next to Second floor")
    lab.record(rows("Attic", "Second floor", "Yard"), steps)
    as_once_recorded(lab, "button[name=Delete][item=2]")
    assert (lab.run(mode="replay")["status"], lab.did) == ("passed", ["Second"])

    case = lab.run(rows("Attic", "Cellar", "Second floor"), mode="replay", **QUICK)
    assert (case["status"], lab.did) == ("failed", [])
    assert "--update" in case["error"]
    assert (lab.run()["status"], lab.did) == ("healed", ["Second"])
    assert (lab.run(rows("Attic", "Cellar"), **QUICK)["status"], lab.did) == ("failed", [])


@pytest.mark.slow
def test_a_link_once_recorded_without_its_name_is_not_mistaken(lab):
    def links(*names):
        onclick = "did(this.innerText);say('Done')"
        return page("<ul>", *(f'<li><a href=# onclick="{onclick}">{n}</a>' for n in names), "</ul>")

    lab.record(
        links("Pump", "Valve", "Purge"), STEPS.replace("Restart worker", "the last valve link")
    )
    as_once_recorded(lab, "link[item=2]")
    assert (lab.run(links("Pump", "Purge", "Valve"))["status"], lab.did) == ("healed", ["Valve"])
    assert (lab.run(links("Pump", "Purge"), **QUICK)["status"], lab.did) == ("failed", [])


@pytest.mark.slow
def test_a_pages_command_does_not_stand_in_for_a_rows(lab):
    lab.record(rows("Rota", "Minutes"), STEPS.replace("Tap Restart worker", "Delete Rota"))
    table = "<table><tr><td>Rota<td>draft<tr><td>Minutes<td>final</table>"
    assert (lab.run(page(button("Delete"), table), **QUICK)["status"], lab.did) == ("failed", [])
