"""The perception service: node trees in, semantic screens and selectors out."""
