"""Helpers for screens and screenshots: boxes, comparison, masking and video."""
