"""Scenarios on the demo shop."""
