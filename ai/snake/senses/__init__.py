"""What a network that steers a snake is told of the game."""
