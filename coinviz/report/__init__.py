"""The numbers of a lesson, as tables and as text."""
