"""Finds passwords and other secrets in text, and hides them."""
