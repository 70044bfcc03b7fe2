"""The window: scenes, input, drawing and sound."""
