"""How a tester's words are read, before any screen is looked at."""
