"""Reads real Android dumps that hold several windows."""
