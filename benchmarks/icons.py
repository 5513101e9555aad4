"""Scores icon hints on saved screens: `python -m benchmarks.icons LABELS [--sheet FILE]`.

LABELS has one JSON object a line: `screenshot`, a path from that file's folder; `box`, a control's
left, top, right and bottom in the screenshot's pixels; and `meaning`, which is null for a picture
that has none of the classifier's meanings. A hint for such a picture counts as wrong. An optional
`part` groups the figures. The classifier sees nothing but the pixels in the box.
"""

import argparse
import json
import time
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw

from perception_svc.icons.hints import MEANINGS, icon_hints
from perception_svc.pixels.screenshot import Pixels, decode

_CELL, _COLUMNS = 96, 12

Outcome = tuple[Pixels, str | None, str | None]
"""A crop, its meaning and its hint."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--sheet", type=Path, help="draw the misses into this picture")
    options = parser.parse_args()
    parts: dict[str, list[Outcome]] = defaultdict(list)
    seconds = 0.0
    for number, line in enumerate(options.labels.read_text().splitlines(), start=1):
        label = json.loads(line)
        if label["meaning"] not in (None, *MEANINGS):
            parser.error(f"{options.labels}:{number}: {label['meaning']} is not a known meaning")
        left, top, right, bottom = label["box"]
        crop = _screenshot(options.labels.parent / label["screenshot"])[top:bottom, left:right]
        started = time.process_time()
        (hint,) = icon_hints([crop])
        seconds += time.process_time() - started
        parts[label.get("part", "all")].append((crop.copy(), label["meaning"], hint))
    for name, outcomes in parts.items():
        print(f"{name}: {_figures(outcomes)}")
    every = [outcome for outcomes in parts.values() for outcome in outcomes]
    print(f"CPU time: {seconds / len(every) * 1000:.1f} ms a control")
    if options.sheet:
        _sheet([outcome for outcome in every if outcome[1] != outcome[2]]).save(options.sheet)


@lru_cache(maxsize=1)
def _screenshot(path: Path) -> Pixels:
    return decode(path.read_bytes())


def _figures(outcomes: list[Outcome]) -> str:
    known = sum(meaning is not None for _, meaning, _ in outcomes)
    hints = sum(hint is not None for _, _, hint in outcomes)
    right = sum(hint is not None and hint == meaning for _, meaning, hint in outcomes)
    return (
        f"{len(outcomes)} controls; precision {right} of {hints} ({right / (hints or 1):.1%}); "
        f"coverage {right} of {known} ({right / (known or 1):.1%})"
    )


def _sheet(misses: list[Outcome]) -> Image.Image:
    step = _CELL + 28
    sheet = Image.new("RGB", (_COLUMNS * step, (len(misses) // _COLUMNS + 1) * step), "white")
    for number, (crop, meaning, hint) in enumerate(misses):
        x, y = number % _COLUMNS * step, number // _COLUMNS * step
        picture = Image.fromarray(crop)
        picture.thumbnail((_CELL, _CELL))
        sheet.paste(picture, (x, y + 14))
        ImageDraw.Draw(sheet).text((x, y), f"{meaning}: {hint}", "black")
    return sheet


if __name__ == "__main__":
    main()
