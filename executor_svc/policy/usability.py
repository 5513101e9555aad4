"""Whether an element can take an action now."""

from trodden_core.datamodel.actions import Trait, has_trait
from trodden_core.datamodel.describe import describe_element
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element


def unusable(action: Action, element: Element) -> str | None:
    """Why the element cannot take the action now, or None."""
    operates = has_trait(action, Trait.OPERATES_TARGET)
    if operates and element.state.disabled:
        return f"{describe_element(element)} is disabled"
    by_its_words = action.target.selector.name or not action.HasField("target")
    if operates and element.unsure and by_its_words:
        return f"OCR is unsure of {describe_element(element)}"
    by_calendar = element.state.has_popup and action.HasField("input_text")
    if has_trait(action, Trait.EDITS_TEXT) and element.state.read_only and not by_calendar:
        return f"{describe_element(element)} is read-only"
    return None
