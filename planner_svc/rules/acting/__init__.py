"""What to do next in a step."""
