"""The manual's pages, and the examples and tables in them."""

import re
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PATHS = {path.name: path for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])}
PAGES = {name: path.read_text(encoding="utf-8") for name, path in PATHS.items()}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.S | re.M)


class Example(NamedTuple):
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


EXAMPLES = [
    Example(name, page.count("\n", 0, block.start()) + 1, block[1], dedent(block[2]))
    for name, page in PAGES.items()
    for block in FENCED.finditer(page)
]


def section(page, heading):
    return re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", PAGES[page], re.S | re.M)[1]


def wordings(page, heading):
    """What the section's table quotes as code, outside its first column."""
    cells = re.findall(r"^\|[^|]*\|(.*)\|$", section(page, heading), re.M)
    found = re.findall("`(.*?)`", " ".join(cells))
    assert found
    return found
