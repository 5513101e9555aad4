"""Has XCTest itself turn a wheel or move a slider."""

from contextlib import suppress

from device_agent.ios.webdriveragent import Rejected, WebDriverAgent
from device_agent.phone.nodes import box_of
from trodden_core.screens.geometry import Box
from trodden_core.v1.tree_pb2 import Node

_SECONDS = 60


def adjust(agent: WebDriverAgent, control: Node, value: str) -> None:
    """It only logs a value that a wheel lacks, so the caller reads the control back."""
    query = {"using": "class name", "value": f"XCUIElementType{control.class_name}"}
    with suppress(Rejected):
        places = {
            each["ELEMENT"]: agent.read(f"~/element/{each['ELEMENT']}/rect")
            for each in agent.read("~/elements", query)
        }
        # A wheel's frame reaches past its picker, into that of the next one.
        shared = {
            element: Box(r["x"], r["y"], r["x"] + r["width"], r["y"] + r["height"])
            .clip(box_of(control))
            .area
            for element, r in places.items()
        }
        fitting = [each for each, area in shared.items() if area > 0.9 * box_of(control).area]
        if len(fitting) == 1:
            agent.act(f"~/element/{fitting[0]}/value", {"value": [value]}, _SECONDS)
