"""The app under test during a run: its screen, its OCR, its history and the evidence."""
