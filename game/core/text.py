"""Users' text made safe to show, and commands quoted for the user's own shell."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"  # Persian and emoji are spelt with them


def _is_plain(mark: str) -> bool:
    return mark.isprintable() or mark in _JOINERS or unicodedata.category(mark) == "Zs"


def escaped(text: str) -> str:
    """Control characters, and the bytes of a name that is not Unicode, are spelt out."""
    return "".join(mark if _is_plain(mark) else ascii(mark)[1:-1] for mark in text)


_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")


def _for_windows(word: str) -> str:
    """`subprocess.list2cmdline` would leave bare the &, ; and brackets that a shell acts on."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + doubled.replace('"', '""') + '"'


def quoted(words: Iterable[str], system: str = sys.platform) -> str:
    return " ".join(map(_for_windows if system == "win32" else shlex.quote, words))
