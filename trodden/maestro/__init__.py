"""Turns Maestro flows into cases and sub-flows with exact steps."""
