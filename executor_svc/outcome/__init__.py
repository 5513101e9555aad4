"""What came of a run: its verdict, who is to blame, and where its time went."""
