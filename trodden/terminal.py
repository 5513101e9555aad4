"""Prints to the terminal. Text from apps and files is shown, never interpreted."""

import os
import re
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from trodden.errors import InputError

Part = str | tuple[str, str]
"""A text, or a text and its style."""

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_SHOWN_PROBLEMS = 50
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has gone, such as `head`, must not cost the run its report."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


class Terminal:
    def __init__(self, *, stderr: bool = False) -> None:
        self._console = _Console(stderr=stderr, soft_wrap=True, highlight=False)

    def line(self, *parts: Part, indent: int = 0) -> None:
        text = Text(" " * indent)
        for part in parts:
            words, style = (part, "") if isinstance(part, str) else part
            text.append(_CONTROLS.sub(_visible, words), style)
        self._console.print(text)

    def diff(self, diff: str, indent: int = 0) -> None:
        for line in diff.removesuffix("\n").split("\n") if diff else ():
            self.line((line, _DIFF_STYLES.get(line[:1], "")), indent=indent)


def _visible(control: re.Match[str]) -> str:
    return " " if control[0].isspace() else ascii(control[0])[1:-1]


def print_exact_steps(out: Terminal, steps: Iterable[str]) -> None:
    if lines := "\n".join(steps).splitlines():
        out.line(("exact steps that may fit:", "dim"), indent=2)
    for line in lines:
        out.line(line, indent=2)


def show_problems(error: InputError) -> None:
    terminal = Terminal(stderr=True)
    for problem in error.problems[:_SHOWN_PROBLEMS]:
        terminal.line(("error: ", "bold red"), problem)
    if (more := len(error.problems) - _SHOWN_PROBLEMS) > 0:
        terminal.line(f"… and {more} more")
