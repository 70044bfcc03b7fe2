"""Battlesnake's protocol, both ways: its bots as our agents, and our agents as its bots."""
