"""Dumps as Compose, Flutter and a web view write them, from the file to what a run would touch."""

import pytest

import trodden


def view(kind, top, bottom, *children, left=0, right=1000, **attributes):
    written = " ".join(f'{name.replace("_", "-")}="{text}"' for name, text in attributes.items())
    bounds = f"[{left},{top}][{right},{bottom}]"
    return f'<node class="android.{kind}" bounds="{bounds}" {written}>{"".join(children)}</node>'


@pytest.fixture
def read(tmp_path):
    def read(*views):
        root = view("widget.FrameLayout", 0, 2000, *views)
        (tmp_path / "dump.xml").write_text(f"<hierarchy>{root}</hierarchy>")
        return trodden.read_screen(tmp_path / "dump.xml")

    return read


def test_a_card_is_found_by_one_of_the_texts_that_its_toolkit_has_merged(read):
    texts = [view("widget.TextView", 400, 480, text="Rye loaf")]
    texts += [
        view("widget.TextView", 480, 560, text="Baked today"),
        view("widget.Button", 400, 560),
    ]
    screen = read(
        view("view.View", 400, 560, *texts, clickable="true"),
        view("view.View", 600, 760, content_desc="Spelt roll&#10;Sold out", clickable="true"),
    )
    for name, top in (("Rye loaf", 400), ("Spelt roll", 600)):
        card = trodden.locate(screen, f"Tap {name}")
        assert card.interactive and card.bounds == (0, top, 1000, top + 160)
    assert "Sold out" in screen.lines


@pytest.mark.parametrize("caption", ["view.View", "widget.TextView"])
def test_a_web_views_nameless_inputs_go_by_the_text_above_them(read, caption):
    form = [
        part
        for top, name in ((400, "Town"), (600, "Street"))
        for part in (
            view(caption, top, top + 50, text=name, right=200),
            view("widget.EditText", top + 60, top + 160, clickable="true"),
        )
    ]
    screen = read(view("webkit.WebView", 200, 2000, view("view.View", 400, 800, *form)))
    assert [trodden.locate(screen, f"Enter the {n}").bounds[1] for n in ("town", "street")] == [
        460,
        660,
    ]
