"""Dialogs that interrupt a test, and how to be rid of them without harm."""
