"""Double taps, chords and sliders on both stand-ins, and the gestures that a phone lacks."""

import pytest

from device_agent.driver import Refused
from tests.support.standins.widgets import Widget
from trodden_core.screens.geometry import Box
from trodden_core.v1.tree_pb2 import ROLE_SLIDER


async def test_a_double_tap_is_two_touches_and_a_mouse_is_refused(rig):
    await rig.open("lab")
    for kind in ("hover", "right_click"):
        with pytest.raises(Refused, match="only web has"):
            await rig.act("Pin", **{kind: {}})
    await rig.act("Pin", double_tap={})
    assert rig.phone.delivered == [("tap", "Pin")] * 2


async def test_only_android_has_chords(rig):
    await rig.open()
    if rig.phone.platform == "android":
        await rig.act(press_key={"key": "ctrl+shift+z"})
        assert rig.phone.delivered == [("key", "54 with 0x1001")]
    else:
        with pytest.raises(Refused, match=r'no key "shift\+tab"'):
            await rig.act(press_key={"key": "shift+tab"})
        assert rig.phone.delivered == []


async def test_a_slider_is_dragged_until_it_shows_the_number(rig):
    rig.phone.slider = Widget("slider", Box(20, 600, 370, 630), "Heat", value="20")
    await rig.open()
    slider = next(node for node in rig.nodes if node.role == ROLE_SLIDER)
    with pytest.raises(Refused, match="only to a number"):
        await rig.act(slider, set_slider={"value": "Hot"})
    value = {"android": "249", "ios": "83%"}[rig.phone.platform]
    await rig.act(slider, set_slider={"value": value})
    assert rig.phone.slider.value == "83"
