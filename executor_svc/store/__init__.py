"""What the executor keeps: runs, the pool and plans in SQL, and artifacts as files."""
