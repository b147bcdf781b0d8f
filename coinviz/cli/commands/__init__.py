"""A module for each command, whose `run` takes the parsed options and returns the exit status.

Only the one that is asked for is imported, so a command loads only the libraries that it uses.
"""
