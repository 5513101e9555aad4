"""What a run is to do: its options, its chosen cases, and where they run."""
