"""Carries over the commands that run JavaScript, as `javascript` steps."""

import os
import re
from pathlib import Path

from trodden.files.emit import Inline
from trodden.files.javascript import code_in
from trodden.files.nodes import Fields, Node
from trodden.maestro.commands import Command
from trodden.maestro.variables import COPIED, SCRIPT, UNDEFINED, Needs, Step

_PLAINLY_A_PATTERN = re.compile(r"[\\*|]|\.[+?]|\[.*\]")


def eval_script(command: Command) -> list[Step]:
    node = command.options(alone="script")["script"]
    if not (pieces := [each for each in SCRIPT.findall(node.text("a script")) if each.strip()]):
        command.note(node, "evalScript is left out: Maestro runs only what stands in ${…}")
    return [command.scope.javascript(node, piece.strip()) for piece in pieces]


def run_script(command: Command, fields: Fields, folder: Path) -> list[Step]:
    """The script stays where it is, since a copy of one with passwords might be committed.

    `folder` is where the step will be written.
    """
    node, code = fields["file"], code_in(fields["file"])
    scope = command.scope.with_values(command.scope.environment(fields.get("env")))
    path = Path(os.path.relpath(node.file("a script"), folder)).as_posix()
    return [scope.javascript(node, code) | {"javascript": Inline(file=path)}]


def first_copy(flows: list[Needs], node: Node) -> list[Step]:
    """What a script may test before anything was copied. `flows` are all those of a case."""
    copied = [each.known or "" for needs in flows for each in needs.copied]
    selects = any(COPIED in needs.in_selectors for needs in flows)
    if selects and any(map(_PLAINLY_A_PATTERN.search, copied)):
        raise node.error(f"{COPIED} holds a pattern, and data in a selector is only a text")
    if any(COPIED in needs.tested for needs in flows):
        return [{"set": UNDEFINED, "as": COPIED}]
    if any(needs.pastes for needs in flows) and not copied:
        raise node.error(f"{COPIED} is used, and nothing sets it")
    return []
