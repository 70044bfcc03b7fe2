"""Pac-Man: levels, state, rules, view and drawing."""
