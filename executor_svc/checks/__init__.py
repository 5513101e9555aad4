"""Waits for a step's checks, and reads the screen for the classes that evaluate them."""
