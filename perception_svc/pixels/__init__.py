"""Reads screenshots: OCR, icons and canvases. Import these modules on use, as they load slowly."""
