case: Compare two revisions
goal: Open the history of the Office Hours page and compare its two revisions; the comparison should show both "9:00 to 17:00" and "8:00 to 15:00"
