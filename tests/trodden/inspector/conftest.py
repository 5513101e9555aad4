from contextlib import ExitStack
from xml.sax.saxutils import quoteattr

import pytest
from PIL import Image

from tests.support.person import browser_tab, served
from trodden.authoring.workspace import Workspace
from trodden.inspector.inspector import open_inspector


@pytest.fixture
def dump(tmp_path):
    """Writes an Android dump with a title, a field and these buttons, and its screenshot."""

    def write(*labels):
        def node(kind, top, **attributes):
            more = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
            return (
                f'<node class="android.widget.{kind}" bounds="[20,{top}][380,{top + 50}]"{more}/>'
            )

        nodes = [node("TextView", 40, text="Seed bank"), node("EditText", 120, hint="Email")]
        nodes += [
            node("Button", 200 + 70 * number, text=label, clickable="true")
            for number, label in enumerate(labels)
        ]
        path = tmp_path / "screen.xml"
        content = f'<hierarchy><node bounds="[0,0][400,800]">{"".join(nodes)}</node></hierarchy>'
        path.write_text(content, encoding="utf-8")
        Image.new("RGB", (800, 1600), "ivory").save(path.with_suffix(".png"))
        return path

    return write


@pytest.fixture
def serve():
    with ExitStack() as exits:

        def start(dump=None, screenshot=None, stack=None, **flags):
            inspector = exits.enter_context(
                open_inspector(Workspace.for_tool(**flags), dump, screenshot, stack)
            )
            return exits.enter_context(served(inspector))

        yield start


@pytest.fixture(scope="module")
def tab():
    with browser_tab(viewport={"width": 360, "height": 740}) as tab:
        yield tab
