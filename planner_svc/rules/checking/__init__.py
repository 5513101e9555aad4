"""Compiles assertion sentences and goals, and locates the element that a check is about."""
