"""Finds the element on a screen that a tester's description means."""
