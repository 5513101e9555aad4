"""Checks what a run depends on, and tries a driver on the user's own device."""
