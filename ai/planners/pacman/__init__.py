"""Pac-Man players that search ahead."""
