"""Carrying out one step: by its script, by healing it, or by planning it."""
