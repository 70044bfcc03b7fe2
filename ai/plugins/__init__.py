"""Other people's Python: agents in a child process, and senses and rewards for training."""
