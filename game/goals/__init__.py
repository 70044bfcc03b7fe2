"""Goals for the player: the challenges, and the daily games."""
