"""Thinking ahead: a network plays its own moves out in its head before it makes them."""
