"""Trains the network, and writes it in the form that `perception_svc.icons.network` runs."""

from itertools import pairwise

import numpy as np
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from perception_svc.icons.glyphs import Pixels
from perception_svc.icons.network import STRIDES

_CHANNELS = (2, 24, 48, 48, 96)
_HIDDEN = 192
_BATCH = 128


def train(glyphs: Pixels, labels: Pixels, epochs: int) -> dict[str, Pixels]:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = _network(int(labels.max()) + 1).to(memory_format=torch.channels_last)
    inputs, answers = torch.from_numpy(glyphs), torch.from_numpy(labels)
    batches = len(inputs) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, epochs * batches, pct_start=0.15)
    for epoch in range(epochs):
        total = 0.0
        for batch in torch.randperm(len(inputs))[: batches * _BATCH].view(batches, _BATCH):
            scores = network(_jittered(inputs[batch].float() / 255))
            loss = nn.functional.cross_entropy(scores, answers[batch], label_smoothing=0.03)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            pace.step()
            total += loss.item()
        print(f"epoch {epoch + 1} of {epochs}: loss {total / batches:.3f}", flush=True)
    return _weights(network.eval())


def _network(classes: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for (before, after), stride in zip(pairwise(_CHANNELS), STRIDES, strict=True):
        size = 5 if not layers else 3
        convolution = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]
    # A convolution as large as its input is a dense layer.
    layers += [nn.Conv2d(after, _HIDDEN, 4, bias=False), nn.BatchNorm2d(_HIDDEN), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.15), nn.Linear(_HIDDEN, classes))


def _jittered(glyphs: torch.Tensor) -> torch.Tensor:
    moves = torch.eye(2, 3) + torch.randn(len(glyphs), 2, 3) * 0.035
    grid = nn.functional.affine_grid(moves, list(glyphs.shape), align_corners=False)
    moved = nn.functional.grid_sample(glyphs, grid, align_corners=False)
    return moved.contiguous(memory_format=torch.channels_last)


def _weights(network: nn.Sequential) -> dict[str, Pixels]:
    layers = [
        fuse_conv_bn_eval(layer, following)
        for layer, following in pairwise(network)
        if isinstance(layer, nn.Conv2d)
    ]
    return {
        f"{part}{number}": getattr(layer, part).detach().contiguous().numpy().astype(np.float16)
        for number, layer in enumerate([*layers, network[-1]])
        for part in ("weight", "bias")
    }
