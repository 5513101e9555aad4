"""Checks on structure, through the services and Chromium."""

import pytest

from tests.support.lab import dialog

SHED = """<h1>Shed</h1><dl><dt>Value</dt><dd>-€1.204,50</dd></dl>
<table><thead><tr><th>Shelf<th>Tool<th>Weight<th>Insured<th></thead><tbody>{}</tbody></table>"""
DROP = "<td><button onclick=\"did('drop');{}\">Drop</button>"
GOES = "this.closest('tr').remove()"


def shed(drop=GOES, rake="2"):
    rows = ["<td rowspan=2>Top<td>Hoe<td>9 kg", f"<td>Rake<td>{rake} kg", "<td>Low<td>Saw<td>1 kg"]
    return SHED.format("".join(f"<tr>{row}<td>No{DROP.format(drop)}" for row in rows))


def test_a_table_is_checked_and_replayed_by_its_cells(lab):
    steps = """
        steps:
          - intent: Tap Drop for Saw
            assert:
              - {type: count, target: tools, value: 2}
              - {type: state, target: Saw row, value: hidden, seen: true}
              - {type: text, target: shelf of Rake, value: Top, mode: exact}
              - {type: number, target: "cell[row=Rake][column=Weight]", value: 2 kg}
              - {type: number, target: Value, value: -1204.5}
              - {type: sorted, by: weight, value: descending}
              - {type: any, of: [{type: dialog}, {type: row, value: [Rake, {Shelf: Top}]}]}
              - {type: url, value: /, mode: exact}
              - {type: text, value: Insured, soft: true}
        """
    checks = lab.record(shed(), steps)["steps"][0]["assertions"]
    assert [each["held"] for each in checks] == [True] * 8 + [False]
    assert not checks[0]["weak"] and not checks[1]["weak"]
    assert lab.run(mode="replay", timeout=0.5)["status"] == "passed"
    assert '"20 kg"' in lab.run(shed(rake="20"), mode="replay", timeout=0.5)["error"]


@pytest.mark.slow
def test_a_row_that_comes_back_after_the_write_fails_its_count(lab):
    undo = (
        "const row=this.closest('tr'),body=row.parentNode;row.remove();"
        "fetch('/save',{method:'POST'}).then(()=>setTimeout(()=>body.append(row),200))"
    )
    lab.pages["/save"] = "ok"
    steps = "steps: [{intent: Tap Drop for Saw, assert: {type: count, target: rows, value: 2}}]"
    assert lab.run(shed(undo), steps)["status"] == "failed"


@pytest.mark.slow
def test_conditions_and_read_values_use_cells_and_counts(lab):
    steps = """
        steps:
          - {read: weight of Hoe, as: heaviest}
          - assert: {type: number, target: weight of Rake, value: "${heaviest}", mode: less_than}
          - if: {type: number, target: weight of Saw, value: 5, mode: more_than}
            intent: Tap Drop for Hoe
          - repeat: 5
            until: {type: count, target: rows, value: 2}
            intent: Tap Drop in the last row
        """
    lab.record(shed(), steps)
    assert lab.did == ["drop"]
    assert (lab.run(mode="replay", timeout=5)["status"], lab.did) == ("passed", ["drop"])
    unknown = "steps: [{if: {type: count, target: Bins table, value: 0}, intent: Tap Drop for Hoe}]"
    assert "cannot be decided" in lab.run(steps=unknown, mode="agent")["error"]


@pytest.mark.slow
def test_a_dialog_is_not_dismissed_for_the_check_that_it_has_closed(lab):
    asking = dialog(
        "<p>Rate this app</p><button>Rate now</button>"
        "<button onclick=\"did('later')\">Later</button>"
    )
    case = lab.run(shed() + asking, "steps: [{assert: {type: dialog, not: true}}]")
    assert (case["status"], lab.did) == ("failed", [])


@pytest.mark.slow
def test_the_button_is_the_one_that_the_step_has_tapped(lab):
    def beds(changed):
        flip = f"document.querySelectorAll('button')[{changed}].textContent='Stop watering'"
        row = '<li><b>{}</b> <button style="width:9em" onclick="' + flip + '">Water</button>'
        return f"<h1>Beds</h1><ul>{''.join(map(row.format, ['Fern', 'Ivy', 'Moss']))}</ul>"

    steps = """steps: [{intent: Tap Water for Ivy, assert: The button now reads "Stop watering"}]"""
    assert lab.run(beds(changed=2), steps, timeout=1)["status"] == "failed"
    lab.record(beds(changed=1), steps)
    assert lab.run(mode="replay")["status"] == "passed"
    assert lab.run(beds(changed=2), mode="replay", timeout=1)["status"] == "failed"
