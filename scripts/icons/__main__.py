"""Rebuilds the icon classifier's weights and notice: `python -m scripts.icons CACHE_FOLDER`.

It needs npm and the packages of `requirements.txt` beside this file.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from perception_svc.icons import glyphs, network
from perception_svc.icons.glyphs import Pixels
from scripts.icons import sources
from scripts.icons.dataset import CLASSES, lessons, training_sets

_PACKAGE = Path(glyphs.__file__).parent
_NOTICE = """\
weights.npz was trained on pictures drawn from the icon sets and fonts below, which were recoloured,
scaled and distorted for that. It holds none of the pictures. Each is used under the licence that
its npm package states. Sets marked * were used only to test the result.

"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="keeps packages and glyphs; empty it after edits")
    parser.add_argument("--epochs", type=int, default=3)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    learning = _cached(options.cache, training_sets(), testing=False)
    testing = _cached(options.cache, sources.SETS["held_out"], testing=True)

    from scripts.icons.training import train

    weights = train(*learning, options.epochs)
    np.savez_compressed(
        _PACKAGE / "weights.npz",
        allow_pickle=False,
        version=np.array(network.VERSION),
        meanings=np.array(sources.MEANINGS),
        **weights,
    )
    (_PACKAGE / "NOTICE").write_text(_NOTICE + _credits(options.cache))
    _report({name: array.astype(np.float32) for name, array in weights.items()}, *testing)


def _cached(cache: Path, sets: list[str], *, testing: bool) -> tuple[Pixels, Pixels]:
    path = cache / ("testing.npz" if testing else "training.npz")
    if not path.exists():
        np.savez(path, *lessons(cache, sets, testing=testing))
    shapes, labels = np.load(path).values()
    print(f"{path.name}: {len(labels):,} glyphs", flush=True)
    return shapes, labels


def _credits(cache: Path) -> str:
    entries = []
    for name, version in sources.SETS["icons"].items():
        about = sources.about(cache, name)
        author, licence = about["author"], about["license"]
        mark = " *" if name in sources.SETS["held_out"] else ""
        entries.append(
            f"{about['name']}{mark}, by {author['name']} (@iconify-json/{name} {version})\n"
            f"    {licence['spdx']}  {licence.get('url') or author.get('url', '')}\n"
        )
    for name, version in sources.SETS["fonts"].items():
        about = sources.about_font(cache, name)
        entries.append(
            f"{about['family']}, {about['license']['attribution']} (@fontsource/{name} {version})\n"
            f"    {about['license']['type']}  {about['license']['url']}\n"
        )
    return "".join(entries)


def _report(weights: dict[str, Pixels], shapes: Pixels, labels: Pixels) -> None:
    odds = np.stack([network.probabilities(weights, shape) for shape in shapes])[:, :-1]
    known, right = labels < len(CLASSES) - 1, odds.argmax(axis=1) == labels
    print(f"held-out sets: {known.sum():,} icons with a meaning, {(~known).sum():,} without")
    for threshold in (0.5, 0.6, 0.7, 0.8, 0.9):
        hinted = odds.max(axis=1) >= threshold
        print(
            f"threshold {threshold}: precision {right[hinted].mean():.3f}, "
            f"coverage {(right & hinted)[known].mean():.3f}, "
            f"hints to icons without a meaning {hinted[~known].mean():.3f}"
        )


main()
