"""Visual checks: compares a screenshot, or one element of it, with a baseline image."""
