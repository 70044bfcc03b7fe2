"""What a network in Pac-Man's seat, or in the ghosts', is told of the game."""
