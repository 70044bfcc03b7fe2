"""What a worker must share with its client for their results to be equal.

Every edition of Neurocade has to understand `serve`, so this module imports little.
"""

import hashlib
import socket
import sys
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, SOURCES

Edition = dict[str, str]


def _digest_of_code(folder: Path, *left_out: str) -> str:
    """Read as text, so that line endings make no difference."""
    names = sorted(path.relative_to(folder).parts for path in folder.rglob("*.py"))
    texts = [folder.joinpath(*n).read_text(encoding="utf-8") for n in names if n[0] not in left_out]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


@cache
def edition(sources: Path = SOURCES) -> Edition:
    """Digests, as an edited checkout keeps its version numbers. The window is left out."""
    agents = sorted(hashlib.sha256(p.read_bytes()).digest() for p in BUNDLED.rglob("*.safetensors"))
    return {
        "Python": "{}.{}".format(*sys.version_info),
        "Neurocade's rules": _digest_of_code(sources / "game", "ui", "_data"),
        "Neurocade's senses": _digest_of_code(sources / "ai" / "senses"),
        "Neurocade's code": _digest_of_code(sources / "ai", "screens"),
        "Neurocade's shipped agents": hashlib.sha256(b"".join(agents)).hexdigest(),
    }


def serve(wanted: Edition, parcel: bytes) -> bytes:
    """On a worker. An empty parcel only asks whether it fits."""
    for part, mark in wanted.items():
        if edition().get(part) != mark:
            raise NeurocadeError(
                f"--cluster: a worker on {socket.gethostname()} has another version of {part}."
                " Install the same one everywhere, and start the workers again."
            )
    return bytes(resolve_name("neurocade.ai.cluster.packing:work")(parcel)) if parcel else b""
