"""Measurements of Trodden that anyone can repeat."""
