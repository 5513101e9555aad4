"""Reads English and Chinese sentences with the lexicon's help."""
