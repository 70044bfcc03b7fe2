"""The display, input devices, sound, stored files and background jobs."""
