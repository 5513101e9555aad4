"""Exact steps, through the real services and Chromium."""

import json

import pytest

from tests.support.lab import CLOSE, dialog
from trodden import InputError, LiveApp


def plants(*names, label="Save"):
    row = (
        "<tr><td ondblclick=\"did('edit-{0}');say('Editing')\">{0}<td><input aria-label=Stock>"
        "<td><button onclick=\"did('{0}-'+this.closest('tr').querySelector('input').value);"
        "say('Saved {0}')\">{1}</button>"
    )
    rows = "".join(row.format(name, label) for name in names)
    return f"<h1>Plants</h1><table><tr><th>Plant<th>Stock<th>Action{rows}</table>"


SAVE = """
    data: {plant: Moss}
    steps:
      - input_text: field[row=$plant]
        text: 007
      - tap: button[name=Save][row=${plant}]
        assert: {type: text, value: Saved Moss}
"""


def test_exact_steps_run_in_every_mode_and_are_never_healed(lab):
    page = plants("Fern", "Moss")
    for mode in ("replay", "auto", "replay"):
        case = lab.run(page, SAVE, mode=mode, timeout=5)
        assert (case["status"], lab.did) == ("passed", ["Moss-007"]), case["error"]
    step = case["steps"][1]
    assert step["intent"] == "tap button[name=Save][row=Moss]"
    assert step["actions"][0]["rung"] == "exact"

    case = lab.run(plants("Fern", "Moss", label="Save changes"), timeout=0.3)
    assert (case["status"], lab.did) == ("failed", [])
    assert "the nearest: button[name=Save changes][row=Moss]" in case["error"]
    assert case["steps"][1]["exact_steps"][0] == "- tap: button[name=Save changes][row=${plant}]"


def test_several_matches_fail_and_are_listed(lab):
    case = lab.run(plants("Fern", "Moss"), "steps:\n- tap: button[name=Save]", timeout=0.3)
    assert (case["status"], lab.did) == ("failed", [])
    assert case["error"].endswith(": button[name=Save][row=Fern], button[name=Save][row=Moss]")


def test_an_intent_that_is_given_up_offers_exact_steps(lab):
    case = lab.run(plants("Fern", "Moss"), "steps:\n- intent: Bless and save Moss", timeout=0.3)
    assert "- tap: button[name=Save][row=Moss]" in case["steps"][0]["exact_steps"][:2]


@pytest.mark.parametrize("text", ["steps: [intent: 'Tick select[id=nope]']", "goal: Tap a[href=x]"])
def test_a_selector_in_words_is_bad_input(lab, text):
    with pytest.raises(InputError, match=r"case.yaml:2: .*cannot hold a selector"):
        lab.run("<label><input type=checkbox>Select</label>", text)


WIDGETS = """
<div data-testid=town><span><input aria-label=Town oninput="did(value)"></span></div>
<svg width=90 height=40><rect id=bar width=40 height=40 onclick="did('bar');say('Bar')"/></svg>
<p id=host></p><iframe src=/inner></iframe><div style="height:1500px"></div>
<canvas width=200 height=100 onclick="did(event.offsetX+'x'+event.offsetY);say('Pinned')"></canvas>
<input type=file hidden onchange="did(files[0].name)">
<script>host.attachShadow({mode: 'open'}).innerHTML =
  `<b class=in onclick="did('shadow');say('In')">x</b>`
</script>"""


def test_css_test_ids_and_points_reach_what_is_no_element(lab):
    lab.pages["/inner"] = "<i class=deep onclick=\"did('frame');say('Deep')\">y</i>"
    (lab.folder / "note.txt").write_text("n")
    steps = """
        steps:
          - input_text: field[testid=town]
            text: O
          - tap: element[css=svg rect]
          - tap: element[css=.in]
          - tap: element[css=i.deep]
          - tap: element[css=canvas][at=25%,10]
          - upload: element[css=input[type=file]]
            file: note.txt
    """
    lab.record(WIDGETS, steps)
    assert lab.did == ["O", "bar", "shadow", "frame", "50x10", "note.txt"]


@pytest.mark.slow
def test_css_that_the_browser_cannot_read_is_the_cases_fault(lab):
    case = lab.run("<h1>Hi</h1>", "steps:\n- tap: element[css=p:nonsense]\n  optional: true")
    assert (case["status"], case["triage"]["blame"]) == ("failed", "case")


@pytest.mark.slow
def test_they_mix_with_intents_conditions_loops_and_sub_flows(lab):
    (lab.folder / "stock.flow.yaml").write_text(
        "flow: Stock\nparams: [plant]\nsteps:\n- intent: Words that nothing reads\n  actions:\n"
        "  - input_text: cell[row=$plant][column=Stock]\n    text: 1\n"
        "  - tap: button[name=Save][row~=^$plant$]\n"
    )
    steps = """
        setup:
          - tap: button[name=Accept]
            optional: true
            wait: 0
        steps:
          - use: stock
            with: {plant: Fern (tall)}
          - intent: Tap Save for Moss
          - if: {platform: android}
            tap: button[name=Gone]
          - double_tap: cell[item=-1][column=Plant]
            repeat: 3
            until: page contains "Editing"
          - wait: 10 ms
        teardown:
          - refresh
    """
    lab.record(plants("Fern (tall)", "Moss"), steps)
    done = list(lab.did)
    assert done == ["Fern%20(tall)-1", "Moss-", "edit-Moss"]
    assert (lab.run(mode="replay", timeout=5)["status"], lab.did) == ("passed", done)


@pytest.mark.slow
def test_a_dialog_that_a_step_is_about_is_not_swept_away(lab):
    advert = dialog(
        "<p>Flash sale, 20% off</p>"
        f"<button class=no onclick=\"did('no');{CLOSE}\">Maybe later</button>"
    )
    for selector in ("element[css=.no]", "button[inside=dialog]"):
        case = lab.record("<h1>Shop</h1>" + advert, f"steps:\n- tap: {selector}")
        assert (lab.did, case["steps"][0]["interruptions"]) == (["no"], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "step", "error"),
    [
        ("<button disabled>Go</button>", "tap: button[name=Go]", "disabled"),
        ("<input id=code maxlength=2>", "{input_text: 'field[id=code]', text: abc}", 'holds "ab"'),
        ("<button onclick=\"did('x');say('Ok')\">Save</button>", "tap: button[name=Save]", "500"),
        ("<input>", "{input_text: 'field[enabled]', text: '${secret:KEY}'}", "counted"),
        ("<p class=on>News</p>", "uncheck: element[css=.on]", "whether it is checked"),
        ("<canvas width=9 height=9></canvas>", "tap: element[css=canvas][at=20,2]", "outside"),
    ],
)
def test_they_are_judged_as_any_step(lab, monkeypatch, page, step, error):
    monkeypatch.setenv("KEY", "k-93jfu2")
    lab.statuses["/did/x"] = 500
    case = lab.run("<h1>Page</h1>" + page, f"steps:\n- {step}", timeout=0.5)
    assert case["status"] == "failed"
    assert error in case["error"]


@pytest.mark.slow
def test_a_password_that_is_spelt_out_is_kept_out_of_the_script_and_the_report(lab):
    page = "<h1>Door</h1><input id=word type=password onchange=did(value)><input id=next>"
    steps = "steps:\n- input_text: field[id=word]\n  text: moss-71-fern\n- tap: field[id=next]"
    for mode in ("auto", "replay"):
        case = lab.record(page, steps, mode=mode)
        assert lab.did == ["moss-71-fern"]
        assert "moss-71" not in json.dumps(case) + lab.script_file.read_text()
    assert "moss-71" not in json.dumps(lab.run("<h1>Door</h1><input>", mode="agent", timeout=0.3))


@pytest.mark.slow
def test_python_gives_exact_steps_as_keywords(lab):
    lab.pages["/"] = plants("Fern", "Moss")
    with LiveApp(lab.url, stack=lab.stack) as app:
        assert not app.step(input_text="field[row=Fern]", text="3").error
        assert not app.step(
            tap="button[name=Save][row=Fern]", expect='page contains "Saved Fern"'
        ).error
    assert lab.did == ["Fern-3"]


CARDS = """<h1>Beds</h1>
<div class=bed data-cy=north><span>North</span><p>Size <b class=size>2 m</b></p></div>
<div class=bed><span>South</span><p>Size <b class=size>3 m</b></p>
<i style="opacity:0">Sold</i></div>
<p class=note hidden>Closed</p><table><tr><th>Plant<th>Price<tr><td>Fern<td>$5<tr><td>Ivy<td>$7"""
CHECKS = {
    'element[testid=north] contains "2 m"': True,
    'element[testid=north] contains "3 m"': False,
    "{type: text, target: 'element[css=.bed][index=2]', value: Sold}": False,
    "{type: text, target: 'element[css=.size][index=-1]', value: 3 m, mode: exact}": True,
    "{type: text, target: 'element[css=.size]', value: 2 m}": False,
    "{type: count, target: 'element[css=.bed]', value: 2}": True,
    "{type: count, target: 'element[css=.bed]', value: 3}": False,
    "{type: state, target: 'element[css=.note]', value: hidden}": True,
    "{type: state, target: 'element[css=.note]', value: visible}": False,
    "{type: state, target: 'element[css=.size][index=1]', value: hidden}": False,
    "cell[row=Ivy][column=Price] is $7": True,
    "cell[row=Ivy][column=Price] is $5": False,
    'text[name=Nort] contains "North"': False,
}


def test_a_selector_is_a_checks_subject(lab):
    written = (
        f"{text[:-1]}, soft: true}}" if text[0] == "{" else f"{{sentence: '{text}', soft: true}}"
        for text in CHECKS
    )
    case = lab.run(CARDS, f"steps:\n- assert: [{', '.join(written)}]", timeout=0.3)
    held = [check["held"] for check in case["steps"][0]["assertions"]]
    assert dict(zip(CHECKS, held, strict=True)) == CHECKS


@pytest.mark.slow
def test_a_selector_reaches_into_a_dialog_unless_it_has_a_twin_behind(lab):
    ask = dialog(f"<p>Really?</p><button onclick=\"did('yes');{CLOSE}\">Remove</button>")
    hidden = "{type: state, target: 'button[name=Remove]', value: hidden}"
    assert lab.run("<h1>Bed</h1>" + ask, f"steps: [assert: {hidden}]", timeout=0.3)["error"]

    step = "steps:\n- tap: button[name=Remove]\n  optional: true"
    case = lab.run("<button>Remove</button>" + ask, step, timeout=0.3)
    assert case["error"].endswith("the dialog's own is button[name=Remove][dialog]")
    assert lab.did == []

    lab.record("<h1>Bed</h1>" + ask, step)
    assert lab.did == ["yes"]
    assert "tap: button[name=Remove][dialog]" in lab.script_file.read_text()


@pytest.mark.slow
def test_what_a_selector_reads_can_be_used_in_the_next_one(lab):
    steps = """
        steps:
          - {read: "element[css=#next]", as: plant}
          - tap: button[name=Save][row=${plant}]
    """
    lab.record("<p id=next>Moss</p>" + plants("Fern", "Moss"), steps)
    lab.run("<p id=next>Fern</p>" + plants("Fern", "Moss"), mode="replay", timeout=5)
    assert lab.did == ["Fern-"]
