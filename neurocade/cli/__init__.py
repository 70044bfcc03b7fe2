"""The command line, which wires `game` to `ai`."""
