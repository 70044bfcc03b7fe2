"""Names a file of the wrong kind, and the way to use it. Nothing in the file is loaded or run."""

import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from neurocade.game.core.errors import NeurocadeError
from neurocade.game.core.text import quoted

START_BYTES = 4096


class FileKind(NamedTuple):
    """What a file is, and what to do with it. `{}` stands for the file."""

    name: str
    way_in: str


_VIA_ONNX = "Export its network as ONNX, as docs/networks.md shows, and import that."

AGENT = FileKind("an agent", "Try: neurocade eval GAME {}")
RECORDING = FileKind("a recording", "Try: neurocade replay {}")
LEVEL = FileKind("a level", "Try: neurocade play GAME --level {}")
SETTINGS = FileKind("a file of settings", "Give it to --config, or to `compare` if it is a study.")
CHECKPOINT = FileKind("a run's checkpoint", "Its agent is best.safetensors, in the same folder.")
NEAT_SETTINGS = FileKind(
    "a neat-python configuration", "Try: neurocade train GAME --algo neat --neat-config {}"
)
SB3_MODEL = FileKind("a Stable-Baselines3 model", "Try: neurocade import {} --game GAME")
TORCH_MODEL = FileKind("a PyTorch file", _VIA_ONNX)
KERAS_MODEL = FileKind("a Keras or HDF5 file", _VIA_ONNX)
WEIGHTS = FileKind("a file of another program's weights", _VIA_ONNX)
PICKLE = FileKind(
    "a Python pickle",
    "Loading one can run code, so Neurocade never does. Load it in a script of your own, then give"
    " a NEAT genome to neurocade.save_agent, or export any other network as ONNX and import that.",
)
ARCHIVE = FileKind("a compressed archive", "Unpack it, and give the file that is inside.")
PICTURE = FileKind("a picture", "To make a level like it, use the level editor.")
NOTEBOOK = FileKind("a Jupyter notebook", "Copy its `act` function into a .py file.")

_BY_START = {
    b"neurocade recording ": RECORDING,
    b"\x89HDF": KERAS_MODEL,
    b"\x93NUMPY": WEIGHTS,
    b"\x89PNG": PICTURE,
    b"\xff\xd8\xff": PICTURE,
    b"GIF8": PICTURE,
}
_BY_MEMBER = {"policy.pth": SB3_MODEL, "data.pkl": TORCH_MODEL, "model.weights.h5": KERAS_MODEL}
_BY_SUFFIX = {
    **dict.fromkeys((".pt", ".pth", ".ckpt"), TORCH_MODEL),
    **dict.fromkeys((".pkl", ".pickle", ".joblib"), PICKLE),
    ".npz": WEIGHTS,
    ".onnx": AGENT,
    ".ipynb": NOTEBOOK,
}
# A level or a file of settings may have any name, so these count only where neither is expected.
_TEXT_BY_SUFFIX = {".txt": LEVEL, ".lay": LEVEL, ".yaml": SETTINGS, ".yml": SETTINGS}


def _zip_kind(path: Path) -> FileKind | None:
    with (
        suppress(zipfile.BadZipFile, ValueError, NotImplementedError),
        zipfile.ZipFile(path) as file,
    ):
        names = {name.rpartition("/")[2] for name in file.namelist()}
        return next((kind for name, kind in _BY_MEMBER.items() if name in names), None)
    return None


def _tensor_kind(start: bytes) -> FileKind:
    if b'"neurocade":' not in start:
        return WEIGHTS
    return CHECKPOINT if rb"\"kind\": \"checkpoint\"" in start else AGENT


def kind_of(path: Path) -> FileKind | None:
    """By its first bytes, and else its name. None for plain text, and for what is not known."""
    if not os.path.isfile(path):  # a pipe can be read only once
        return None
    try:
        with path.open("rb") as file:
            start = file.read(START_BYTES)
    except OSError:
        return None
    named = _BY_SUFFIX.get(path.suffix.lower())
    if start[4:10] == b'\0\0\0\0{"':  # safetensors: the header's length, then the header
        return _tensor_kind(start)
    if start.startswith(b"PK\x03\x04"):
        return _zip_kind(path) or named or ARCHIVE
    if start.startswith(b"\x1f\x8b"):  # gzip, which neat-python's checkpoints use
        return named or (PICKLE if "checkpoint" in path.name else ARCHIVE)
    if re.match(rb"\x80[\x02-\x05]", start):
        return named or PICKLE
    if re.search(rb"(^|\A\xef\xbb\xbf)\s*\[(NEAT|DefaultGenome)\]", start, re.MULTILINE):
        return NEAT_SETTINGS
    return next((kind for mark, kind in _BY_START.items() if start.startswith(mark)), named)


def refuse_other_kind(path: Path, expected: FileKind | None) -> None:
    """With no `expected` kind, it refuses all but Neurocade's own kinds of file."""
    kind = kind_of(path)
    if kind is None and expected in (AGENT, RECORDING) and os.path.isfile(path):
        kind = _TEXT_BY_SUFFIX.get(path.suffix.lower())
    if kind not in ((None, expected) if expected else (None, AGENT, RECORDING)):
        assert kind
        contrast = f", not {expected.name}" if expected else ""
        way_in = kind.way_in.format(quoted([str(path)]))
        raise NeurocadeError(f"{path} is {kind.name}{contrast}. {way_in}")
