"""The Python calls, a module each, so that one loads only the libraries that it uses."""
