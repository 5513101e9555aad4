"""The planner service: an intent and a screen in, one action out."""
