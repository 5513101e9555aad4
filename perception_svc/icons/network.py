"""Classifies an icon with a small convolutional network in NumPy. `scripts/icons` trains it."""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from perception_svc.icons.glyphs import Pixels

VERSION = 1
"""Of the weights' file."""
STRIDES = (2, 2, 1, 2)
"""Of its convolutions, which two dense layers follow."""


def probabilities(weights: Mapping[str, Pixels], glyph: Pixels) -> Pixels:
    """Of each class."""
    layers = [(weights[f"weight{n}"], weights[f"bias{n}"]) for n in range(len(STRIDES) + 2)]
    planes = glyph.astype(np.float32) / 255
    for (kernels, bias), stride in zip(layers, STRIDES, strict=False):
        margin = kernels.shape[-1] // 2
        padded = np.pad(planes, ((0, 0), (margin, margin), (margin, margin)))
        windows = sliding_window_view(padded, kernels.shape[1:])[0, ::stride, ::stride]
        sums = np.tensordot(kernels, windows, axes=((1, 2, 3), (2, 3, 4)))
        planes = np.maximum(sums + bias[:, None, None], 0)
    (dense, bias), (last, last_bias) = layers[-2:]
    hidden = np.maximum(dense.reshape(len(bias), -1) @ planes.ravel() + bias, 0)
    scores = last @ hidden + last_bias
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())
