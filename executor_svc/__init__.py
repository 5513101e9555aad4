"""The executor service: runs a test case on a device, and returns a verdict and a script."""
