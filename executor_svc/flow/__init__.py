"""Control flow in a case: branches, loops, optional steps and values read from the screen."""
