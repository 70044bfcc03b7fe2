"""Neurocade: Pac-Man and Snake, with an AI that can take the controls."""

__version__ = "0.1.0"
