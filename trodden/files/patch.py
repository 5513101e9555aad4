"""Changes a YAML document line by line, so that its comments and layout stay as they are.

Not ruamel.yaml, which lays the whole file out anew and drops the comments after a removed item.
"""

from itertools import zip_longest

from trodden.files.document import Document
from trodden.files.emit import Plain, entry_lines, indent, item_lines, lines_of
from trodden.files.nodes import List, Map, Node
from trodden_core.text.alignment import align


def patch(document: Document, old: dict[str, Plain], new: dict[str, Plain]) -> str:
    """The document, which means `old`, edited to mean `new`."""
    editor = _Editor(document)
    return editor.text() if editor.change(document.root, old, new) else rewrite(document, new)


def rewrite(document: Document, new: dict[str, Plain]) -> str:
    """For a layout that cannot be patched: only the comments are kept, at the top."""
    return "".join(line + "\n" for line in [*document.comments().values(), *lines_of(new)])


class _Editor:
    def __init__(self, document: Document) -> None:
        self._original = document.text.removesuffix("\n").split("\n")
        self._comments = document.comments()
        self._lines = {number: [line] for number, line in enumerate(self._original, start=1)}
        self._added: dict[int, list[str]] = {}
        """By the line that they follow."""

    def text(self) -> str:
        return "".join(
            line + "\n"
            for number in range(len(self._original) + 1)
            for line in self._lines.get(number, []) + self._added.get(number, [])
        )

    def change(self, node: Node, old: Plain, new: Plain) -> bool:
        """False if the node has to be replaced whole."""
        if old == new:
            return True
        if isinstance(node, Map) and isinstance(old, dict) and isinstance(new, dict):
            return not node.flow and self._change_map(node, old, new)
        if isinstance(node, List) and isinstance(old, list) and isinstance(new, list) and new:
            return not node.flow and self._change_list(node, old, new)
        return False

    def _change_map(self, node: Map, old: dict[str, Plain], new: dict[str, Plain]) -> bool:
        entries = node.by_key("a script")
        # The first key may share its line with a list's dash, so it has to stay the first.
        if node.column and (next(iter(entries)) not in new or next(iter(new)) not in entries):
            return False
        after = node.line - 1
        for name in dict.fromkeys([*new, *old]):
            if name not in entries:
                if old.get(name) != new.get(name):
                    self._add(after, node.column, entry_lines(name, new[name]))
                continue
            key, value = entries[name]
            after = max(key.line, value.last_line)
            if name not in new:
                self._replace(key.line, after, key.column, [])
            elif not self.change(value, old.get(name), new[name]):
                self._replace(key.line, after, key.column, entry_lines(name, new[name]))
        return True

    def _change_list(self, node: List, old: list[Plain], new: list[Plain]) -> bool:
        after = node.line - 1
        for was, now in _pair_up(old, new):
            if was is None:
                assert now is not None
                self._add(after, node.column, item_lines(new[now]))
                continue
            item = node.entries[was]
            after = item.last_line
            if now is None:
                self._replace(item.line, after, node.column, [])
            elif not self.change(item, old[was], new[now]):
                self._replace(item.line, after, node.column, item_lines(new[now]))
        return True

    def _add(self, after: int, column: int, lines: list[str]) -> None:
        self._added.setdefault(after, []).extend(indent(lines, column))

    def _replace(self, first: int, last: int, column: int, lines: list[str]) -> None:
        lines = indent(lines, column)
        comments = {n: self._comments[n] for n in range(first, last + 1) if n in self._comments}
        if lines:
            lines[0] = self._original[first - 1][:column] + lines[0][column:]
            if first in comments:
                lines[0] += "  " + comments.pop(first)
        self._lines |= {number: [] for number in range(first, last + 1)}
        self._lines[first] = indent(list(comments.values()), column) + lines


def _pair_up(old: list[Plain], new: list[Plain]) -> list[tuple[int | None, int | None]]:
    """Indexes into both lists, in order. Items that open with the same entry are the same item."""
    stretches = align([*map(_opening, old)], [*map(_opening, new)])
    return [pair for _, was, now in stretches for pair in zip_longest(was, now)]


def _opening(item: Plain) -> str:
    return repr(next(iter(item.items()), "") if isinstance(item, dict) else item)
