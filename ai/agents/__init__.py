"""Trained agents: their networks, their files, and the registry that finds them by name."""
