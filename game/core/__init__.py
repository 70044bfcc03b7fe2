"""What both games are built on: compiled kernels, records, randomness, settings and files."""
