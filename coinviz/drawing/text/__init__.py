"""Fonts, and text that is measured and laid out in them."""
