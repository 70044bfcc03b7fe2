"""Commands for the user to paste into their own shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")


def _for_windows(word: str) -> str:
    """`subprocess.list2cmdline` would leave bare the &, ; and brackets that a shell acts on."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)
    return '"' + doubled.replace('"', '""') + '"'


def quoted(words: Iterable[str], system: str = sys.platform) -> str:
    return " ".join(map(_for_windows if system == "win32" else shlex.quote, words))
