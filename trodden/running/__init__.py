"""Runs a suite through an executor, and saves the scripts and proposals that result."""
