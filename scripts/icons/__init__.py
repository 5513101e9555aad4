"""Rebuilds the icon classifier."""
