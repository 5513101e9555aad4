"""Recognises the screenshot of a screen that forbids them, which Android 12 and later black out."""

import io

from device_agent.phone.geometry import keyboard_box
from device_agent.phone.nodes import box_of, windows
from trodden_core.v1 import tree_pb2 as pb

_BLACK = 6
_REDUCED = 8


def is_blacked_out(image: bytes, tree: pb.Tree) -> bool:
    """Whether the app's top window is all black, the system's own windows aside."""
    from PIL import Image

    own = windows(tree, pb.WINDOW_APP, pb.WINDOW_APP_DIALOG)
    if not own:
        return False
    try:
        picture = Image.open(io.BytesIO(image))
        picture.draft("L", (picture.width // _REDUCED, picture.height // _REDUCED))
        grey = picture.convert("L")
    except OSError:
        return False
    scale = grey.width / tree.width
    box, judged = box_of(tree.nodes[own[-1]]).scaled(scale), Image.new("1", grey.size)
    # A dump does not list every bar, and the corners of a window are round.
    judged.paste(1, box.grown(-(box.width // 20), -(box.height // 20)))
    others = windows(tree, pb.WINDOW_SYSTEM_BAR, pb.WINDOW_SYSTEM_OVERLAY)
    for cover in filter(None, [keyboard_box(tree), *(box_of(tree.nodes[at]) for at in others)]):
        judged.paste(0, cover.scaled(scale).grown(2))
    shades = grey.histogram(judged)
    return any(shades[:_BLACK]) and not any(shades[_BLACK:])
