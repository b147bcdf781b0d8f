"""Frames in, files out. Nothing here knows about coins."""
