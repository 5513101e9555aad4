"""Helpers for the contracts' messages: actions, selectors, enums, results and devices."""
