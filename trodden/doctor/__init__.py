"""`trodden doctor`: checks what a run depends on, and tries a driver on the user's device."""
