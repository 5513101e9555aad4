"""Fills a tree's gaps from a screenshot. Its modules import heavy libraries: load them on use."""
