"""Whether time and memory grow faster than a screen does."""
