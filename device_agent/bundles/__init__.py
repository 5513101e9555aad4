"""Turns the exchanges with a phone into a file that its owner can pass on."""
