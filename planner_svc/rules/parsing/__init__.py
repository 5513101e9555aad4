"""Parses a tester's intent into clauses, targets and values."""
