"""Where did I go wrong? The mistakes in a recorded game, each backed by play-outs."""
