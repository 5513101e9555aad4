"""Which steps are taken, and how often: branches, loops, optional steps and readings."""
