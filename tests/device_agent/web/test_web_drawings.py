import io

import pytest
from PIL import Image

from device_agent.driver import TargetMoved
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.tree_pb2 import Node, Rect

pytestmark = pytest.mark.asyncio(loop_scope="session")

BOARD = """<body style="margin: 0"><canvas id=board width=300 height=200
    onclick="said.textContent = `${event.offsetX},${event.offsetY}`"></canvas><p id=said>none</p>"""


async def tap_part(page):
    node = Node(part=Rect(left=200, top=20, right=280, bottom=60))
    node.MergeFrom(page["board"])
    await page.driver.perform(Action(tap={}), node, None)
    await page.look()


async def test_a_part_of_a_canvas_is_tapped_in_its_middle(show):
    page = await show(BOARD)
    assert page["board"].surface
    await tap_part(page)
    assert page["said"].text == "240,40"


async def test_a_covered_part_is_not_tapped(show):
    page = await show(BOARD + '<b style="position: fixed; inset: 0 0 auto; padding: 30px">Ad</b>')
    with pytest.raises(TargetMoved, match="covered by <b>"):
        await tap_part(page)


async def test_a_screenshot_is_lossless_and_at_the_screens_density(launch):
    page = await launch("<body style='background: rgb(1, 2, 250)'>Hello", "web://?scale=2")
    image = Image.open(io.BytesIO((await page.driver.screenshot()).image))
    assert image.size == (780, 1688)
    assert image.convert("RGB").getpixel((400, 900)) == (1, 2, 250)
