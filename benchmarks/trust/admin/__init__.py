"""Scenarios on a real Django admin, behind a proxy that injects the faults."""
