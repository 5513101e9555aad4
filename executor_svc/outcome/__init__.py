"""The result of a run: its verdict, the triage of a failure, and timings."""
