"""Prepares a run: merges its options, then finds, selects and loads its cases."""
