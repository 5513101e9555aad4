import pytest

import trodden
from tests.support.paintings import Painting


@pytest.fixture
def saved(tmp_path):
    def save(*labels):
        buttons = "".join(
            f'<node class="android.widget.Button" text="{label}" clickable="true"'
            f' bounds="[0,{400 + 100 * n}][300,{480 + 100 * n}]"/>'
            for n, label in enumerate(labels)
        )
        field = '<node class="android.widget.EditText" hint="Email" bounds="[0,300][900,380]"/>'
        path = tmp_path / "screen.xml"
        path.write_text(
            f'<hierarchy><node bounds="[0,0][1000,2000]">{field}{buttons}</node></hierarchy>'
        )
        return path

    return save


def test_a_saved_screen_lists_its_elements(saved):
    save = trodden.read_screen(saved("Save")).elements[1]
    assert (save.id, save.role, save.label) == ("button@save", "button", "Save")
    assert save.bounds == (0, 400, 300, 480)


def test_locate_gives_what_a_run_would_act_on(saved):
    screen = trodden.read_screen(saved("Save", "Log out"))
    assert trodden.locate(screen, "tap Save").label == "Save"
    assert trodden.locate(screen, "enter the email").role == "field"
    assert trodden.locate(screen, "tap Log in") is None
    assert trodden.locate(screen, "Anchor chain") is None


def test_relocate_follows_a_synonym_but_not_an_opposite(saved):
    old, renamed, opposite = (
        trodden.read_screen(saved("Help", label)) for label in ("Sign in", "Log in", "Sign out")
    )
    assert trodden.relocate(old.elements[2], old, old) == old.elements[2]
    assert trodden.relocate(old.elements[2], old, renamed).label == "Log in"
    assert trodden.relocate(old.elements[2], old, opposite) is None


def test_a_bad_dump_is_reported_with_file_line_and_cause(tmp_path):
    path = tmp_path / "cut.xml"
    path.write_text("<hierarchy>\n<node")
    with pytest.raises(trodden.InputError, match=r"cut\.xml:2: the dump is cut short"):
        trodden.read_screen(path)


def test_missing_files_are_refused(saved, tmp_path):
    with pytest.raises(trodden.InputError, match=r"none\.xml: cannot read"):
        trodden.read_screen(tmp_path / "none.xml")
    with pytest.raises(trodden.InputError, match=r"none\.png: no such screenshot"):
        trodden.read_screen(saved(), screenshot=tmp_path / "none.png")


def test_a_screenshot_fills_a_dump_that_holds_nothing(tmp_path):
    dump, picture = tmp_path / "empty.xml", tmp_path / "empty.png"
    dump.write_text('<hierarchy rotation="0"/>')
    picture.write_bytes(Painting().button("Renew", (20, 100, 180, 140)).png())
    screen = trodden.read_screen(dump, screenshot=picture)
    renew = trodden.locate(screen, "tap Renew")
    assert (renew.role, renew.pixels, screen.lines) == ("button", True, ("Renew",))
    assert renew.bounds == pytest.approx((20, 100, 180, 140), abs=2)
    assert trodden.relocate(renew, screen, screen) == renew


def test_a_screenshot_that_cannot_be_used_leaves_the_dump_and_a_warning(saved, tmp_path):
    (tmp_path / "cut.png").write_bytes(b"\x89PNG")
    screen = trodden.read_screen(saved("Save", ""), screenshot=tmp_path / "cut.png")
    assert trodden.locate(screen, "tap Save").label == "Save"
    assert "cut.png: the screenshot is no whole PNG" in screen.warnings[0]


async def test_a_saved_screen_is_read_and_searched_inside_an_event_loop(tmp_path):
    button = (
        '<node class="android.widget.Button" text="Save" clickable="true" bounds="[0,0][99,50]"/>'
    )
    (path := tmp_path / "dump.xml").write_text(
        f'<hierarchy><node bounds="[0,0][400,800]">{button}</node></hierarchy>'
    )
    assert trodden.locate(trodden.read_screen(path), "Tap Save").label == "Save"
