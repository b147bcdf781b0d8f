"""Snippets, the classroom player and the gallery."""
