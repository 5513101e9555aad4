"""Classifies an icon from its picture, or gives no answer if unsure."""
