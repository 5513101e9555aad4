"""A run's reports: report.json, junit.xml, report.md and report.html."""
