import pytest

from executor_svc.checks.text import read_page, read_toast
from perception_svc.screen import perceive
from tests.support.trees import box, button, node, text, tree
from trodden import InputError
from trodden_core.cases.values import Values
from trodden_core.datamodel.enums import TEXT_MODES
from trodden_core.language.page_parts import restore_part
from trodden_core.v1.check_pb2 import Check
from trodden_core.v1.screen_pb2 import DrawnLine, Screen


def holds(mode, value, screen):
    return read_page(Check.Text(value=value, mode=TEXT_MODES.values[mode]), screen, Values([])).held


@pytest.mark.parametrize(
    ("line", "mode", "value", "held"),
    [
        ("Unsown", "substring", "sown", True),
        ("Not sown", "substring", "sown", True),
        ("Low: -3", "means", "low 3", False),
        ("Sum: $1,200.00", "means", "sum 1200", True),
        ("The bed was not deleted", "means", "delete bed", False),
        ("The bed was deleted, no charge", "means", "delete bed", True),
        ("花盆未删除", "means", "删除花盆", False),
        ("Uncaught TypeError", "absent", "error", False),
        ("Sync failed", "absent", "fail", False),
        ("Synced with no errors", "absent", "error", True),
    ],
)
def test_each_mode_reads_the_whole_line(line, mode, value, held):
    assert holds(mode, value, Screen(lines=[line])) == held


@pytest.mark.parametrize(
    ("read", "value", "held"),
    [
        ("Sum:$18.50", "Sum: $18", False),
        ("Sum: -$18", "$18", False),
        ("Unsown", "sown", False),
        ("Not sown", "sown", False),
        ("Bed 2 sown.", "sown", True),
    ],
)
def test_drawn_text_is_found_whole_too(read, value, held):
    assert holds("contain", value, Screen(drawn_lines=[DrawnLine(text=read)])) == held


def test_a_toast_is_judged_with_the_rest_of_its_line():
    start = Screen(lines=["Beds"])
    assert not read_toast("sown", start, Screen(lines=["Could not be sown"]), ["sown"]).held
    assert read_toast("sown", Screen(lines=["Not sown"]), Screen(lines=["Sown"]), ["Sown"]).held


@pytest.mark.parametrize(
    ("sentence", "subject"),
    [
        ('the search results contain "Okra"', "search results"),
        ("列表中显示“Okra”", "列表"),
        ('the table shows "Yam" and "Okra"', "table"),
        ('the list contains "Yam" and page contains "Okra"', ""),
        ('the page should list "Okra"', ""),
        ('page contains "Okra" and "Wish list"', ""),
    ],
)
def test_an_older_script_gets_back_the_list_of_its_sentence(sentence, subject):
    check = Check(sentence=sentence, text=Check.Text(value="Okra"))
    restore_part(check)
    assert check.subject == subject


WHOLE = (0, 0, 400, 800)
BEDS = box(text("Beds", at=(20, 40, 200, 80)), text("Dry", at=(20, 300, 380, 340)), at=WHOLE)


@pytest.mark.parametrize(
    ("later", "hidden"),
    [
        ((text("Tools", at=(60, 40, 300, 80)), button("Hoe", at=(20, 500, 380, 540))), True),
        (
            (
                text("Tools", at=(250, 40, 390, 80)),
                node("list", text("Hoe"), text("Rake"), at=(0, 100, 400, 800)),
            ),
            True,
        ),
        ((button("Add", at=(320, 700, 380, 760)),), False),
        ((text("Offline", at=(0, 30, 400, 80)),), False),
        ((button("Help", at=(320, 40, 380, 80)), button("Add", at=(320, 700, 380, 760))), False),
    ],
)
def test_a_phones_earlier_screen_is_hidden_by_a_screen_but_not_by_an_overlay(later, hidden):
    screen = perceive(tree(box(BEDS, box(*later, at=WHOLE), at=WHOLE), platform="android"))
    assert ("Dry" not in screen.lines) == hidden


def test_an_empty_cell_is_an_error_unless_a_condition_skips_it(lab):
    (lab.folder / "beds.csv").write_text("bed,crop\nNorth,\n", encoding="utf-8")
    check = 'assert: page contains "Crop ${crop}"'
    with pytest.raises(InputError, match=r'beds\.csv:2, column "crop"'):
        lab.run("<h1>Crop Leek</h1>", f"rows: beds.csv\nsteps:\n  - {check}")
    steps = f'  - assert: page contains "Crop"\n  - if: {{data: "${{crop}}"}}\n    {check}'
    assert lab.run(steps=f"rows: beds.csv\nsteps:\n{steps}")["status"] == "passed"


def test_a_check_on_a_list_is_recorded_and_replayed_inside_it(lab):
    page = "<h1>Results for okra</h1><ul>{}</ul>"
    steps = 'steps: [{assert: the search results contain "okra"}]'
    lab.record(page.format("<li>Okra seeds"), steps)
    assert lab.run(mode="replay")["status"] == "passed"
    assert lab.run(page.format(""), mode="replay", timeout=0.3)["status"] == "failed"
