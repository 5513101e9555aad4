"""Reads the code of a `javascript` step, and finds its mistakes without running it."""

import json
import os

from trodden.files.nodes import Map, Node
from trodden.files.text import UTF_8, read_text
from trodden_core.text import templates
from trodden_core.v1.beside_pb2 import Command


def read_javascript(node: Node) -> Command:
    """The code is no template: data reaches it only as variables."""
    if isinstance(node, Map):
        file = node.fields('"javascript"', ("file",))["file"]
        code_in(file)
        return Command(javascript_file=templates.escape(file.words("a script").replace("\\", "/")))
    require_syntax(code := node.words('"javascript"'), node)
    return Command(javascript=templates.escape(code))


def code_in(node: Node) -> str:
    """Of the file that it names."""
    path, name = node.file("a script"), node.words("a script")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name too long)
        raise node.error(f"the script {name} is not there")
    require_syntax(code := read_text(path, UTF_8, "save it as UTF-8").text, node, name)
    return code


def require_syntax(code: str, node: Node, name: str = "the JavaScript") -> None:
    import quickjs

    # The whole is parsed before its first statement ends it.
    trial = json.dumps(f"'use strict'; throw null;\n{code}")
    said = quickjs.Context().eval(f"try {{ eval({trial}) }} catch (error) {{ error?.message }}")
    if said:
        raise node.error(f"{name} has a mistake: {said}")
