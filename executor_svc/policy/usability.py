"""Whether an element can take an action now."""

from trodden_core.describe import describe_element
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.screen_pb2 import Element

NEED_A_TARGET = frozenset(
    {"tap", "long_press", "toggle", "input_text", "clear_text", "select", "drag", "upload"}
)
TAPS = frozenset({"tap", "long_press"})


def unusable(action: Action, element: Element) -> str | None:
    """Why the element cannot take the action now, or None."""
    kind = action.WhichOneof("kind")
    if kind in NEED_A_TARGET and element.state.disabled:
        return f"{describe_element(element)} is disabled"
    by_its_words = action.target.selector.name or not action.HasField("target")
    if kind in NEED_A_TARGET and element.unsure and by_its_words:
        return f"OCR is unsure of {describe_element(element)}"
    if kind in ("input_text", "clear_text") and element.state.read_only:
        return f"{describe_element(element)} is read-only"
    return None
