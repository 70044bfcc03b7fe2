"""What a network can be trained as: Pac-Man, Snake, the ghost team, or a snake in a duel."""
