"""Drives web apps in Chromium. The scripts that run inside each page are in `page/`."""
