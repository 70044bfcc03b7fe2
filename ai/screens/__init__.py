"""Screens that know about agents, built on game/ui."""
