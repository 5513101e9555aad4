"""Locates elements: writes selectors, matches them, and heals them after a redesign."""
