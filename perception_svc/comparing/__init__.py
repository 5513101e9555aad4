"""Compares a screen, or one element of it, with a baseline."""

from perception_svc.comparing.comparison import compare

__all__ = ["compare"]
