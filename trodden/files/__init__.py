"""The files that people write and keep: cases, data, scripts and dialog rules."""
