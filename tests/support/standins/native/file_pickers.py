"""The system's photo pickers, which name a picture by its date, and Android's file picker."""

import io
from functools import partial

from PIL import Image, ImageOps

from tests.support.standins.native.views import grid
from tests.support.standins.phone import SCALE
from trodden_core.screens.geometry import Box

_SCREEN, _CONTENT = Box(0, 0, 390, 844), Box(0, 160, 390, 750)


def picture(hue):
    """A PNG that differs from that of another hue."""
    ramp = Image.linear_gradient("L").resize((120, 90))
    bands = ramp, Image.new("L", ramp.size, hue % 256), ramp.rotate(hue)
    Image.merge("RGB", bands).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def _owned(view, package):
    for each in view.walk():
        each.raw["package"] = package
    return view


def photo_picker(views, photos, take, *, several=False):
    """A picker for `several` waits for its Add button."""
    ticked = views.offsets.get("ticked")

    def paint(data, tile, image):
        box = tile.box.scaled(SCALE)
        thumbnail = ImageOps.fit(
            Image.open(io.BytesIO(data)).convert("RGB"), (box.width, box.height)
        )
        image.paste(thumbnail, (box.left, box.top))

    tiles = []
    for at, (data, box) in enumerate(zip(photos, grid(_CONTENT, 3, 130), strict=False)):
        said = f"Photo taken on May {at + 1}, 2026" if views.android else f"Photo, {at + 1} May"
        tap = partial(views.offsets.update, ticked=data) if several else partial(take, data)
        key = "" if views.android else "PXGGridLayout-Info"
        tiles.append(tile := views.view(box, "FrameLayout Image", said=said, key=key, tap=tap))
        tile.paint = partial(paint, data, tile)
    parts = [
        views.text(Box(16, 100, 200, 140), "Photos"),
        views.scroller(_CONTENT, "photos", tiles),
    ]
    if ticked:
        parts.append(
            views.button(
                Box(270, 760, 380, 810),
                "Add (1)" if views.android else "Add",
                partial(take, ticked),
            )
        )
    picker = views.group(_SCREEN, parts)
    return _owned(picker, "com.google.android.providers.media.module") if views.android else picker


def document_picker(views, files, take):
    """It opens where it was last used. `files` are by their path under Download."""
    state = views.offsets
    folder = state.get("folder", "")
    inside = {
        path.removeprefix(folder): data for path, data in files.items() if path.startswith(folder)
    }

    def row(name, box):
        opens = partial(state.update, folder=f"{folder}{name}/")
        tap = partial(take, inside[name]) if name in inside else opens
        title = views.text(box._replace(left=70, right=300), name, key="title")
        # Its rows take their taps without saying so.
        return views.group(box, [title], key="item_root", tap=tap, raw={"clickable": False})

    names = dict.fromkeys(path.partition("/")[0] for path in inside)
    show = partial(state.update, roots=True)
    bar = [
        views.view(Box(0, 44, 56, 100), "ImageButton -", said="Show roots", tap=show),
        views.text(Box(70, 56, 250, 90), folder.rstrip("/") or "Downloads"),
    ]
    parts = [
        views.group(Box(0, 44, 390, 100), bar, key="toolbar"),
        views.rows(_CONTENT, f"files in {folder}", [partial(row, name) for name in names]),
    ]
    layers = [views.group(_SCREEN, parts)]
    if state.get("roots"):
        go = partial(state.update, roots=False, folder="")
        roots = [
            lambda box: views.text(box, "Recent", tap=lambda: None),
            lambda box: views.text(box, "Downloads", tap=go),
        ]
        drawer = Box(0, 0, 280, 844)
        layers.append(views.group(drawer, [views.rows(drawer._replace(top=100), "roots", roots)]))
    whole = views.group(_SCREEN, layers, "androidx.drawerlayout.widget.DrawerLayout -")
    return _owned(whole, "com.google.android.documentsui")
