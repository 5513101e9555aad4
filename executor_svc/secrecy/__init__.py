"""Finds and masks secrets that the case does not mark, in fields, OCR text and pictures."""
