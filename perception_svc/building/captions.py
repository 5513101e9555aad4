"""Finds the values that have a caption."""

import re

from perception_svc.building.region_tree import Area, Contents
from perception_svc.texts import has_word

_CAPTIONED = re.compile(r"([^:：]{1,40})(?::\s+|：\s*|:$)(.*)")


def find_values(contents: Contents) -> list[Area]:
    found = []
    for at, line in enumerate(contents.lines):
        if not (match := _CAPTIONED.fullmatch(line.text)) or not has_word(match[1]):
            continue
        first, text, own = line.views[0], match[2], at
        if not text and at + 1 < len(contents.lines):
            text, own = contents.lines[at + 1].text, at + 1
            if not first.box.level_with(contents.lines[own].views[0].box):
                continue
        last = contents.lines[own].views[-1]
        value = Area("value", first.order, last.end, last.box, [match[1].strip()], text=text)
        value.lines = own, own + 1
        found.append(value)
    return found
