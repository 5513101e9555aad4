"""The rungs that ask a language model. Every answer is one of the choices that it was given."""
