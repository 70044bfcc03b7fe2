"""The fingerprint: what a worker must share with its client for their results to be equal.

Workers of other versions must be able to run `serve`, so this module imports little.
"""

import hashlib
import socket
import sys
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.paths import BUNDLED, SOURCES

Fingerprint = dict[str, str]


def _digest_of_code(folder: Path, pattern: str = "**/*.py", without: str = "") -> str:
    """The files are read as text, so that line endings make no difference."""
    names = sorted(path.relative_to(folder).parts for path in folder.glob(pattern))
    texts = [folder.joinpath(*n).read_text(encoding="utf-8") for n in names if n[0] != without]
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


@cache
def fingerprint(sources: Path = SOURCES) -> Fingerprint:
    """Made of digests, as an edit changes no version number. The menus and screens are left out."""
    agents = sorted(hashlib.sha256(p.read_bytes()).digest() for p in BUNDLED.rglob("*.safetensors"))
    return {
        "Python": "{}.{}".format(*sys.version_info),
        "Neurocade's rules": _digest_of_code(sources / "game", without="ui"),
        "Neurocade's senses": _digest_of_code(sources / "ai", "*/senses/**/*.py"),
        "Neurocade's code": _digest_of_code(sources / "ai", without="screens"),
        "Neurocade's shipped agents": hashlib.sha256(b"".join(agents)).hexdigest(),
    }


def serve(wanted: Fingerprint, task_batch: bytes) -> bytes:
    """On a worker: check the fingerprint, then run the batch, if there is one."""
    for part, digest in wanted.items():
        if fingerprint().get(part) != digest:
            raise NeurocadeError(
                f"--cluster: a worker on {socket.gethostname()} has another version of {part}."
                " Install the same one everywhere, and start the workers again."
            )
    if not task_batch:
        return b""
    run = resolve_name("neurocade.ai.cluster.packing:run_task_batch")
    return bytes(run(task_batch))
