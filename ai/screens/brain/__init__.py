"""The brain view and coach mode."""
