"""The window. Each package imports only those below it: see the layers in pyproject.toml."""
