"""DQN with a convolutional network, which sees the board and no hand-made features."""
