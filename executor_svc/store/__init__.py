"""What the executor keeps between runs, in SQL. Imported on first use."""
