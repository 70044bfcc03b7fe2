"""Every game as a Gymnasium environment, one at a time or in batches."""
