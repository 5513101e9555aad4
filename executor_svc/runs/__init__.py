"""A run's life around its steps: queued, given a device, followed, recovered and forgotten."""
