"""The shapes that tosses come in, one to a file.

A layout's `guesses` are the keys under which a table would fit it, and its `read` reads them.
"""
