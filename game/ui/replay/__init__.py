"""Showing recordings, in the window and as clips."""
