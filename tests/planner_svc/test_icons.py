import pytest

from tests.support.sketches import button, carry_out, screen
from trodden_core.v1.screen_pb2 import Gap

BAR = screen([button(icon_hint=hint, pixels=True) for hint in ("send", "notification", "profile")])


@pytest.mark.parametrize(
    ("intent", "hint"),
    [("Tap the paper plane icon", "send"), ("点击铃铛图标", "notification")],
)
def test_an_icon_is_found_by_what_it_pictures(intent, hint):
    assert carry_out(intent, BAR)[0] == f"tap {hint}"


def test_a_word_that_only_ends_with_a_picture_finds_no_icon():
    assert carry_out("Tap the delete person icon", BAR) == ["abstain"]


def test_a_web_page_is_scrolled_only_towards_what_could_not_be_read():
    page = screen(button("Help"), whole_page=True)
    assert carry_out("Tap Water", page) == ["abstain"]
    page.gaps.add(kind=Gap.KIND_SURFACE, above=True)
    assert carry_out("Tap Water", page)[0] == "scroll? up"
