"""Users' text, made fit for a terminal, a report or a chart."""

import unicodedata

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian and emoji are spelt with them


def _is_plain(mark: str) -> bool:
    return mark.isprintable() or mark in _JOINERS or unicodedata.category(mark) == "Zs"


def escaped(text: str) -> str:
    """Control characters, and the bytes of a name that is not Unicode, are spelt out."""
    return "".join(mark if _is_plain(mark) else ascii(mark)[1:-1] for mark in text)
