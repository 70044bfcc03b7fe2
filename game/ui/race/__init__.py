"""Two to four controllers on the same seed, side by side."""
