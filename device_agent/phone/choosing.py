"""Chooses an option, a wheel's value or a date, and reads it back. Fills fields that offer them."""

from device_agent.driver import Refused
from device_agent.phone import dates, geometry, pickers, popups
from device_agent.phone.nodes import (
    app_nodes,
    box_of,
    find_again,
    has_dialog,
    in_the_same_place,
    lookalikes,
    path_to_root,
    subtree,
    words_of,
)
from device_agent.phone.phone_input import NO_FOCUS, PhoneInput, point_of
from device_agent.phone.pickers import Parts
from device_agent.phone.wheels import turn_to
from trodden_core.datamodel.roles import DATE, TIME, WHEEL
from trodden_core.text import same, shorten
from trodden_core.text.written_dates import ambiguity, moments
from trodden_core.v1.action_pb2 import Action
from trodden_core.v1.tree_pb2 import ROLE_FIELD, Tree


def select(phone: PhoneInput, target: int, choice: Action.Select) -> str | None:
    """Gives what the target then shows, which is the option itself if it means the same."""
    before, option = phone.tree, choice.option
    node = before.nodes[target]
    if node.role == ROLE_FIELD:
        return _select_in_field(phone, target, choice)
    if node.input_type == WHEEL:
        with phone.judged_by_the_screen():
            turn_to(phone, target, option)
        return option
    if node.input_type in (DATE, TIME):
        with phone.judged_by_the_screen():
            if left := dates.Picker(phone, target).set(_wanted(option)):
                raise Refused(dates.no_place_for(left))
        return option
    if same(node.value or _texts(before, target)[-1], option):
        return option
    point = point_of(before, target)
    with phone.judged_by_the_screen():
        phone.tap_at(point)
        phone.settled(before, phone.timeout)
        return _Choice(phone, before, target, option).make()


def fill(phone: PhoneInput, target: int, text: str, *, replace: bool) -> str | None:
    """Types, unless the field answers a tap with a picker or a dialog of options."""
    before = phone.tree
    choosing = replace and bool(text) and before.nodes[target].input_type != "password"
    if choosing and before.nodes[target].role != ROLE_FIELD and moments(text):
        return select(phone, target, Action.Select(option=text))
    if replace and len(text) == len(boxes := pickers.code_boxes(before, target)) > 0:
        return _fill_boxes(phone, boxes[0], text)
    field = phone.try_to_focus(before, target, lambda now: choosing and _has_picker(before, now))
    if field is not None:
        return phone.type(field, text, replace=replace)
    if not choosing or not (_has_picker(before, phone.tree) or _has_dialog(before, phone.tree)):
        raise Refused(NO_FOCUS)
    with phone.judged_by_the_screen():
        phone.settled(before)
        return _Choice(phone, before, target, text).make()


def _fill_boxes(phone: PhoneInput, first: int, code: str) -> str | None:
    """The app may move the focus on by itself, and after the last box leave or empty them all."""
    box: int | None = phone.focus(phone.tree, first)
    with phone.judged_by_the_screen():
        for at, character in enumerate(code):
            boxes = [] if box is None else pickers.code_boxes(phone.tree, box)
            if len(boxes) != len(code):
                raise Refused("the boxes changed before the whole code was typed")
            field = phone.focus(phone.tree, boxes[at])
            node = phone.tree.nodes[field]
            phone.type(field, character, replace=True)
            box = in_the_same_place(node, phone.settled(phone.tree, 0))
            if at + 1 < len(code) and box is not None and not phone.tree.nodes[box].value:
                raise Refused(f"box {at + 1} of the code stays empty")
    if box is None:
        return None
    return "".join(phone.tree.nodes[at].value for at in pickers.code_boxes(phone.tree, box)) or code


def _select_in_field(phone: PhoneInput, target: int, choice: Action.Select) -> str | None:
    """An autocomplete suggests its options once their text is typed."""
    before = phone.tree
    field = phone.try_to_focus(before, target, lambda now: _has_picker(before, now))
    with phone.judged_by_the_screen():
        making = _Choice(phone, before, target, choice.option)
        settled = phone.settled(before)
        if field is None or making.offered(settled) is not None:
            return making.make()
        if (field := find_again(before, target, settled)) is None:
            raise Refused(NO_FOCUS)
        held = phone.type(phone.focus(settled, field), choice.option, replace=True)
        if choice.or_type and phone.until(making.offered) is None:
            return held
        return making.make()


class _Choice:
    """In what a tap on the target has opened."""

    def __init__(self, phone: PhoneInput, before: Tree, target: int, option: str) -> None:
        self._phone, self._before, self._target, self._option = phone, before, target, option
        self._seen: dict[str, None] = {}

    def make(self) -> str | None:
        phone, before = self._phone, self._before
        phone.until(lambda now: self._is_open(now) or None)
        if (picker := dates.new_picker(before, phone.tree)) is not None:
            dates.set_in_opened(phone, before, picker, wanted := _wanted(self._option))
            return self._read_date(wanted)
        if wheels := _new_wheels(before, phone.tree):
            if len(wheels) > 1:
                raise Refused(f"it has opened {len(wheels)} wheels; set each by a step of its own")
            turn_to(phone, wheels[0], self._option)
            popups.close(phone, before, _new_wheels(before, phone.tree)[0])
            return self._read()
        return self._press_option()

    def _is_open(self, now: Tree) -> bool:
        listed = popups.new_list(self._before, now) is not None
        return listed or _has_picker(self._before, now) or self.offered(now) is not None

    def offered(self, tree: Tree, within: int | None = None) -> int | None:
        """The one node that says the option."""
        nodes = popups.new_nodes(self._before, tree) if within is None else subtree(tree, within)
        own = set(app_nodes(tree))
        texts = {at: words_of(tree.nodes[at]) for at in nodes if at in own}
        self._seen |= dict.fromkeys(filter(None, texts.values()))
        found: list[int] = []
        for index, text in texts.items():
            is_its_text = bool(found) and index in subtree(tree, found[-1])
            if same(text, self._option) and not is_its_text and geometry.shows_enough(tree, index):
                found.append(index)
        if len(found) > 1:
            raise Refused(f'{len(found)} options say "{self._option}"')
        return found[0] if found else None

    def _press_option(self) -> str | None:
        phone, before = self._phone, self._before
        index = self.offered(phone.tree)
        if index is None and (scroller := popups.new_list(before, phone.tree)) is not None:
            index = popups.scroll_for(phone, scroller, self.offered)
        if index is None:
            seen = shorten(", ".join(self._seen), 300) or "nothing new"
            raise Refused(f'it offers no "{self._option}"; it showed {seen}')
        opened = phone.tree
        phone.press(opened, index)
        if (staying := self._still_offered(opened, index)) is None:
            return self._read()
        if popups.confirm_button(before, opened) is not None:
            popups.close(phone, before, staying)
            if not phone.until(lambda _: self._still_offered(opened, index) is None or None):
                raise Refused("the choice was confirmed, but its list stays open")
            return self._read()
        if not _is_ticked(phone.tree, staying):
            raise Refused(f'"{self._option}" was tapped, but is not marked as chosen')
        return self._option

    def _still_offered(self, opened: Tree, option: int) -> int | None:
        """A select may come to show its choice just where the option was, but not the others."""
        now, node = self._phone.tree, opened.nodes[option]
        index = in_the_same_place(node, now)
        if index is None or words_of(now.nodes[index]) != words_of(node):
            return None
        if not box_of(node).clip(box_of(self._before.nodes[self._target])).area:
            return index
        others = set(map(words_of, opened.nodes)) - set(map(words_of, (node, *self._before.nodes)))
        return None if others.isdisjoint(map(words_of, now.nodes)) else index

    def _shown(self) -> list[str]:
        def find(now: Tree) -> int | None:
            if _has_dialog(self._before, now):
                return None
            node = self._before.nodes[self._target]
            # Once its text has changed, a twin would be taken for it.
            alone = len(lookalikes(self._before, node)) == 1 or not words_of(node)
            again = find_again(self._before, self._target, now) if alone else None
            return in_the_same_place(node, now) if again is None else again

        if (index := self._phone.until(find)) is not None:
            return _texts(self._phone.tree, index)
        if _has_picker(self._before, self._phone.tree):
            raise Refused("the picker stays open, and has no button that keeps the choice")
        return []

    def _read(self) -> str | None:
        return "\n".join(shown) if (shown := self._shown()) else None

    def _read_date(self, wanted: Parts) -> str | None:
        """It may leave out the year. One that shows no date reads as empty."""
        if not (shown := self._shown()):
            return None
        dated = {text: readings for text in shown if (readings := pickers.readings_of(text))}
        every = [parts for readings in dated.values() for parts in readings]
        said = {name for parts in every for name in parts if name in wanted}
        fitting = (p for p in every if all(wanted.get(name, p[name]) == p[name] for name in p))
        right = said and said <= {name for parts in fitting for name in parts}
        return self._option if right else "\n".join(dated)


def _wanted(text: str) -> Parts:
    if parts := pickers.parts_of(text):
        return parts
    raise Refused(ambiguity(text) if moments(text) else f'"{text}" is no date and no time')


def _texts(tree: Tree, index: int) -> list[str]:
    nodes = (tree.nodes[below] for below in subtree(tree, index))
    return [text for node in nodes for text in (node.name, node.text, node.value) if text] or [""]


def _is_ticked(tree: Tree, option: int) -> bool:
    row = next((at for at in path_to_root(tree, option) if tree.nodes[at].clickable), option)
    nodes = (tree.nodes[index] for index in subtree(tree, row))
    return any(n.state.checked or n.state.selected or "checkmark" in (n.key, n.name) for n in nodes)


def _new_wheels(before: Tree, now: Tree) -> list[int]:
    new = set(popups.new_nodes(before, now))
    wheels = pickers.pickers_in(now, WHEEL)
    more = len(wheels) > len(pickers.pickers_in(before, WHEEL)) or _has_dialog(before, now)
    return [index for index in wheels if index in new and more]


def _has_picker(before: Tree, now: Tree) -> bool:
    return dates.new_picker(before, now) is not None or bool(_new_wheels(before, now))


def _has_dialog(before: Tree, now: Tree) -> bool:
    return has_dialog(now) and not has_dialog(before)
