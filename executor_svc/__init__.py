"""The executor service: a case in, a verdict and a script out."""
