import pytest

from planner_svc.rules import split_goal
from trodden_core.v1.planner_pb2 import SplitGoalRequest


def steps(goal):
    answer = split_goal(SplitGoalRequest(goal=goal))
    each = (" ? ".join([s.intent, *(a.sentence for a in s.assertions)]) for s in answer.steps)
    return answer.problem or " | ".join(each)


@pytest.mark.parametrize(
    ("goal", "split"),
    [
        (
            "Open the cart, and the total should be $4.50",
            "Open the cart ? the total should be $4.50",
        ),
        (
            'When I search for "ivy" I should see 3 results',
            'I search for "ivy" ? I should see 3 results',
        ),
        (
            'Given I am on the login page, when I tap Guest, then I should see "Hello"',
            ' ? I am on the login page | I tap Guest ? I should see "Hello"',
        ),
        (
            '1. Open Beds 2. Tap Sow 3. Check that "Ivy" is in the list',
            'Open Beds | Tap Sow ? "Ivy" is in the list',
        ),
        (
            "Tap Add. A dialog should open. Tap Cancel. The dialog closes.",
            "Tap Add ? A dialog should open | Tap Cancel ? The dialog closes",
        ),
        ('Tap Sow to see "Sown"', 'Tap Sow ? see "Sown"'),
        ('Tap Dry and expect to see "a" but not "b"', 'Tap Dry ? see "a" but not "b"'),
        ("Tap Sow and get an error message", "Tap Sow ? get an error message"),
        (
            "Check Gift wrap, check the Terms box, and check the total is 12",
            "Check Gift wrap | check the Terms box ? the total is 12",
        ),
        (
            "Open Size and check the menu offers Small, Large and Search",
            "Open Size ? the menu offers Small, Large and Search",
        ),
        (
            'Delete "Ivy", confirm, and see that it is gone',
            'Delete "Ivy" | confirm ? "Ivy" is gone',
        ),
        (
            'Wait until "Ready" is shown, tap Start, "Going" is shown',
            'Wait until "Ready" is shown | tap Start ? "Going" is shown',
        ),
        (
            'Type "a", "b" and "c" into Tags, then check "a" is shown and tap Save',
            'Type "a", "b" and "c" into Tags ? "a" is shown | tap Save',
        ),
        ("登录后应看到“欢迎”", "登录 ? 应看到“欢迎”"),
        ("点击保存，提示“已保存”，列表中出现“绿萝”", "点击保存 ? 提示“已保存”，列表中出现“绿萝”"),
        (
            "搜索“绿萝”，搜索结果应有2条，点击第一条，页面标题为“绿萝”",
            "搜索“绿萝” ? 搜索结果应有2条 | 点击第一条 ? 页面标题为“绿萝”",
        ),
        (
            "搜索“花”，在列表中打开“绿萝”，应能看到“喜阴”",
            "搜索“花” | 在列表中打开“绿萝” ? 应能看到“喜阴”",
        ),
        ("1、打开首页 2、点击登录 3、检查页面显示“账号”", "打开首页 | 点击登录 ? 页面显示“账号”"),
        ("将数量改为3，合计应为30", "将数量改为3 ? 合计应为30"),
        ("点击删除，弹出确认框，点击确定，弹窗关闭", "点击删除 ? 弹出确认框 | 点击确定 ? 弹窗关闭"),
        ("点击退出，返回登录页", "点击退出 ? 返回登录页"),
    ],
)
def test_a_goal_is_split(goal, split):
    assert steps(goal) == split


@pytest.mark.parametrize(
    ("expectation", "named"),
    [
        ("the order is created", "the order is created"),
        ("verify the payment succeeds", "the payment succeeds"),
        ('which should remove "Ivy"', 'which should remove "Ivy"'),
        ("check the price", "the price"),
        ("the stock goes down", "the stock goes down"),
        ("保存成功", "保存成功"),
        ("列表刷新", "列表刷新"),
        ("库存应该减少", "库存应该减少"),
    ],
)
def test_an_expectation_that_is_no_check_is_not_taken_for_an_action(expectation, named):
    assert f'how to check "{named}"' in steps(f'Tap Sow, {expectation}, check that "a" is shown')
