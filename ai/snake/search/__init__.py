"""The search that plays duels with a learned value."""
