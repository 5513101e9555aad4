"""Steps beside the UI: requests, commands, computed values and the browser's network."""
