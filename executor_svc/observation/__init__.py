"""The open app as a run sees it: its screen, its pixels and the evidence kept."""
