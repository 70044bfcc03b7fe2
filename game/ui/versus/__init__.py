"""Versus: the opponents, the games that count against them, and the results."""
