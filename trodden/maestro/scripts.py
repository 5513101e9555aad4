"""Carries over the scripts that only put values into `output`, as steps that keep those values."""

import os
import re

from trodden.errors import InputError
from trodden.files.nodes import Fields, Node
from trodden.files.text import UTF_8, read_text
from trodden.maestro.commands import Command, Step, keeping
from trodden.maestro.javascript import Unsupported, assignments
from trodden.maestro.variables import COPIED, UNDEFINED, Needs, Scope, javascript_error, kept_name

_LOGGING = re.compile(r"""\s*console\.log\((?:[\w\s.,+]|'[^'\\]*'|"[^"\\]*")*\);?\s*""")
_PLAINLY_A_PATTERN = re.compile(r"[\\*|]|\.[+?]|\[.*\]")


def eval_script(command: Command) -> list[Step]:
    node = command.options(alone="script")["script"]
    source = node.words("a script").removeprefix("${").removesuffix("}")
    if _LOGGING.fullmatch(source):
        command.note(node, "console.log is left out")
        return []
    try:
        return _steps(source, command.scope)
    except Unsupported:
        raise javascript_error(node, f"evalScript {source}") from None


def run_script(command: Command, fields: Fields) -> list[Step]:
    node = fields["file"]
    path, name = node.file("a script"), node.words("a script")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name too long)
        raise node.error(f"the script {name} is not there")
    scope = command.scope.with_values(command.scope.environment(fields.get("env")))
    try:
        return _steps(read_text(path, UTF_8).text, scope)
    except (Unsupported, InputError):
        raise javascript_error(node, f"runScript {name}") from None


def _steps(source: str, scope: Scope) -> list[Step]:
    values = [(kept_name(name), scope.evaluate(value)) for name, value in assignments(source)]
    if not all(name and name != COPIED for name, _ in values):
        raise Unsupported
    return [keeping(name, value, scope) for name, value in values]


def first_values(flows: list[Needs], node: Node) -> list[Step]:
    """What a condition may test before anything has set it. `flows` are all those of a case."""
    kept = [each for needs in flows for each in needs.kept]
    read = {name for needs in flows for name in needs.read}
    tested = read & {name for needs in flows for name in needs.tested}
    for name in sorted(read):
        if any(other.startswith(f"{name}_") for other, _ in kept) and name not in dict(kept):
            raise node.error(f"{name} is an object, and only its values are carried over")
        if name not in tested and name not in dict(kept):
            raise node.error(f"{name} is used, and nothing sets it")
    for name, value in kept:
        selects = any(name in needs.in_selectors for needs in flows)
        if selects and _PLAINLY_A_PATTERN.search(value.known or ""):
            raise node.error(f"{name} holds a pattern, and data in a selector is only a text")
    return [{"set": UNDEFINED, "as": name} for name in sorted(tested)]
