"""Menus that any screen can open: settings, help, high scores and the agent picker."""
