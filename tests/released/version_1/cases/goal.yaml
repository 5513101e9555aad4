case: One sentence
goal: Type "0042" into Card, then tap Sign in, and check that the page contains "Shelf"
