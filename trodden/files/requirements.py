"""Splits a requirements document, in Markdown or plain text, into single requirements."""

import re
from dataclasses import dataclass
from pathlib import Path

from trodden.errors import InputError
from trodden.files.limits import MAX_REQUIREMENT_LENGTH, MAX_REQUIREMENTS
from trodden.files.text import UTF_8, read_text, require_plain

_NOT_TEXT = (".doc", ".docx", ".pdf", ".odt", ".rtf", ".pages", ".xls", ".xlsx")
_HEADING = re.compile(r"#{1,6}\s+(.*)")
_ITEM = re.compile(r"(?:[-*+•]\s+|\(?\d+(?:\.\d+)*[.)）]\s+|\d+[、．]|[（(]\d+[)）])\s*(?:\[.\] )?")
_BULLET = re.compile(r"[-*+•]\s")
_RULE = re.compile(r"[-=_*|:\s]{3,}")
_PRIORITY = re.compile(r"[\[(（【]?(?<![A-Za-z0-9])(P[012])(?![A-Za-z0-9])[\])）】:：]?")


@dataclass
class Requirement:
    line: int
    heading: str
    text: str

    @property
    def priority(self) -> str:
        found = _PRIORITY.search(self.text) or _PRIORITY.search(self.heading)
        return found[1] if found else ""

    @property
    def words(self) -> str:
        return " ".join(_PRIORITY.sub(" ", self.text).replace("**", "").split())


def read_requirements(path: Path, encoding: str = UTF_8) -> list[Requirement]:
    """A paragraph, a list item with what is indented under it, or a table's row is one."""
    if path.suffix.lower() in _NOT_TEXT:
        raise InputError("only text can be read; save it as Markdown or plain text", path)
    whole = read_text(path, encoding).text
    require_plain(whole, path)
    lines = whole.split("\n")
    found: list[Requirement] = []
    heading, continues, fenced = "", False, False
    for number, (line, after) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        text, indented = line.strip(), line[:1].isspace()
        fenced ^= text.startswith("```")
        underlined = bool(_RULE.fullmatch(after.strip())) and not _BULLET.match(text)
        if fenced or not text or text.startswith("```") or _RULE.fullmatch(text):
            continues = False
        elif text.startswith("|"):
            if not underlined:
                found.append(Requirement(number, heading, "; ".join(text.strip("| ").split("|"))))
        elif title := _HEADING.fullmatch(text) or (underlined and re.fullmatch("(.*)", text)):
            heading, continues = title[1].rstrip("# \t"), False
        elif continues and (indented or not _ITEM.match(text)):
            found[-1].text += f" {text}"
        else:
            item = _ITEM.match(text)
            found.append(Requirement(number, heading, text[item.end() if item else 0 :]))
            continues = True
        if len(found) > MAX_REQUIREMENTS:
            cause = f"more requirements than the limit of {MAX_REQUIREMENTS}; split the document"
            raise InputError(cause, path, number)
        if found and len(found[-1].text) > MAX_REQUIREMENT_LENGTH:
            cause = f"a paragraph is longer than the limit of {MAX_REQUIREMENT_LENGTH:,} characters"
            raise InputError(cause, path, found[-1].line)
    if not found:
        raise InputError("it holds no requirement", path)
    return found
