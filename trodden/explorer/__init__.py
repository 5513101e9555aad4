"""`trodden explore`: walks an app, finds its faults and writes a case for each."""
