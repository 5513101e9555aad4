"""Makes the actions that a person or a coding agent points out for a step."""

from collections.abc import Mapping

from trodden.files.actions import ACTION_KEYS, as_a_map, read_exact_action
from trodden.files.nodes import node_of
from trodden.files.variables import Data
from trodden_core.v1.live_pb2 import Pointed

POINTED = "element[id=pointed]"
"""Stands in a written action where the selector of a pointed element would."""


def point(
    data: Data,
    action: str | Mapping[str, object],
    element: str = "",
    to_element: str = "",
    *,
    by_person: bool = False,
) -> Pointed:
    """`action` is written as in an exact step, and the elements are ids on the present screen."""
    fields = as_a_map(node_of(action)).fields("an action", ACTION_KEYS)
    read = read_exact_action(fields, data.template).action
    if element:
        read.ClearField("target")
    return Pointed(action=read, element=element, to_element=to_element, by_person=by_person)
