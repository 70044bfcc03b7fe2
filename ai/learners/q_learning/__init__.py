"""The round loop, the collectors and the replay that every kind of Q-learning shares."""
