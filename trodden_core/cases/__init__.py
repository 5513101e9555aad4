"""Helpers for a test case: its steps, variables, priority and baselines."""
