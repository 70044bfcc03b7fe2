"""The one error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class NeurocadeError(Exception):
    """Bad input. The message is for the user: it names the file and the place, and gives a hint."""


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the name of a file or a flag before the message of any error from within."""
    try:
        yield
    except NeurocadeError as error:
        raise NeurocadeError(f"{source}: {error}") from error
