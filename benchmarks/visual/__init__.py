"""Measures visual assertions on seeded faults and harmless re-renderings, in real Chromium."""
