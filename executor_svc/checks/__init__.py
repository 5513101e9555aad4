"""Assertions: the only thing that can pass a case."""
