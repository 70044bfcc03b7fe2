"""Where shipped data, the user's data and the compile cache live."""

import atexit
import logging
import os
import shutil
import tempfile
import uuid
from pathlib import Path

import platformdirs

SOURCES = Path(__file__).resolve().parents[2]  # holds game/ and ai/: a checkout, or the package
INSTALLED = (SOURCES / "_data").is_dir()
DATA = SOURCES / "_data" if INSTALLED else SOURCES
ASSETS = DATA / "assets"
LEVELS = DATA / "levels"
BUNDLED = DATA / "saves" / "bundled"
STUDIES = DATA / "studies"
DEFAULT_CONFIG = DATA / "config.yaml"


def saves_folder() -> Path:
    """The user's folder. It need not exist yet."""
    if home := os.environ.get("NEUROCADE_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path("neurocade", False) if INSTALLED else DATA / "saves"


def runs_folder() -> Path:
    return saves_folder() / "runs"


def cache_folder() -> Path:
    """It can be written: in place of one that cannot, a private one serves until the exit."""
    chosen = os.environ.get("NEUROCADE_CACHE") or platformdirs.user_cache_dir("neurocade", False)
    folder = Path(chosen).expanduser()
    probe = folder / f".{uuid.uuid4().hex}"
    try:
        probe.mkdir(parents=True)
        probe.rmdir()
    except OSError as error:
        logging.getLogger("neurocade").warning(
            f"{folder}: cannot be written ({error.strerror}), so every start compiles anew."
            " Set NEUROCADE_CACHE to another folder."
        )
        folder = Path(tempfile.mkdtemp(prefix="neurocade-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        os.environ["NEUROCADE_CACHE"] = str(folder)  # for child processes too
    return folder
