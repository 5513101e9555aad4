"""Measures OCR and visual location on saved Android screens, with each one's tree as the truth.

Text: the tree is hidden, and each short text that it held is asserted on what OCR reads.
Looks: each icon button is sought on a smaller, lossy copy of its screenshot, and again with
itself taken away. Prints one JSON line.
"""

import argparse
import io
import json
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from PIL import Image

from device_agent.android.dump import parse_dump
from executor_svc.checks.text import read_page
from perception_svc.locating.appearance import lookalike
from perception_svc.pixels.gap_filling import fill_gaps
from perception_svc.pixels.pictograms import read_pictogram
from perception_svc.pixels.screenshot import Screenshot, ScreenshotError
from perception_svc.screen import perceive
from perception_svc.texts import has_word
from trodden_core.cases.values import Values
from trodden_core.screens.geometry import Box
from trodden_core.v1 import check_pb2, tree_pb2
from trodden_core.v1.screen_pb2 import Element, Gap, Screen

LONGEST_TEXT = 30
SHRUNK = 0.6


def score_text(tree: tree_pb2.Tree, plain: Screen, picture: bytes, counts: Counter[str]) -> float:
    """Returns the CPU seconds that the whole screen took."""
    whole = Gap(kind=Gap.KIND_SURFACE, bounds=Box(0, 0, plain.width, plain.height).rect())
    bare = Screen(platform=plain.platform, width=plain.width, height=plain.height, gaps=[whole])
    if plain.HasField("dialog"):
        bare.dialog.SetInParent()
    started = time.process_time()
    seen = fill_gaps(bare, picture)
    seconds = time.process_time() - started
    for node in tree.nodes:
        text = node.text
        if text not in plain.lines or len(text) > LONGEST_TEXT:
            continue
        if node.role == tree_pb2.ROLE_SWITCH or not (has_word(text) or text.isdigit()):
            continue
        counts["texts"] += 1
        counts["found"] += _holds(text, check_pb2.TEXT_MODE_CONTAIN, seen)
        counts["taken_for_absent"] += _holds(text, check_pb2.TEXT_MODE_ABSENT, seen)
        if digits := re.findall(r"\d", text):
            box = Box.of(node.bounds)
            read = [e for e in seen.elements if e.label and box.has_centre_of(Box.of(e.bounds))]
            sure = bool(read) and not any(each.unsure for each in read)
            misread = re.findall(r"\d", "".join(each.label for each in read)) != digits
            counts["with_digits"] += 1
            counts["digits_wrong_and_sure"] += sure and misread
    return seconds


def _holds(text: str, mode: check_pb2.TextMode.ValueType, screen: Screen) -> bool:
    check = check_pb2.Check.Text(value=text.replace("${", "$${"), mode=mode)
    return read_page(check, screen, Values([])).held


def score_looks(plain: Screen, picture: bytes, counts: Counter[str]) -> None:
    icons = [e for e in plain.elements if e.interactive and (e.icon_hint or not e.label)]
    boxes = [Box.of(each.bounds) for each in icons if each.role == tree_pb2.ROLE_BUTTON]
    boxes = [box for box in boxes if box.width < 2 * box.height < 4 * box.width < 2 * plain.width]
    if not boxes:
        return
    image, smaller = Image.open(io.BytesIO(picture)).convert("RGB"), io.BytesIO()
    image.resize([round(side * SHRUNK) for side in image.size]).save(smaller, "JPEG", quality=70)
    shots = (Screenshot.of(each, plain) for each in (picture, smaller.getvalue()))
    old, new = (
        [Element(look=read_pictogram(shot.crop(box)).look) for box in boxes] for shot in shots
    )
    everywhere = range(len(old))
    for position, element in enumerate(old):
        if element.look and lookalike(element.look, old, everywhere) == position:
            found = lookalike(element.look, new, everywhere)
            others = (other for other in everywhere if other != position)
            counts["looks"] += 1
            counts["found_again"] += found == position
            counts["found_another"] += found not in (position, None)
            counts["found_when_gone"] += lookalike(element.look, new, others) is not None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pixels", description=__doc__)
    parser.add_argument("screenshots", nargs="+", type=Path, help="each beside its NAME.xml")
    parser.add_argument("--text-every", type=int, default=1, help="read every Nth screen's text")
    options = parser.parse_args()
    counts, seconds = Counter[str](), []
    for number, path in enumerate(options.screenshots):
        tree = parse_dump(path.with_suffix(".xml").read_bytes())
        plain = perceive(tree)
        try:
            score_looks(plain, path.read_bytes(), counts)
            if number % options.text_every == 0:
                seconds.append(score_text(tree, plain, path.read_bytes(), counts))
        except ScreenshotError:
            counts["unusable"] += 1
    median = round(statistics.median(seconds), 2) if seconds else None
    print(json.dumps({"screens_read": len(seconds), "cpu_seconds_a_screen": median, **counts}))


if __name__ == "__main__":
    main()
