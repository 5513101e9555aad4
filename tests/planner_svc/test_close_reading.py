"""Wordings in which one overlooked word would make the action or the check a wrong one."""

import pytest

from executor_svc.checks.text import read_dialog, read_element
from perception_svc.screen import perceive
from planner_svc import rules
from tests.support import trees
from tests.support.sketches import button, carry_out, el, field, rows, screen, text
from trodden_core.cases.checks import kind_of
from trodden_core.cases.values import Values
from trodden_core.lexicon import lexicon
from trodden_core.v1 import planner_pb2 as pb

BUTTONS = screen(button("Water"), button("浇花"), button("Opening times"), button("Mist twice"))
FORM = screen(field("Remark"), field("留言"), field("Search", input_type="search"))
PLOTS = (("#3", "Sweet pea", "Open"), ("#31", "Broad bean", "Full"), ("#4", "Kale bed", "Open"))
TABLE = perceive(
    trees.tree(
        trees.heading("Allotment"),
        trees.line(
            trees.node("tab", "Plots", state={"selected": True}), trees.node("tab", "Tools")
        ),
        trees.table(
            *(
                [trees.checkbox(), *map(trees.text, plot), *map(trees.button, ("Edit", "Delete"))]
                for plot in PLOTS
            )
        ),
    )
)


@pytest.mark.parametrize(
    ("intent", "actions"),
    [
        ("Tap Water four times", ["tap Water"] * 4),
        ("Click the Water button 3 times in a row", ["tap Water"] * 3),
        ("点击浇花三次", ["tap 浇花"] * 3),
        ("连续点击浇花4次", ["tap 浇花"] * 4),
        ("点击两次浇花", ["tap 浇花"] * 2),
        ("Press Enter three times", ["press_key enter"] * 3),
        ("Tap Opening times", ["tap Opening times"]),
        ("Tap Mist twice", ["tap Mist twice"]),
    ],
)
def test_a_count_repeats_the_action(intent, actions):
    assert carry_out(intent, BUTTONS) == actions


@pytest.mark.parametrize(
    "intent",
    [
        "Tap Water a few times",
        "Tap Water 0 times",
        "Tap Water twenty one times",
        "Tap Water 100 times",
        "点击“浇花”多次",
        "点击浇花十二次",
        "Scroll down several times",
    ],
)
def test_a_count_that_is_not_read_does_nothing(intent):
    assert carry_out(intent, BUTTONS) in (["abstain"], ["ambiguous"])


@pytest.mark.parametrize(
    ("intent", "title"),
    [
        ('Open "Leaf spot"', "Leaf spot again"),
        ('Open "Leaf spot"', "New leaf spot"),
        ("Open Leaf spot", "Leaf spot again"),
        ("Edit Leaf spot", "Leaf spot again"),
        ('Edit "Leaf spot"', "Leaf spot again"),
        ("打开陶瓷花盆", "陶瓷花盆托盘"),
        ('Open "Leaf spot"', "Leaf spot (2)"),
        ("Open Leaf spot", "Leaf spot, yesterday"),
        ("Open the Boston fern", "Boston Sword Fern"),
    ],
)
def test_a_longer_entry_is_another_entry(intent, title):
    assert carry_out(intent, screen(*rows([title], button("Edit")))) == ["abstain"]


@pytest.mark.parametrize(
    ("intent", "actions"),
    [
        ("在留言中输入“早安”并回车", ["type 留言 早安", "press_key enter"]),
        ('Set Remark to "dry" and hit Enter', ["type Remark dry", "press_key enter"]),
        ("在留言中输入“早安”并欢呼", ["ambiguous"]),
        ('Set Remark to "dry" and rejoice', ["ambiguous"]),
        ('Type "dry" and rejoice into Remark', ["ambiguous"]),
        ('Type "dry" into Remark and rejoice', ["abstain"]),
        ('Search for "dry" and rejoice', ["ambiguous"]),
    ],
)
def test_a_closing_quote_ends_the_value(intent, actions):
    assert carry_out(intent, FORM) == actions


@pytest.mark.parametrize(
    ("intent", "target"),
    [
        ("Long-press Sweet pea", "text@sweet_pea"),
        ("Tap Sweet pea", "text@sweet_pea"),
        ('Open "Sweet pea"', "text@sweet_pea"),
        ("Tick Sweet pea", "checkbox@sweet_pea"),
        ("Tap the Sweet pea checkbox", "checkbox@sweet_pea"),
        ("Delete the Broad bean plot", "button@delete/broad_bean"),
        ("Delete plot #3", "button@delete/sweet_pea"),
        ("Delete plot #5", "abstain"),
        ("Delete the Kale plot", "abstain"),
        ("Delete the Broad bean tool", "abstain"),
    ],
)
def test_the_right_part_of_the_right_row_is_touched(intent, target):
    assert [action.split()[-1] for action in carry_out(intent, TABLE)] == [target]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Checkout", "Proceed to checkout"),
        ("Check out", "Continue to checkout"),
        ("Basket", "Go to cart"),
        ("结算", "前往结算"),
        ("加入购物车", "添加到购物车"),
        ("放入购物车", "添加至购物车"),
    ],
)
def test_words_that_only_lead_somewhere_add_nothing(one, other):
    assert lexicon().same_meaning(one, other)
    assert carry_out(one, screen(button(other), button("Help"))) == [f"tap {other}"]
    assert not lexicon().same_meaning("Continue", other)


def compiled(sentence):
    return rules.compile_sentence(pb.CompileRequest(sentence=sentence)).checks


@pytest.mark.parametrize(
    "sentence",
    ['the URL contains "/plots"', 'the current url does not contain "x"', "网址包含“/plots”"],
)
def test_the_pages_address_is_not_taken_for_an_element(sentence):
    assert compiled(sentence)[0].HasField("url")
    assert compiled('the URL field contains "/plots"')[0].subject == "URL field"


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("Weight: 12", True),
        ("Weight: 120", False),
        ("Weight: -12", False),
        ("Net weight: 12", False),
    ],
)
def test_a_captioned_value_is_compared_exactly(line, held):
    (check,) = compiled('the weight is "12"')
    shown = screen(el("heading", "Harvest"), text(line))
    (at,) = rules.locate(
        pb.LocateRequest(description=check.subject, screen=shown, sought=kind_of(check).sought)
    ).elements
    assert read_element(check, shown.elements[at], Values([])).held is held


@pytest.mark.parametrize(
    ("sentence", "dialog", "held"),
    [
        ('the dialog says "Sown"', "Sown today", True),
        ('the dialog says "Sown"', "Too dry", False),
        ('the dialog says "Sown"', None, False),
        ('the dialog does not say "Sown"', "Sown today", False),
        ('the dialog does not say "Sown"', "Too dry", True),
        ("弹窗显示“播种”", "已播种", True),
        ("弹窗中没有显示“播种”", "已播种", False),
    ],
)
def test_a_dialogs_text_is_read_from_the_dialog_alone(sentence, dialog, held):
    (check,) = compiled(sentence)
    shown = screen(text("Sown"), dialog=dialog)
    shown.lines.append("Sown")
    assert kind_of(check).reads_the_dialog
    assert read_dialog(check.text, shown, Values([])).held is held
