"""Runs a suite through an executor, and keeps what comes of it."""
