"""Reads a setting's value from the project file or from an environment variable."""

import os
from collections.abc import Iterator
from pathlib import Path

from trodden.files.cases import read_labels
from trodden.files.hosts import read_host
from trodden.files.nodes import Node, Scalar
from trodden.files.text import encoding_named
from trodden.settings import STORED, Setting


def read_setting(setting: Setting, node: Node, what: str) -> object:
    if setting.name == "labels":
        return tuple(read_labels(node))
    if setting.repeatable:
        return tuple(_read_value(setting, part, what) for part in node.one_or_many())
    return _read_value(setting, node, what)


def _read_value(setting: Setting, node: Node, what: str) -> object:
    if setting.name == "sign_in_hosts":
        return read_host(node, what)
    if setting.name == "encoding":
        return encoding_named(node, what)
    if setting.choices:
        return node.choice(what, {choice: choice for choice in setting.choices})
    if setting.type in (int, float):
        read = node.whole_number if setting.type is int else node.number
        return read(what, setting.ge, setting.le)
    return {Path: node.file, bool: node.flag, str: node.words}[setting.type](what)


def read_environment() -> Iterator[tuple[str, object]]:
    """The name and value of each setting that has its variable set."""
    for setting in STORED.values():
        if not (text := os.environ.get(setting.variable, "").strip()):
            continue
        if setting.repeatable:
            yield setting.name, text.split()
        else:
            what = f"the environment variable {setting.variable}"
            yield setting.name, read_setting(setting, Scalar(None, value=text), what)
