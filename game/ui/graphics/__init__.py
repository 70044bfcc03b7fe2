"""Colours, shapes, text and boards. Nothing here needs a window."""
