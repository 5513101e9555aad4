from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent.phone.geometry import tap_point
from device_agent.phone.log_redaction import without_typed
from device_agent.phone.nodes import find_again, find_unmoved
from trodden_core.screens.geometry import Box
from trodden_core.v1 import tree_pb2 as pb


def tree(*nodes):
    root = pb.Node(parent=-1, bounds=Box(0, 0, 400, 800).rect(), window=pb.WINDOW_APP)
    return pb.Tree(width=400, height=800, nodes=[root, *nodes])


def node(*box, parent=0, **fields):
    return pb.Node(parent=parent, bounds=Box(*box).rect(), **fields)


def holds(box, point):
    return box[0] <= point.x < box[2] and box[1] <= point.y < box[3]


@st.composite
def boxes(draw):
    left, top = draw(st.integers(0, 380)), draw(st.integers(0, 780))
    return left, top, left + draw(st.integers(1, 200)), top + draw(st.integers(1, 200))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(boxes(), max_size=6), st.integers(300, 800))
def test_a_tap_lands_on_its_target_and_on_nothing_that_lies_over_it(buttons, keyboard_top):
    target, keys = (0, 200, 400, 600), (0, keyboard_top, 400, 800)
    screen = tree(
        node(*target, clickable=True),
        *(node(*box, parent=1, clickable=True) for box in buttons),
        node(*keys, parent=-1, window=pb.WINDOW_KEYBOARD),
    )
    point = tap_point(screen, 1)
    assert point is not None or len(buttons) > 1
    if point is not None:
        assert holds(target, point) and not any(holds(box, point) for box in [*buttons, keys])


def test_a_sliver_beside_a_tab_bar_is_no_target():
    bar = node(0, 740, 400, 800, role=pb.ROLE_NAVIGATION)
    assert tap_point(tree(node(0, 735, 400, 790, clickable=True), bar), 1) is None
    assert tap_point(tree(node(0, 700, 400, 790, clickable=True), bar), 1) == (200, 720)


def test_a_bar_covers_content_that_scrolls_under_it_but_not_a_drawer_drawn_over_it():
    bar = node(0, 0, 400, 100, role=pb.ROLE_BAR)
    for right, point in ((400, None), (300, (100, 60))):
        scroller = node(0, 0, right, 800, scrollable=True)
        assert tap_point(tree(bar, scroller, node(0, 40, 200, 80, parent=2)), 3) == point


def test_fields_with_no_id_are_followed_by_their_captions_when_the_keyboard_shifts_them():
    def form(shift):
        parts = []
        for place, caption in enumerate(("Town", "Street")):
            top = 300 + 100 * place - shift
            parts.append(node(0, top, 400, top + 20, role=pb.ROLE_TEXT, text=caption))
            parts.append(node(0, top + 20, 400, top + 60, role=pb.ROLE_FIELD))
        return tree(*parts)

    assert find_again(form(0), 2, form(100)) == 2
    assert find_again(form(0), 4, form(100)) == 4


def test_typed_text_leaves_a_log_in_every_spelling_and_short_text_spares_other_words():
    line = 'q=%E8%80%B3%E6%9C%BA "\\u8033\\u673a" 耳机 pin=42 pid 4242'
    assert without_typed(line, ["耳机", "42", ""]) == (
        'q=[typed] "[typed]" [typed] pin=[typed] pid 4242'
    )


def test_a_control_wholly_under_another_button_is_no_target():
    bin_ = node(340, 700, 380, 740, clickable=True, name="Remove")
    floating = node(330, 690, 390, 750, clickable=True, role=pb.ROLE_BUTTON, name="Compose")
    assert tap_point(tree(bin_, floating), 1) is None
    for its_own in ({"name": "Remove item"}, {"name": ""}, {"parent": 1}):
        over = {"clickable": True, "role": pb.ROLE_BUTTON, "name": "Compose"} | its_own
        assert tap_point(tree(bin_, node(330, 690, 390, 750, **over)), 1) == (360, 720)


def test_a_button_whose_row_became_another_has_moved_though_no_list_is_declared():
    def rows(*titles):
        parts = []
        for place, title in enumerate(titles):
            top, row = 100 * place, len(parts) + 1
            parts.append(node(0, top, 400, top + 100))
            parts.append(node(0, top, 300, top + 100, parent=row, text=title))
            parts.append(node(300, top, 400, top + 100, parent=row, text="Remove", clickable=True))
        return tree(*parts)

    assert find_unmoved(rows("Milk", "Tea"), 3, rows("Milk", "Coffee")) == 3
    assert find_unmoved(rows("Milk", "Tea"), 3, rows("Eggs", "Milk", "Tea")) is None
    assert find_unmoved(rows("Milk", "Tea"), 3, rows("Tea")) is None
    assert find_unmoved(rows("Milk"), 3, rows("Eggs", "Milk")) is None
