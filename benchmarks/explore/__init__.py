"""Measures what exploration finds in the demo shop, and what it leaves alone in Django admin."""
