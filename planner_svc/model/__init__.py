"""The planners that ask a language model, which may answer only from a list of choices."""
