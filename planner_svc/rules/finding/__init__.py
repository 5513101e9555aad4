"""Which element a description means."""
