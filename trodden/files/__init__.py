"""Reads and writes users' files: cases, sub-flows, data, scripts and the project file."""
