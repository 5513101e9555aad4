"""Finds secrets that nothing marks as such."""
