"""The priorities that a test case may have."""

PRIORITIES = ("P0", "P1", "P2")
"""The most urgent first."""
USUAL = "P1"
"""Of a case that names none."""
