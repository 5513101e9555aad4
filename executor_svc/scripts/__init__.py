"""A script in a run: which of its steps fit the case, and what a new one keeps."""
