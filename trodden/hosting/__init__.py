"""Puts the four services together: inside a command, or each as a process."""
