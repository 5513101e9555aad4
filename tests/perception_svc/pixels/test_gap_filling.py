import pytest

from perception_svc.locating.matching import Matcher
from perception_svc.locating.relocate import relocate
from perception_svc.locating.selectors import describe
from perception_svc.pixels.new_text import read_new_text
from perception_svc.screen import perceive
from tests.support.paintings import Painting
from tests.support.trees import box, button, text, tree
from trodden_core.datamodel.selectors import format_selector, parse_selector
from trodden_core.screens.geometry import Box
from trodden_core.v1.perception_pb2 import DescribeRequest, RelocateRequest, Shot

CANVAS = box(surface=True, at=(0, 100, 400, 400))


def target(screen, position):
    return describe(DescribeRequest(screen=screen, element=position))


def selectors(screen):
    return [format_selector(target(screen, n).selector) for n in range(len(screen.elements))]


@pytest.fixture(scope="module")
def ferries():
    painting = Painting().text("Ferries", 20, 125)
    for top, port in ((160, "Oslo"), (230, "Turku")):
        painting.text(port, 20, top + 18).button("Book", (280, top, 380, top + 36))
    return painting.seen(tree(CANVAS, text("Ferries", at=(10, 110, 200, 140))))


def test_a_canvas_gives_texts_and_buttons_in_rows(ferries):
    assert sorted(selectors(ferries)) == [
        "button[name=Book][row=Oslo][pixels]",
        "button[name=Book][row=Turku][pixels]",
        "text[name=Ferries]",
        "text[name=Oslo][pixels]",
        "text[name=Turku][pixels]",
    ]
    (found,) = Matcher(ferries).elements(parse_selector("button[name=Book][row=Turku][pixels]"))
    assert Box.of(ferries.elements[found].bounds) == pytest.approx((280, 230, 380, 266), abs=2)
    assert list(ferries.lines) == ["Ferries"]
    assert [line.text for line in ferries.drawn_lines] == ["Oslo", "Book", "Turku", "Book"]


def test_a_selector_outlasts_a_wavering_reading_but_not_another_word(ferries):
    assert Matcher(ferries).elements(parse_selector('button[name="B0 ok."][row=OsIo][pixels]'))
    assert not Matcher(ferries).elements(parse_selector("button[name=Look][pixels]"))


def test_only_a_selector_that_says_so_matches_what_pixels_show(ferries):
    assert Matcher(ferries).elements(parse_selector("text[name=Oslo]")) == []
    assert Matcher(ferries).elements(parse_selector("text[name=Ferries][pixels]")) == []


def test_an_image_button_is_named_but_recorded_by_its_id_if_it_has_one():
    boxes = (20, 100, 180, 140), (200, 100, 360, 140)
    painting = Painting().button("Renew", boxes[0]).button("Return", boxes[1])
    page = tree(button(at=boxes[0]), button(key="second", at=boxes[1]))
    screen = painting.seen(page)
    assert selectors(screen) == ["button[name=Renew][pixels]", "button[id=second]"]
    assert target(screen, 1).fingerprint.label == "Return"
    assert [e.id for e in screen.elements] == [e.id for e in perceive(page).elements]


def test_a_line_that_the_edge_cuts_off_is_unsure():
    screen = Painting().text("Seats 48", 20, 130).text("Seats 4812", 335, 200).seen(tree(CANVAS))
    assert [line.unsure for line in screen.drawn_lines] == [False, True]


def test_a_drawing_that_only_says_wait_is_loading():
    screen = Painting().text("Loading...", 150, 200).seen(tree(CANVAS))
    assert (screen.blank, screen.loading) == (False, True)


def signs(*placed, background="white", density=1):
    painting = Painting(background)
    for shape, at, colour in placed:
        painting.shape(shape, at, colour)
    return painting.seen(tree(*(button(at=at) for _, at, _ in placed)), density)


LEFT, RIGHT, LARGE = (20, 100, 60, 140), (80, 100, 120, 140), (250, 600, 330, 680)


def found_again(old, new):
    reply = relocate(RelocateRequest(screen=new, target=target(old, 0)))
    return reply.element if reply.HasField("element") else None


def test_a_control_is_found_by_its_look_elsewhere_larger_denser_and_dark():
    old = signs(("zigzag", LEFT, "black"), ("spiral", RIGHT, "black"))
    new = signs(("spiral", LEFT, "white"), ("zigzag", LARGE, "white"), background="#222", density=2)
    assert found_again(old, new) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([("zigzag", "black")], [("hook", "black")]),
        ([("zigzag", "red"), ("zigzag", "blue")], [("zigzag", "blue")]),
        ([("zigzag", "black")], [("zigzag", "black"), ("zigzag", "black")]),
        ([("zigzag", "black"), ("zigzag", "black")], [("zigzag", "black")]),
    ],
    ids=["another shape", "another colour", "two now", "one of two is left"],
)
def test_a_look_finds_nothing_without_a_clear_margin(before, after):
    old, new = (
        signs(*((shape, at, colour) for (shape, colour), at in zip(s, (LEFT, RIGHT), strict=False)))
        for s in (before, after)
    )
    assert found_again(old, new) is None


def test_a_control_that_is_now_only_drawn_is_found_by_its_look():
    new = Painting().shape("spiral", (20, 150, 80, 210)).shape("zigzag", (250, 250, 310, 310))
    new = new.seen(tree(CANVAS))
    found = new.elements[found_again(signs(("zigzag", LEFT, "black")), new)]
    assert Box(250, 250, 310, 310).has_centre_of(Box.of(found.bounds))


def test_news_is_what_neither_the_tree_nor_the_earlier_picture_holds():
    def shot(painting, *nodes):
        page = tree(text("Menu", at=(0, 40, 400, 80)), *nodes, platform="ios")
        return Shot(screen=perceive(page), screenshot=painting.png())

    before = shot(Painting().text("Sale", 20, 200))
    after = Painting().text("Sale", 20, 260).text("Oslo", 20, 400).text("Copied", 150, 700)
    after = shot(after, text("Oslo", at=(0, 380, 400, 420)))
    assert [line.text for line in read_new_text(before, after)] == ["Copied"]
