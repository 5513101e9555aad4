"""Reads test data from YAML into nested maps of texts, and overlays one on another."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from trodden.files.document import read_document
from trodden.files.limits import MAX_DEPTH, MAX_NAME_LENGTH, TOO_DEEP
from trodden.files.nodes import List, Map, Node, Scalar
from trodden.files.text import UTF_8

SECRET = "secret:"

Tree = dict[str, "Tree | Scalar"]


def read_tree(node: Node, what: str = '"data"', depth: int = 0) -> Tree:
    if depth > MAX_DEPTH:
        raise node.error(TOO_DEEP)
    tree: Tree = {}
    for key, value in [] if node.missing else node.pairs(what):
        check_name(name := key.words("a key"), key)
        if isinstance(value, List):
            raise value.error(
                f'"{name}" must be a text or a map; quote a text that starts with "["'
            )
        if isinstance(value, Scalar):
            value.text(f'"{name}"')
            tree[name] = value
        elif isinstance(value, Map):
            tree[name] = read_tree(value, f'"{name}"', depth + 1)
    return tree


def check_name(name: str, place: Node) -> None:
    if "{" in name or "}" in name or name.startswith(SECRET):
        raise place.error(f'a name in data cannot hold a brace or start with "{SECRET}"')
    if len(name) > MAX_NAME_LENGTH:
        raise place.error(f"a name is longer than the limit of {MAX_NAME_LENGTH} characters")


def read_data_file(path: Path, encoding: str = UTF_8) -> Tree:
    root = read_document(path, encoding).root
    if root.missing:  # As a failed export leaves it. The cases would quietly use their own data.
        raise root.error('the file is empty; write "name: value" lines, or {} for no data')
    return read_tree(root, "a data file")


def leaves(tree: Tree, above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Scalar]]:
    for key, value in tree.items():
        if isinstance(value, Scalar):
            yield (*above, key), value
        else:
            yield from leaves(value, (*above, key))


def overlay(below: Tree, above: Tree) -> Tree:
    tree = below | above
    for key, value in above.items():
        if isinstance(value, dict) and isinstance(old := below.get(key), dict):
            tree[key] = overlay(old, value)
    return tree


def secrets_among(names: Iterable[str]) -> set[str]:
    return {name.removeprefix(SECRET) for name in names if name.startswith(SECRET)}
