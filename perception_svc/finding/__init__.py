"""Finds an element on a screen: by its selector, or again after a redesign."""
