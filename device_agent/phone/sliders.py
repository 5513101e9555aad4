"""Moves a slider until it shows a number. A dump gives no range, so each move is read back."""

from device_agent.driver import Refused
from device_agent.phone.geometry import Point
from device_agent.phone.nodes import box_of, in_the_same_place
from device_agent.phone.phone_input import PhoneInput, point_of
from device_agent.slider_search import MOST_MOVES, next_place
from trodden_core.text.slider_values import number_in
from trodden_core.v1.tree_pb2 import ROLE_SLIDER


def slide(phone: PhoneInput, target: int, value: str) -> None:
    slider, across = phone.tree.nodes[target], point_of(phone.tree, target)
    wanted, now = number_in(value), number_in(slider.value)
    if slider.role != ROLE_SLIDER or wanted is None or now is None:
        raise Refused("a phone sets only a slider that shows a number, and only to a number")
    box, in_percent = box_of(slider), "%" in slider.value
    thickness, side = sorted((box.width, box.height))
    margin = min(thickness, side // 4) // 2  # Half a thumb.
    length = side - 2 * margin

    def at(place: float) -> Point:
        if box.width < box.height:
            return Point(across.x, box.bottom - margin - round(place))
        return Point(box.left + margin + round(place), across.y)

    def move(start: float, end: float) -> float | None:
        before = phone.tree
        # Android's follows any touch. iOS moves one only by its thumb, which a percentage places.
        if (adjust := phone.controller.adjust) and not in_percent:
            phone.send(lambda: adjust(slider, f"{end / length:.4f}"))
        else:
            phone.swipe(at(start), at(end))
        index = in_the_same_place(slider, phone.settled(before))
        number = None if index is None else number_in(phone.tree.nodes[index].value)
        return None if number is None else float(number)

    thumb = float(now) * length / 100 if in_percent else length / 2
    is_a_share = "%" in value and not in_percent
    shown = (
        float(now) if in_percent or (now == wanted and not is_a_share) else move(length / 4, thumb)
    )
    if is_a_share and shown is not None and abs(shown - 50) > 5:
        raise Refused(f"the slider does not count in percent: its middle is {shown:g}")
    seen: dict[float, float] = {}
    while shown is not None and len(seen) < MOST_MOVES:
        seen[thumb] = shown
        place = next_place(seen, float(wanted), 100 / length if in_percent else None, length)
        if place is None or (place := min(max(place, 0), length)) in seen:
            break
        thumb, shown = place, move(thumb, place)
