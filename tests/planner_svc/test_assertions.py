import pytest

from planner_svc import rules
from tests.support.sketches import button, el, field, rows, screen, text
from trodden_core.cases.checks import describe_check, kind_of
from trodden_core.datamodel.enums import CONDITIONS
from trodden_core.v1 import planner_pb2 as pb
from trodden_core.v1.check_pb2 import Check


def compiled(sentence):
    return rules.compile_sentence(pb.CompileRequest(sentence=sentence))


@pytest.mark.parametrize(
    ("sentence", "checks"),
    [
        ('page contains "3 seeds"', 'the page contains "3 seeds"'),
        ("The screen should show “${name}”.", 'the page contains "${name}"'),
        ("page contains ${name}", 'the page contains "${name}"'),
        ("I see 'Ivy's plants'", 'the page contains "Ivy\'s plants"'),
        ('"Sown" is visible', 'the page contains "Sown"'),
        (
            'page contains "not sown and not watered"',
            'the page contains "not sown and not watered"',
        ),
        ("page contains Harvest calendar", 'the page contains "Harvest calendar"'),
        ("列表中显示“绿萝”", '列表 contains "绿萝"'),
        ('page does not contain "Weeds"', 'the page does not contain "Weeds"'),
        ('the page doesn\'t show "Weeds"', 'the page does not contain "Weeds"'),
        ('"Weeds" is no longer shown', 'the page does not contain "Weeds"'),
        ('"Weeds" isn\'t visible', 'the page does not contain "Weeds"'),
        ('"Weeds" disappears', 'the page does not contain "Weeds"'),
        ('there is no "Weeds"', 'the page does not contain "Weeds"'),
        ('no "Oops" message appears', 'the page does not contain "Oops"'),
        ("页面不再显示“杂草”", 'the page does not contain "杂草"'),
        ("页面没有“杂草”", 'the page does not contain "杂草"'),
        ("看不到“杂草”", 'the page does not contain "杂草"'),
        ("不出现“失败”提示", 'the page does not contain "失败"'),
        ('page matches "\\d+ seeds"', 'the page matches "\\d+ seeds"'),
        ('page title contains "Herbs"', 'the title contains "Herbs"'),
        ('the title is "Herbs"', 'the title reads exactly "Herbs"'),
        ("页面标题不包含“香草”", 'the title does not contain "香草"'),
        ('a "Sown" message appears', '"Sown" appears'),
        ('a toast says "Sown"', '"Sown" appears'),
        (
            'the error message "Too dry" is shown',
            '"Too dry" appears; it is false that a success message about "Too dry" appears',
        ),
        ("出现“已播种”提示", '"已播种" appears'),
        ("提示“已播种”", '"已播种" appears'),
        ("the Sow button is enabled", "Sow button is enabled"),
        ("the Sow button is not clickable", "Sow button is disabled"),
        ("the “Do not water” checkbox is checked", "“Do not water” checkbox is checked"),
        ("the Save and close button is visible", "Save and close button is visible"),
        ("the Sow button is no longer visible", "Sow button is hidden"),
        ("there is a Sow button", "Sow button is visible"),
        ("the Herbs tab is selected", "Herbs tab is selected"),
        ("播种按钮变为可点击", "播种按钮 is enabled"),
        ("播种按钮不可用", "播种按钮 is disabled"),
        ("浇水复选框处于未勾选状态", "浇水复选框 is unchecked"),
        ("显示密码按钮可见", "显示密码按钮 is visible"),
        ("页面显示播种按钮", "播种按钮 is visible"),
        ('the Name field is "Fern"', 'Name field reads exactly "Fern"'),
        ('the Title field contains "Fern"', 'Title field contains "Fern"'),
        ("the value of Quantity is 3", "Quantity is 3"),
        ("名称输入框的值为“绿萝”", '名称输入框 reads exactly "绿萝"'),
        ("the Name field is empty", 'Name field matches "^\\s*$"'),
        ('page shows "a" and "b"', 'the page contains "a"; the page contains "b"'),
        (
            'page shows "a" but does not contain "b"',
            'the page contains "a"; the page does not contain "b"',
        ),
        ("页面包含“甲”且播种按钮可点击", 'the page contains "甲"; 播种按钮 is enabled'),
        (
            'the title contains "a" and does not contain "b"',
            'the title contains "a"; the title does not contain "b"',
        ),
        ("the Sow button is visible and enabled", "Sow button is visible; Sow button is enabled"),
    ],
)
def test_sentences_compile(sentence, checks):
    answer = compiled(sentence)
    assert "; ".join(map(describe_check, answer.checks)) == checks
    assert {check.sentence for check in answer.checks} == {sentence}


def steps(goal):
    answer = rules.split_goal(pb.SplitGoalRequest(goal=goal))
    return answer.problem or [(s.intent, *(a.sentence for a in s.assertions)) for s in answer.steps]


def test_a_goal_that_lists_its_steps_is_split():
    goal = (
        "log in as ${u} with password ${p}, search for “salt, and pepper”, verify that page "
        "contains '2 hits', open the first result, check Gift wrap and check that “Buy” is visible"
    )
    assert steps(goal) == [
        ("log in as ${u} with password ${p}",),
        ("search for “salt, and pepper”", "page contains '2 hits'"),
        ("open the first result",),
        ("check Gift wrap", "“Buy” is visible"),
    ]


def test_a_chinese_goal_is_split():
    assert steps(
        "用${u}和${p}登录，然后删除绿萝，确认删除，确认出现“已删除”提示，页面不包含“绿萝”"
    ) == [
        ("用${u}和${p}登录",),
        ("删除绿萝",),
        ("确认删除", "出现“已删除”提示，页面不包含“绿萝”"),
    ]


@pytest.mark.parametrize(
    ("goal", "problem"),
    [
        ("open the cart and pay", "checks nothing"),
        ("open the cart, check that it looks right", "cannot tell how to check"),
        ("验证登录失败时有提示", "cannot tell how to check"),
        ("somehow grow a tree, check that “Oak” is visible", "cannot tell what to do"),
    ],
)
def test_a_goal_with_no_check_or_no_steps_is_a_problem(goal, problem):
    assert problem in steps(goal)


SHOWN = screen(
    el("heading", "Sow"),
    field("Name", value="Fern"),
    button("Save and add another"),
    button("获取种子", disabled=True),
    *rows(["Fern", "Yucca"], el("checkbox", id="box"), role="text"),
    text("Total 12"),
)


@pytest.mark.parametrize(
    ("description", "state", "sure", "doubtful"),
    [
        ("Name field", "visible", ["Name"], []),
        ("获取种子按钮", "disabled", ["获取种子"], []),
        ("checkbox of Yucca", "checked", ["box@Yucca"], []),
        ("Fern", "checked", ["box@Fern"], []),
        ("the checkbox", "checked", ["box@Fern", "box@Yucca"], []),
        ("total", "visible", ["Total 12"], []),
        ("Sow button", "hidden", [], []),
        ("Email field", "hidden", [], []),
        ("checkbox of Cactus", "hidden", [], []),
        ("Save button", "hidden", [], ["Save and add another"]),
    ],
)
def test_a_subject_is_located_or_honestly_doubted(description, state, sure, doubtful):
    check = Check(state=Check.InState(condition=CONDITIONS.values[state]))
    found = rules.locate(
        pb.LocateRequest(description=description, screen=SHOWN, sought=kind_of(check).sought)
    )
    assert [SHOWN.elements[at].id for at in found.elements] == sure
    assert [SHOWN.elements[at].id for at in found.doubtful] == doubtful


@pytest.mark.parametrize(
    ("sentence", "checks"),
    [
        ('"Fern" is in the list', 'list contains "Fern"'),
        ('"Fern" is not in the table', 'table does not contain "Fern"'),
        ('"Fern" is shown in the basket', 'basket contains "Fern"'),
        ('the results show "a" and "b"', 'results contains "a"; results contains "b"'),
        ("the list shows the Sow button", "Sow button in the list is visible"),
        ('the dialog says "a" and it contains "b"', 'dialog contains "a"; dialog contains "b"'),
        (
            'the error message does not contain "Trace"',
            'an error message appears; the page does not contain "Trace"',
        ),
        ("“绿萝”出现在购物车中", '购物车 contains "绿萝"'),
        ("“绿萝”从列表中消失", '列表 does not contain "绿萝"'),
        ('"Fern" is shown in red', ""),
        ('the banner does not say "Frost"', ""),
        ("the Sown list is hidden", "Sown list is hidden"),
    ],
)
def test_a_sentence_keeps_its_subject_or_is_refused(sentence, checks):
    assert "; ".join(map(describe_check, compiled(sentence).checks)) == checks
