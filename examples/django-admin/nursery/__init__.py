"""A plant nursery in Django's admin. `python -m nursery [PORT]` serves it."""
