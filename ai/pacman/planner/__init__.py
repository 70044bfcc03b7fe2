"""Pac-Man players that search ahead. docs/pacman-planner.md explains them."""
