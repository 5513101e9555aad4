"""The device pool under load, with its processes killed at random."""
