"""Turns a step's intent into tasks, and picks the next action for them."""
