"""Matches a recorded script to its case, and records new script steps."""
