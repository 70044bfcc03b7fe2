"""Measuring agents: `eval` and `tournament`, where all play the same seeds."""
