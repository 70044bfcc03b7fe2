"""The one error that bad input raises."""


class NeurocadeError(Exception):
    """Bad input. The message is for the user: it names the file and the place, and gives a hint."""
