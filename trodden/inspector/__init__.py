"""`trodden inspect`: what Trodden sees on a screen, and what a step would do there."""
