import pytest

from trodden_core.language.sentiment import (
    Sentiment,
    is_qualified,
    is_worded_as_a_failure,
    sentiment_of,
)

WORDINGS = {
    Sentiment.GOOD: """
        Bed saved
        4 of 4 photos sent
        The note “Errors I made” was added successfully. You may edit it again below.
        Sync completed with no errors
        Sync completed. Errors: 0
        Thanks for joining! We will write soon.
        Thank you for your order
        Order placed. You will not be charged until it ships.
        Comment submitted. Your address will not be published.
        Thanks, payment received! Your seeds are on the way.
        Plan saved. You can still edit it.
        Plan saved, so you can close this tab
        感谢反馈，我们已收到您的留言
        花盆已添加
        导入成功，0 个错误
        不锈钢花盆已加入购物车
        """,
    Sentiment.BAD: """
        0 of 4 photos sent
        Nothing was changed
        We couldn’t reach the nursery
        Thanks for applying. Your application was refused.
        The link expired before it was confirmed
        提交未成功
        感谢申请，您的申请已被驳回
        """,
    Sentiment.RULE: """
        The name must be shorter
        名称不能为空
        """,
    Sentiment.MIXED: """
        1 of 4 photos sent
        Saved with 3 errors
        This bed was changed by someone else
        Saved, but only on this device
        Thank you for applying. We went with another gardener.
        Sorry, that plot has gone to someone else
        Thank you, entry received. The draw closed on Monday.
        Request sent. The plot is taken, so you stay on the list.
        感谢参与，种子已经领完
        申请已提交，名额已满，仍按原计划安排
        成功 3 条，失败 1 条
        """,
    Sentiment.NONE: """
        Finished with 0 errors
        No results
        Your bed will be saved tonight
        Last updated on Monday
        Saved searches
        The saved file is empty
        Deleted beds cannot be restored
        Was it sent?
        This cannot be undone
        提交成功后可查看
        """,
}


@pytest.mark.parametrize(
    ("text", "news"),
    [
        (text.strip(), news)
        for news, texts in WORDINGS.items()
        for text in texts.strip().split("\n")
    ],
)
def test_the_whole_message_decides(text, news):
    assert sentiment_of(text) is news


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("Error: the tap is dry", True),
        ("Upload failed", True),
        ("Could not water the bed", True),
        ("Something went wrong", True),
        ("Server Error (500)", True),
        ("浇水失败，请重试", True),
        ("Why seedlings fail", False),
        ("Failed crops", False),
        ("Error log", False),
        ("Error handling", False),
        ("Trial and error in the garden", False),
        ("失败的经验", False),
    ],
)
def test_a_topic_is_no_report(text, report):
    assert is_worded_as_a_failure(text) == report


def test_a_further_clause_may_take_back_a_success_styling():
    assert is_qualified("Got it! The last plot went yesterday.")
    assert is_qualified("收到！种子已经领完")
    assert not is_qualified("Welcome back! Your beds are ready.")
