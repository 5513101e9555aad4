"""Covers a secret that only OCR can find in a picture or a video, as on a game's surface."""

import asyncio
from collections.abc import Sequence

from executor_svc.peers import Peers, call
from executor_svc.secrecy.ocr_masking import hide_secrets
from trodden_core.screens import video
from trodden_core.screens.geometry import Box
from trodden_core.screens.painting import WHOLE, area_of, painted_over
from trodden_core.secrecy.redaction import Redactor
from trodden_core.v1.perception_pb2 import SeeRequest, Shot
from trodden_core.v1.screen_pb2 import Gap, Screen
from trodden_core.v1.tree_pb2 import ROLE_IMAGE, Rect, Tree

_MOST_FRAMES = 12
_TEXT_HEIGHTS, _NARROWEST_TEXT = range(10, 200), 48


def surfaces_of(screen: Screen, images: Sequence[Rect] = ()) -> Screen | None:
    """The screen with nothing on it but the surfaces that are in view, if it has any."""
    gaps = [gap for gap in screen.gaps if gap.kind == Gap.KIND_SURFACE]
    bare = Screen(platform=screen.platform, width=screen.width, height=screen.height)
    whole = Box(0, 0, screen.width, screen.height).rect()
    for gap in gaps:
        # One behind a dialog has no bounds, and may still be read around it.
        if gap.HasField("bounds") or screen.HasField("dialog"):
            bare.gaps.add(kind=gap.kind, bounds=gap.bounds if gap.HasField("bounds") else whole)
    bare.gaps.extend(Gap(kind=Gap.KIND_SURFACE, bounds=bounds) for bounds in images)
    return bare if bare.gaps else None


def surface_anywhere(
    screens: Sequence[Screen], trees: Sequence[Tree], opening: Screen
) -> Screen | None:
    """All of the screen, if scrolling may have brought a surface or an image of text into view."""
    drawn = any(gap.kind == Gap.KIND_SURFACE for screen in screens for gap in screen.gaps)
    if not (drawn or any(images_of_text(tree, opening, in_view=False) for tree in trees)):
        return None
    last = screens[-1]
    bare = Screen(platform=last.platform, width=last.width, height=last.height)
    return surfaces_of(bare, [Box(0, 0, last.width, last.height).rect()])


def images_of_text(tree: Tree, opening: Screen, *, in_view: bool = True) -> list[Rect]:
    """Those shaped like a few lines, but for links and the logos that the app opened with."""
    logos, whole = {each.label for each in opening.elements}, Box(0, 0, tree.width, tree.height)
    found = []
    for node in (node for node in tree.nodes if node.role == ROLE_IMAGE):
        box = Box.of(node.bounds).clip(whole) if in_view else Box.of(node.bounds)
        linked = node.clickable or (node.parent >= 0 and tree.nodes[node.parent].clickable)
        shaped = box.height in _TEXT_HEIGHTS and box.width >= max(2 * box.height, _NARROWEST_TEXT)
        if shaped and not linked and not (node.name and node.name in logos):
            found.append(box.rect())
    return found


async def covered_picture(
    peers: Peers, redactor: Redactor, picture: bytes, surfaces: Sequence[Screen]
) -> bytes:
    """Every surface is covered whole, since OCR may have missed some of the secret."""
    for screen in surfaces:
        if await _may_show_a_secret(peers, redactor, picture, screen):
            boxes = (Box.of(gap.bounds) for gap in screen.gaps)
            areas = [area_of(box, screen.width, screen.height) for box in boxes]
            picture = await asyncio.to_thread(painted_over, picture, areas)
    return picture


async def covered_video(peers: Peers, redactor: Redactor, film: bytes) -> bytes:
    """Only frames that have been read are kept, and reading is slow."""
    (width, height), frames = await asyncio.to_thread(video.sample, film, _MOST_FRAMES)
    screen = Screen(width=width, height=height)
    screen.gaps.add(kind=Gap.KIND_SURFACE, bounds=Box(0, 0, width, height).rect())
    kept = []
    for time, image in frames:
        hit = await _may_show_a_secret(peers, redactor, image, screen)
        kept.append((time, painted_over(image, [WHOLE] if hit else [])))
    return await asyncio.to_thread(video.encode, kept)


async def _may_show_a_secret(
    peers: Peers, redactor: Redactor, picture: bytes, screen: Screen
) -> bool:
    request = SeeRequest(shot=Shot(screen=screen, screenshot=picture))
    reply = await call(peers.perception.See, request)
    read = [line.text for line in reply.screen.drawn_lines]
    hide_secrets(redactor, reply.screen.drawn_lines)
    return bool(reply.problem) or read != [line.text for line in reply.screen.drawn_lines]
