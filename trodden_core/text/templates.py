"""Text with `${name}` placeholders. A literal "${" is written "$${"."""

import re
from collections.abc import Mapping

PLACEHOLDER = re.compile(r"\$\$\{|\$\{([^{}]+)\}")
"""Matches an escaped "${", or a placeholder with its name as group 1."""


def placeholder(name: str) -> str:
    return "${" + name + "}"


def escape(text: str) -> str:
    """A template that renders as exactly this text."""
    return text.replace("${", "$${")


def names(template: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(template) if name]


def render(template: str, values: Mapping[str, str]) -> str:
    """Fill in the placeholders that have a value. Values are never read as templates."""
    if "${" not in template:
        return template

    def fill(match: re.Match[str]) -> str:
        return values.get(match[1], match[0]) if match[1] else "${"

    return PLACEHOLDER.sub(fill, template)
