"""Runs the icon classifier on pictures of controls, and gives each icon's meaning."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from perception_svc.icons import network
from perception_svc.icons.glyphs import Pixels, glyph, unframed

THRESHOLD = 0.8
"""The least probability that gives a hint. It was chosen on icon sets that were not learnt from."""
_MOST_OBLONG = 4

with np.load(Path(__file__).with_name("weights.npz")) as _file:
    if _file["version"] != network.VERSION:
        raise ImportError("the icon classifier's weights are of another version; rebuild them")
    MEANINGS: tuple[str, ...] = tuple(_file["meanings"].tolist())
    _WEIGHTS = {n: _file[n].astype(np.float32) for n in _file if n.startswith(("weight", "bias"))}


def icon_hints(crops: Sequence[Pixels]) -> list[str | None]:
    """Each crop is all of one control, in RGB, at the screenshot's own resolution."""
    return [_hint(crop) or _hint(unframed(crop)) for crop in crops]


def _hint(crop: Pixels | None) -> str | None:
    if crop is None or max(crop.shape[:2]) > _MOST_OBLONG * min(crop.shape[:2]):
        return None
    if (shape := glyph(np.ascontiguousarray(crop))) is None:
        return None
    # The last class is for everything else.
    odds = network.probabilities(_WEIGHTS, shape)[: len(MEANINGS)]
    return MEANINGS[odds.argmax()] if odds.max() >= THRESHOLD else None
