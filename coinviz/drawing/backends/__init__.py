"""Marks as pixels, as vector files, or as a matplotlib Figure."""
