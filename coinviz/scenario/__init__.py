"""The validated request, and the YAML that it is read from."""
