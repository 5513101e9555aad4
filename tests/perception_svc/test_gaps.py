from perception_svc.screen import perceive
from tests.support.trees import box, button, text, tree
from trodden_core.screens.geometry import Box
from trodden_core.v1.screen_pb2 import Gap

WHOLE = (0, 0, 400, 800)


def kinds(*nodes, **fields):
    return [gap.kind for gap in perceive(tree(*nodes, **fields)).gaps]


def test_a_tree_that_names_everything_has_no_gaps():
    assert kinds(text("Hello"), button("Save"), button(key="search", at=(0, 0, 40, 40))) == []


def test_unnamed_controls_are_gaps_by_their_shape():
    controls = button(at=(0, 0, 40, 40)), button(at=(0, 50, 200, 90))
    assert kinds(*controls) == [Gap.KIND_ICON, Gap.KIND_PICTURE]


def test_a_bare_control_over_named_things_is_no_gap():
    assert kinds(text("Moss", at=(10, 10, 90, 30)), button(at=(0, 0, 400, 40))) == []


def test_a_canvas_says_how_much_of_it_is_in_view():
    (gap,) = perceive(tree(box(surface=True, at=(0, 600, 400, 1200)))).gaps
    assert (Box.of(gap.bounds), gap.above, gap.below) == ((0, 600, 400, 800), False, True)


def test_a_phones_view_is_a_surface_only_if_large_and_mostly_bare():
    def on_a_phone(*nodes):
        return kinds(box(*nodes, at=WHOLE), platform="android")

    view, title = box(class_name="View", at=(0, 100, 400, 700)), text("Map", at=(0, 40, 400, 90))
    rows = [text(f"Row {n}", at=(0, 100 + 50 * n, 400, 150 + 50 * n)) for n in range(9)]
    assert on_a_phone(title, view) == [Gap.KIND_SURFACE]
    assert on_a_phone(view, *rows) == []
    assert on_a_phone(title, box(class_name="FrameLayout", at=(0, 100, 400, 700))) == []
    assert on_a_phone(box(class_name="FrameLayout", at=WHOLE)) == [Gap.KIND_SURFACE]
