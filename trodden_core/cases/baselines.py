"""How the baselines of visual checks are named, on disk and among a job's files."""

from trodden_core.v1.check_pb2 import Check

THRESHOLD = 0.85
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
PREFIX = "baseline:"
"""Starts the name of a job's file that is for the executor to read, and not for a device."""


def threshold(check: Check) -> float:
    return check.visual.threshold or THRESHOLD


def variant(baseline: str, platform: str, size: str) -> str:
    """Of "shots/cart.png", "shots/cart.web-390x844.png"."""
    return f"{baseline.rpartition('.')[0]}.{platform}-{size}.png"
